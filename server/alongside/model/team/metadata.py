"""Gives private libraries their entries in a pack's metadata. Only their names describe them."""

import numpy as np

from alongside.model.metadata import NO_HOST, Role, about_rows, about_sections
from alongside.model.pack import Sections
from alongside.model.sparse import Ids, Rows
from alongside.model.vectors import Vectors

_POPULARITY = -2
"""The log-popularity given to a private library. Its few projects would make it look obscure."""
_NUDGE = 0.01
"""Standard deviation of a private library's offset from its companion on the map."""


def extend_metadata(
    sections: Sections, changed: Ids, vectors: Vectors, abouts: list[str]
) -> Sections:
    """Return the metadata's sections, with a text vector and a line for each library `changed`.

    `sections` must hold the team's counts already.
    """
    size, known = len(sections["projects"]), len(sections["guide/uses"])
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
    arrays["hosts"][np.isin(arrays["hosts"], changed)] = NO_HOST
    lists, gone = dict(sections["guide/lists"]), set(changed.tolist())
    lists["hosts"] = [row for row in lists.get("hosts", []) if gone.isdisjoint(row[:2])]
    lists["runtimes"] = {
        runtime: [library for library in libraries if library not in gone]
        for runtime, libraries in lists.get("runtimes", {}).items()
    }
    rows = about_rows(sections) + [""] * (size - known)
    for library, about in zip(changed, abouts, strict=True):
        rows[library] = about
    metadata = arrays | about_sections(rows) | {"lists": lists}
    return {f"guide/{name}": section for name, section in metadata.items()}
