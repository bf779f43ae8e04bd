"""What a project's files import, arranged so that a ranking can consult it in microseconds."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from copy import copy
from functools import cached_property, lru_cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from alongside.model.sparse import Floats, Ids, Rows, ids
from alongside.model.vocabulary import Vocabulary
from alongside.source.imports import FileUsage, Import
from alongside.source.words import subtokens

_COMMONEST = 500
"""A term in more bags than this tells little and would make a large project slow."""


@lru_cache(maxsize=1 << 14)
def words_of(imported: Import) -> frozenset[str]:
    """The words that code which uses an import is likely to hold."""
    name = imported.alias or imported.name
    return frozenset(subtokens(name if name not in ("", "*") else imported.module))


class _Bags:
    """Bags of terms, searched by the terms that they share with a query. Rare terms weigh more."""

    def __init__(self) -> None:
        self._holders: dict[str, array[int]] = defaultdict(partial(array, "i"))
        self._sizes: list[int] = []

    def add(self, bag: Collection[str]) -> None:
        holders, number = self._holders, len(self._sizes)
        for term in bag:
            holders[term].append(number)
        self._sizes.append(len(bag))

    @cached_property
    def sizes(self) -> Floats:
        return np.array(self._sizes, np.float32)

    def shared(self, query: Iterable[str], own: int | None = None) -> tuple[Floats, Floats]:
        """Return, for each bag, how many of the query's terms it holds, and their total IDF.

        The bag `own` is left out of both.
        """
        known = filter(None, map(self._holders.get, sorted(query)))
        holders = [bags for bags in known if len(bags) <= _COMMONEST]
        places = np.repeat(np.arange(len(holders)), ids(map(len, holders)))
        bags = np.frombuffer(b"".join(holders), np.intc)
        if own is not None:
            places, bags = places[bags != own], bags[bags != own]
        weights = np.log1p((len(self.sizes) - (own is not None)) / np.bincount(places)[places])
        held = np.bincount(bags, minlength=len(self.sizes))
        return held.astype(np.float32), np.bincount(bags, weights, len(held)).astype(np.float32)


class FileSimilarities(NamedTuple):
    """How like a file each of its project's files is: by shared IDF, and by Jaccard overlap."""

    by_words: Floats
    by_imports: Floats
    word_overlap: Floats
    import_overlap: Floats


class ProjectImports:
    """The imports of a project's files. Each method leaves out the `file` that it is given.

    The constructor calls `pause` often, so that its thread can yield to others.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        files: Mapping[str, FileUsage],
        pause: Callable[[], object] = lambda: None,
    ) -> None:
        self._places: dict[str, int] = {}
        self._imports_by_place: list[tuple[Import, ...]] = []
        self._words, self._imports, self._statement_words = _Bags(), _Bags(), _Bags()
        library_of = vocabulary.library_of
        counts, offsets, libraries = Counter[Import](), array("q", [0]), array("q")
        for place, (file, (imports, words)) in enumerate(files.items()):
            pause()
            self._places[file] = place
            self._imports_by_place.append(imports)
            self._words.add(words)
            self._imports.add({*chain.from_iterable(map(_terms_of, imports))})
            counts.update({*imports})
            libraries.extend(sorted([i for i in {*map(library_of, imports)} if i is not None]))
            offsets.append(len(libraries))
        ones = np.ones(len(libraries), np.float32)
        self.libraries = Rows(np.array(offsets, np.intp), np.array(libraries, np.intp), ones)
        self._uses = np.bincount(self.libraries.columns, minlength=len(vocabulary.catalogue))

        self._counts = counts
        self._bindings: dict[str, list[Import]] = defaultdict(list)
        self._statements: dict[Import, int] = {}
        statement_libraries: list[int] = []
        for imported in counts:
            pause()
            self._bindings[vocabulary.catalogue.language.bound_name(imported)].append(imported)
            if (library := library_of(imported)) is not None:
                self._statements[imported] = len(statement_libraries)
                self._statement_words.add(words_of(imported))
                statement_libraries.append(library)
        self._statement_libraries = ids(statement_libraries)
        self._statement_counts = ids(map(counts.__getitem__, self._statements))

    def without(self, libraries: Iterable[int]) -> "ProjectImports":
        """Return a copy in which `uses` counts no file for `libraries`."""
        changed = copy(self)
        changed._uses = self._uses.copy()
        changed._uses[ids(libraries)] = 0
        return changed

    def others(self, file: str) -> int:
        """Return the number of files besides `file`."""
        return len(self._places) - (file in self._places)

    def uses(self, file: str) -> Ids:
        """For each library, how many other files import it."""
        uses = self._uses.copy()
        if file in self._places:
            own = self.libraries.columns[self.libraries.span(self._places[file])]
            uses[own] -= uses[own] > 0
        return uses

    def bindings(self, name: str, file: str) -> dict[Import, int]:
        """The imports through which other files get `name`, with how many do."""
        own = self._own_imports(file)
        counts = ((i, self._counts[i] - (i in own)) for i in self._bindings.get(name, ()))
        return {imported: count for imported, count in counts if count}

    def neighbours(self, usage: FileUsage, file: str) -> FileSimilarities:
        own = self._places.get(file)
        terms = {*chain.from_iterable(map(_terms_of, usage.imports))}
        words_held, by_words = self._words.shared(usage.words, own)
        imports_held, by_imports = self._imports.shared(terms, own)
        return FileSimilarities(
            np.divide(by_words, np.sqrt(self._words.sizes + 4), dtype=np.float32),
            np.divide(by_imports, np.sqrt(self._imports.sizes + 4), dtype=np.float32),
            _jaccard(words_held, self._words.sizes, len(usage.words)),
            _jaccard(imports_held, self._imports.sizes, len(terms)),
        )

    def mentions(self, words: Iterable[str], file: str) -> tuple[Ids, Floats, Floats, Ids]:
        """The other files' imports whose names hold some of `words`.

        Returns each one's library, how many words match, what share of its name they are, and
        how many files have that import.
        """
        counts = self._statement_counts.copy()
        counts[
            ids(self._statements[i] for i in self._own_imports(file) & self._statements.keys())
        ] -= 1
        held, _ = self._statement_words.shared(words)
        found = np.flatnonzero(held * counts)
        share = held[found] / self._statement_words.sizes[found]
        return self._statement_libraries[found], held[found], share, counts[found]

    def _own_imports(self, file: str) -> set[Import]:
        return set(self._imports_by_place[self._places[file]]) if file in self._places else set()


@lru_cache(maxsize=1 << 13)
def _terms_of(imported: Import) -> tuple[str, str]:
    return imported.module, f"{imported.module} {imported.name}"


def _jaccard(held: Floats, sizes: Floats, size: int) -> Floats:
    overlap: Floats = held / np.maximum(sizes + size - held, 1)
    return overlap
