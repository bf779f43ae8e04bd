"""Variations on the shipped Python pack, which are far quicker to make than to train."""

from functools import cache

import numpy as np

from alongside.model.catalogue import Trait
from alongside.model.pack import pack_bytes, read_pack
from alongside.model.store import shipped_pack


@cache
def with_private(*names):
    """The pack as it would be if these libraries were a team's own."""
    pack = read_pack(shipped_pack("python"))
    sections = pack.sections()
    libraries = sections["catalogue/libraries"]
    known, traits = libraries["names"].split(), list(libraries["traits"])
    for library in map(known.index, names):
        traits[library] = chr(ord(traits[library]) + Trait.PRIVATE)
    libraries["traits"] = "".join(traits)
    sections |= {
        "team_pairs/offsets": np.zeros(len(known) + 1, np.int32),
        "team_pairs/columns": np.zeros(0, np.int32),
        "team_pairs/values": np.zeros((0, 2), np.int32),
    }
    return pack_bytes(pack.header, sections)


@cache
def with_private_packages(language, *packages):
    """The language's pack as it would be if it knew these as a team's own packages."""
    pack = read_pack(shipped_pack(language))
    sections = pack.sections()
    sections["catalogue/packages"]["private"] = list(packages)
    return pack_bytes(pack.header, sections)
