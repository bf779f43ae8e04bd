"""Gives private libraries their entries in a pack's metadata. Only their names describe them."""

import numpy as np

from alongside.model.catalogue import Catalogue
from alongside.model.metadata import NO_HOST, PAGE, Role
from alongside.model.sparse import Ids, Rows
from alongside.model.vectors import Vectors
from alongside_trainer.metadata import about_row, about_sections
from alongside_trainer.metadata.library_texts import read_texts
from alongside_trainer.metadata.sentences import by_words
from alongside_trainer.methods.runs import Sections

_POPULARITY = -2
"""The log-popularity given to a private library. Its few projects would make it look obscure."""
_NUDGE = 0.01
"""Standard deviation of a private library's offset from its companion on the map."""


def extend_metadata(sections: Sections, catalogue: Catalogue, taught: Ids) -> Sections:
    """Return the metadata's sections. `sections` must hold the team's pair counts already."""
    size, known = len(catalogue), len(sections["guide/uses"])
    changed = np.union1d(taught, np.arange(known, size))
    texts = read_texts(catalogue, None)
    vectors = Vectors.of(by_words([texts[library].spelling for library in changed]))
    pairs = Rows(*(sections[f"pairs/{part}"] for part in Rows._fields))
    public = ([i for i in pairs.columns[pairs.span(each)] if i < known] for each in changed)
    beside = sections["guide/places"][[next(iter(found), 0) for found in public]]
    cells = {
        "categories": 0,
        "jobs": 0,
        "hosts": NO_HOST,
        "uses": Role.UNDESCRIBED,
        "standing": _POPULARITY,
        "places": beside + np.random.default_rng(0).normal(0, _NUDGE, beside.shape),
        "codes": vectors.codes,
        "scales": vectors.scales,
    }
    arrays = {}
    for name, values in cells.items():
        arrays[name] = np.insert(sections[f"guide/{name}"], [known] * (size - known), 0, 0)
        arrays[name][changed] = values
    arrays["hosts"][np.isin(arrays["hosts"], taught)] = NO_HOST
    lists, gone = dict(sections["guide/lists"]), set(taught.tolist())
    lists["hosts"] = [row for row in lists.get("hosts", []) if gone.isdisjoint(row[:2])]
    lists["runtimes"] = {
        runtime: [library for library in libraries if library not in gone]
        for runtime, libraries in lists.get("runtimes", {}).items()
    }
    pages = (sections[f"guide/about/{start // PAGE}"] for start in range(0, known, PAGE))
    rows = [row for page in pages for row in page.split("\n")] + [""] * (size - known)
    for library in changed:
        rows[library] = about_row(texts[library])
    metadata = arrays | about_sections(rows) | {"lists": lists}
    return {f"guide/{name}": section for name, section in metadata.items()}
