"""Makes room for private libraries in a pack's tables, and writes their cells."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from alongside.model.pack import Sections
from alongside.model.sparse import Ids, Rows

Cells = Mapping[int, Mapping[int, Any]]
"""Some of a table's values, by row and then by column."""

BY_TERM = "names", "bindings"
"""The tables that have a row for each of the vocabulary's terms."""


def make_room(base: Sections, added: int, taught: Ids) -> Sections:
    """Return the arrays, with blank rows for the libraries `taught` and no entry that is theirs.

    The `added` ones come after the old ones, and so before the vocabulary's details and words.
    """
    size, vocabulary_size = len(base["projects"]), len(base["encoder/codes"])
    sections = {}
    for name in "encoder/codes", "encoder/scales", "projects", "families", "traits":
        sections[name] = np.insert(base[name], [size] * added, 0, 0)
    bias = base["encoder/library_bias"]
    sections["encoder/library_bias"] = np.insert(bias, [size] * added, 0, 1)
    for name in (name.removesuffix("/offsets") for name in base if name.endswith("/offsets")):
        rows, columns, values = entries(base, name)
        height, kept = len(base[f"{name}/offsets"]) - 1, ~np.isin(columns, taught)
        if name not in (*BY_TERM, "guide/postings") and height in (size, vocabulary_size):
            rows, height = rows + added * (rows >= size), height + added
            kept &= ~np.isin(rows, taught)
        sections |= _table(name, height, rows[kept], columns[kept], values[kept])
    return sections


def with_terms(sections: Sections, terms: Collection[str], tables: Mapping[str, Cells]) -> Sections:
    """Return the vocabulary with all of `terms`, and the tables `BY_TERM` with further cells."""
    extended = {"vocabulary": sections["vocabulary"] | {"terms": "\n".join(terms)}}
    for name, cells in tables.items():
        extended |= _with_cells(sections, name, cells, len(terms))
    return extended


def with_counts(
    sections: Sections, projects: Mapping[int, int], pairs: Cells, team_pairs: Cells
) -> Sections:
    """Return the tables of counts, with those over the team's projects."""
    counts = sections["projects"].astype(np.uint32)
    counts[[*projects]] = [*projects.values()]
    empty = Rows(np.zeros(1, np.intp), np.zeros(0, np.intp), np.zeros((0, 2), np.uint32))
    sections = empty.sections("team_pairs") | sections
    return {
        "projects": counts,
        **_with_cells(sections, "pairs", pairs, len(counts)),
        **_with_cells(sections, "team_pairs", team_pairs, len(counts)),
    }


def entries(sections: Sections, name: str) -> tuple[Ids, Ids, Any]:
    """Return each entry's row, column and value."""
    offsets, columns, values = (sections[f"{name}/{part}"] for part in Rows._fields)
    return Rows(offsets.astype(np.intp), columns, values).gather(np.arange(len(offsets) - 1))


def _with_cells(sections: Sections, name: str, cells: Cells, height: int) -> Sections:
    rows, columns, values = entries(sections, name)
    places = np.array([(row, c) for row in cells for c in cells[row]], np.intp).reshape(-1, 2)
    added = np.array([value for row in cells.values() for value in row.values()])
    if values.dtype.kind == "u":
        kind = np.promote_types(values.dtype, np.min_scalar_type(int(added.max(initial=0))))
        values = values.astype(kind)
    return _table(
        name,
        height,
        np.concatenate([rows, places[:, 0]]),
        np.concatenate([columns, places[:, 1]]),
        np.concatenate([values, added.astype(values.dtype).reshape(-1, *values.shape[1:])]),
    )


def _table(name: str, height: int, rows: Ids, columns: Ids, values: Any) -> Sections:
    order = np.argsort(rows, kind="stable")
    offsets = np.concatenate([[0], np.bincount(rows, minlength=height).cumsum()])
    return Rows(offsets, columns[order], values[order]).sections(name)
