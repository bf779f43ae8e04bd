"""Finds the projects of a corpus that use the same libraries and the same words as another."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pyarrow.compute as pc
from scipy.sparse import csr_array

from alongside.model.catalogue import Catalogue
from alongside_trainer.corpus.columns import Numbering, Numbers
from alongside_trainer.methods.swivel.stems import stem

FILE_COLUMNS = "repo", "project", "imports", "words"
SET_COLUMNS = "repo", "project", "kind", "libs"

_REASONS = 5


class SimilarProject(NamedTuple):
    """`score` is the mean of two cosines. The lists hold what adds most to each."""

    repo: str
    project: str
    score: float
    by_libraries: float
    by_identifiers: float
    libraries: list[str]
    identifiers: list[str]


class _Tally:
    """How many of each project's files and manifests have each term."""

    def __init__(self) -> None:
        self._terms = {"": 0}
        self.spellings: dict[int, str] = {}
        self._entries = [np.zeros((3, 0), np.int32)]

    def add(self, homes: Numbers, lists: Any, term_of: Callable[..., str], *fields: str) -> None:
        """Take a pyarrow column of lists. `term_of` is given an item, or its `fields`."""
        if not len(items := pc.list_flatten(lists)):
            return
        distinct = Numbering()
        which = distinct.number([pc.struct_field(items, field) for field in fields] or [items])
        terms = []
        for parts in distinct.rows(len(fields) or 1):
            terms.append(self._terms.setdefault(term_of(*parts), len(self._terms)))
            self.spellings.setdefault(terms[-1], parts[0])
        rows = pc.list_parent_indices(lists).to_numpy()
        places = rows, np.array(terms)[which]
        held = csr_array((np.ones(len(rows), bool), places), (len(homes), len(self._terms))).tocoo()
        places = homes[held.row], held.col
        counts = csr_array((np.ones(held.nnz, np.int32), places)).tocoo()
        self._entries.append(np.stack([counts.row, counts.col, counts.data])[:, counts.col > 0])

    def weights(self, projects: int) -> csr_array:
        """TF-IDF vectors of length one, or of length zero for a project without terms."""
        rows, columns, counts = np.concatenate(self._entries, axis=1)
        table = csr_array((counts, (rows, columns)), (projects, len(self._terms)), dtype=float)
        sizes = np.diff(table.indptr)
        users = np.bincount(table.indices)[table.indices]
        # What only one project has makes it like no other, and would just lower its scores.
        table.data = np.sqrt(table.data) * np.log1p(np.count_nonzero(sizes) / users) * (users > 1)
        table.data /= np.repeat(np.sqrt(table.power(2).sum(axis=1)).clip(min=1e-9), sizes)
        return table

    @property
    def terms(self) -> list[str]:
        return list(self._terms)


class Projects:
    """The first one added is the one that the others are compared with.

    The catalogue makes one library of an import and of the package that provides it.
    """

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._projects = Numbering()
        self._libraries, self._words = _Tally(), _Tally()

    def add(self, files: Iterable[Any], sets: Iterable[Any]) -> None:
        """Take pyarrow tables with `FILE_COLUMNS`, and others with `SET_COLUMNS`."""
        imported, declared = cache(self._imported), cache(self._declared)
        for table in filter(len, files):
            homes = self._projects.number([table["repo"], table["project"]])
            self._libraries.add(homes, table["imports"], imported, "module", "name")
            self._words.add(homes, table["words"], stem)
        for table in filter(len, sets):
            # Frozen lists are left out, since most of what they hold is not the author's choice.
            for kind, library_of in ("deps", declared), ("imports", imported):
                if len(own := table.filter(pc.field("kind") == kind)):
                    homes = self._projects.number([own["repo"], own["project"]])
                    self._libraries.add(homes, own["libs"], library_of)

    def most_similar(self, count: int) -> list[SimilarProject]:
        """Return the projects most like the first, from different repositories if possible."""
        projects = list(self._projects.rows(2))
        tables = [tally.weights(len(projects)) for tally in (self._libraries, self._words)]
        by_libraries, by_words = (table @ table[[0]].toarray()[0] for table in tables)
        scores = (by_libraries + by_words) / 2
        scores[0] = 0
        order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)].tolist()
        best_of_repo = set({projects[row][0]: row for row in reversed(order)}.values())
        chosen = sorted(order, key=lambda row: row not in best_of_repo)[:count]
        libraries = self._libraries.terms
        return [
            SimilarProject(
                projects[row][0],
                projects[row][1],
                round(float(scores[row]), 3),
                round(float(by_libraries[row]), 3),
                round(float(by_words[row]), 3),
                [libraries[term] for term in _shared(tables[0], row)],
                [self._words.spellings[term] for term in _shared(tables[1], row)],
            )
            for row in sorted(chosen, key=lambda row: -scores[row])
        ]

    def _imported(self, module: str, name: str = "") -> str:
        language = self._catalogue.language
        if language.is_standard(module):
            return ""
        if (known := self._catalogue.find(module, name)) is not None:
            return self._catalogue.names[known]
        return next(map(language.normalise_package, reversed(language.library_names(module))), "")

    def _declared(self, package: str) -> str:
        if known := self._catalogue.for_package(package):
            return self._catalogue.names[known[0]]
        return self._catalogue.language.normalise_package(package)


def _shared(table: csr_array, row: int) -> list[int]:
    shares = table[[0, row]].toarray().prod(axis=0)
    return [term for term in np.argsort(-shares, kind="stable")[:_REASONS].tolist() if shares[term]]
