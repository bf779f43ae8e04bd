"""Makes room for private libraries in a pack's tables, and fills in their counts."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from alongside.model.sparse import Ids, Rows
from alongside.model.vocabulary import Vocabulary
from alongside_trainer.corpus.tables import SourceFile
from alongside_trainer.methods.encoder import tables
from alongside_trainer.methods.encoder.examples import LibrarySet
from alongside_trainer.methods.runs import Sections

Cells = Mapping[int, Mapping[int, Any]]
"""Some of a table's values, by row and then by column."""

_BY_TERM = "names", "bindings"
_EVERYDAY_WORD = 0.3
"""Factor on the weight of an imported name's word, if public code often has that word."""
_LEAST_TOGETHER = 2
_LEAST_SHARE, _SURE_SHARE = 0.2, 0.7
"""Shares of a library's projects that have a private one: with a strong tie, and without."""
_LEAST_TIE = 0.6
"""A tie is strong from this share of the strongest. tie = together^2 / the other's projects."""
_COMPANIONS = 24


def make_room(base: Sections, old: Vocabulary, new: Vocabulary, taught: Ids) -> Sections:
    """The arrays with blank rows for the libraries `taught`, and nothing that points to those.

    New libraries come after the old ones, and so before the vocabulary's details and words.
    """
    size, added = len(old.catalogue), new.size - old.size
    sections = {}
    for name in "encoder/codes", "encoder/scales", "projects", "families", "traits":
        sections[name] = np.insert(base[name], [size] * added, 0, 0)
    bias = base["encoder/library_bias"]
    sections["encoder/library_bias"] = np.insert(bias, [size] * added, 0, 1)
    for name in (name.removesuffix("/offsets") for name in base if name.endswith("/offsets")):
        rows, columns, values = _entries(base, name)
        height, kept = len(base[f"{name}/offsets"]) - 1, ~np.isin(columns, taught)
        if name not in (*_BY_TERM, "guide/postings") and height in (size, old.size):
            rows, height = rows + added * (rows >= size), height + added
            kept &= ~np.isin(rows, taught)
        sections |= _table(name, height, rows[kept], columns[kept], values[kept])
    return sections


def word_tables(
    sections: Sections, vocabulary: Vocabulary, files: Sequence[SourceFile], taught: Ids
) -> Sections:
    """The words that name the libraries `taught`, and those that their imports bind."""
    own_terms, own = tables.word_tables(vocabulary, files)
    terms = {term: row for row, term in enumerate(sections["vocabulary"]["terms"].splitlines())}
    public = np.diff(sections["bindings/offsets"].astype(np.intp))
    found: dict[str, dict[int, dict[int, float]]] = {name: defaultdict(dict) for name in _BY_TERM}
    for name, cells in found.items():
        rows, columns, values = _entries(own, name)
        for entry in np.flatnonzero(np.isin(columns, taught)):
            term, weight = own_terms[rows[entry]], float(values[entry])
            row = terms.setdefault(term, len(terms))
            # A word that the public binds or writes often says little, however the team uses it.
            if name == "bindings":
                weight /= (1 + (public[row] if row < len(public) else 0)) ** 0.375
                weight *= _EVERYDAY_WORD if term in vocabulary.words else 1
            cells[row][columns[entry]] = weight
    extended = {"vocabulary": sections["vocabulary"] | {"terms": "\n".join(terms)}}
    for name, cells in found.items():
        extended |= _with_cells(sections, name, cells, len(terms))
    return extended


def count_tables(
    sections: Sections, vocabulary: Vocabulary, sets: Sequence[LibrarySet], taught: Ids
) -> Sections:
    """Return the counts over the team's projects, which are never mixed with the public ones."""
    catalogue, size = vocabulary.catalogue, len(vocabulary.catalogue)
    totals = Counter(library for found in sets for library in found.libraries)
    pairs: dict[int, dict[int, int]] = defaultdict(dict)
    team_pairs: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
    for library in taught.tolist():
        own = [found for found in sets if library in found.libraries]
        together = Counter(other for found in own for other in found.libraries if other != library)
        sharing = Counter(o for _, o in {(s.repo, other) for s in own for other in s.libraries})
        # Dividing by its total makes what the team uses everywhere a poor companion.
        ties = {o: n * n / totals[o] for o, n in together.items() if sharing[o] >= _LEAST_TOGETHER}
        strongest = max((ties[other] for other in ties if not catalogue.private[other]), default=0)
        for other in sorted(ties, key=lambda other: (-ties[other], other)):
            count, total = together[other], totals[other]
            if catalogue.advisable[other] and len(pairs[library]) < _COMPANIONS:
                pairs[library][other] = count
            # Among a few dozen projects, many libraries meet by chance.
            is_strong = ties[other] >= _LEAST_TIE * strongest and count >= _LEAST_SHARE * total
            if is_strong or count >= _SURE_SHARE * (total + 2):
                team_pairs[other][library] = count, total
    for row, cells in team_pairs.items():
        team_pairs[row] = dict(sorted(cells.items(), key=lambda cell: -cell[1][0]))

    projects = sections["projects"].astype(np.uint32)
    projects[taught] = [totals[library] for library in taught.tolist()]
    empty = Rows(np.zeros(1, np.intp), np.zeros(0, np.intp), np.zeros((0, 2), np.uint32))
    return {
        "projects": projects,
        **_with_cells(sections, "pairs", pairs, size),
        **_with_cells(empty.sections("team_pairs") | sections, "team_pairs", team_pairs, size),
    }


def trait_tables(
    sections: Sections, vocabulary: Vocabulary, files: Sequence[SourceFile], taught: Ids
) -> Sections:
    own = tables.trait_tables(vocabulary.catalogue, files, sections["projects"], vocabulary, {})
    traits = sections["traits"].copy()
    traits[taught] = own["traits"][taught]
    return {"families": own["families"], "traits": traits}


def _entries(sections: Sections, name: str) -> tuple[Ids, Ids, Any]:
    """Each entry's row, column and value."""
    offsets, columns, values = (sections[f"{name}/{part}"] for part in Rows._fields)
    return Rows(offsets.astype(np.intp), columns, values).gather(np.arange(len(offsets) - 1))


def _with_cells(sections: Sections, name: str, cells: Cells, height: int) -> Sections:
    rows, columns, values = _entries(sections, name)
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
