"""Gives entries to the packages that were described after a pack was trained."""

from collections.abc import Iterator

import numpy as np

from alongside.model.catalogue import Catalogue, Status
from alongside.model.metadata import Role
from alongside.model.model import Model
from alongside.model.pack import Pack, pack_bytes
from alongside.model.sparse import ids
from alongside.model.team.catalogue import extend_catalogue
from alongside.model.team.tables import make_room
from alongside_trainer.catalogue.descriptions import read_descriptions
from alongside_trainer.catalogue.entries import Entry
from alongside_trainer.catalogue.sections import libraries_section
from alongside_trainer.profiles import profile_of

_LOW_PERCENTILE = 5


def with_described_libraries(content: bytes) -> bytes:
    """Return the pack with those entries, which still need their metadata.

    They have no vector and a low bias, so only their names and descriptions bring them up.
    """
    pack = Pack(content, "the pack")
    known = Model(pack).catalogue
    entries = [*{entry.name: entry for entry in _missing(known)}.values()]
    if not entries or pack.header["method"] != "encoder" or known.private.any():
        return content
    sections, size = pack.sections(), len(known)
    own = {
        "libraries": libraries_section(entries),
        "packages": (),
        "usual_imports": "\n" * (len(entries) - 1),
        "statements": [],
    }
    sections |= extend_catalogue(sections, known, own)
    sections |= make_room(sections, len(entries), ids(()))
    bias, families = sections["encoder/library_bias"], sections["families"].astype(np.intp)
    bias[:, size:] = np.percentile(bias[:, :size], _LOW_PERCENTILE, 1, keepdims=True)
    families[size:] = families.max() + 1 + np.arange(len(entries))
    sections["families"] = families.astype(np.min_scalar_type(families.max()))
    return pack_bytes(pack.header, sections)


def _missing(catalogue: Catalogue) -> Iterator[Entry]:
    language, packages, provided = catalogue.language, catalogue.packages, catalogue.provided
    for package, described in read_descriptions(language).items():
        is_sound = packages.exists(package) and not packages.retired(package)
        if package in provided or not is_sound or packages.is_malicious(package):
            continue
        module = described.module or package * profile_of(language.name).imports_package_names
        is_module = bool(module) and catalogue.find(module) is None
        name, is_tool = module if is_module else package, described.role is Role.TOOL
        if catalogue.id_of(name) is None and not language.is_standard(name):
            importable = is_module and not is_tool
            yield Entry(name, [package], Status.ACTIVE, None, 0, is_module, importable, is_tool)
