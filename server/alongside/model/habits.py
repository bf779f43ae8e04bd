"""What a project's files import, arranged so that a ranking can consult it in microseconds."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from alongside.languages.usage import Import, Usage
from alongside.languages.words import subtokens
from alongside.model.sparse import Floats, Ids, Rows, ids
from alongside.model.vocabulary import Vocabulary

_COMMONEST = 500
"""A term in more bags than this tells little and would make a large project slow."""


@lru_cache(maxsize=1 << 14)
def words_of(imported: Import) -> frozenset[str]:
    """The words that code which uses an import is likely to hold."""
    name = imported.alias or imported.name
    return frozenset(subtokens(name if name not in ("", "*") else imported.module))


class _Bags:
    """Bags of terms, searched by the terms that they share with a query. Rare terms weigh more."""

    def __init__(self, bags: Sequence[Collection[Hashable]]) -> None:
        self._terms: dict[Hashable, int] = {}
        terms = self._terms
        self._rows = Rows.of([[terms.setdefault(term, len(terms)) for term in bag] for bag in bags])
        self._holders = self._rows.transposed(len(terms))
        self._counts = np.diff(self._holders.offsets)
        self.sizes = np.diff(self._rows.offsets)

    def shared(self, query: Iterable[Hashable], own: int | None = None) -> tuple[Floats, Floats]:
        """How many of the query's terms each bag holds, and their weight.

        The weights are those of a collection that lacks the bag `own`.
        """
        terms = np.sort(ids(self._terms[term] for term in query if term in self._terms))
        terms = terms[self._counts[terms] <= _COMMONEST]
        places, bags, _ = self._holders.gather(terms)
        if own is not None:
            places, bags = places[bags != own], bags[bags != own]
        weights = np.log1p((len(self.sizes) - (own is not None)) / np.bincount(places)[places])
        held = np.bincount(bags, minlength=len(self.sizes))
        return held.astype(np.float32), np.bincount(bags, weights, len(held)).astype(np.float32)


class Neighbours(NamedTuple):
    """The project as one of its files sees it. Each array has a number for each other file."""

    by_words: Floats
    by_imports: Floats
    word_overlap: Floats
    import_overlap: Floats


class Habits:
    """Every question names the asking file, whose indexed copy is left out of the answer."""

    def __init__(self, vocabulary: Vocabulary, files: Mapping[str, Usage]) -> None:
        self._vocabulary = vocabulary
        self._places = {file: place for place, file in enumerate(files)}
        self._usages = list(files.values())
        self.libraries = Rows.of([vocabulary.libraries(usage.imports) for usage in self._usages])
        self._uses = np.bincount(self.libraries.columns, minlength=len(vocabulary.catalogue))
        self._words = _Bags([usage.words for usage in self._usages])
        self._imports = _Bags([_import_terms(usage) for usage in self._usages])

        counts = Counter(imported for usage in self._usages for imported in set(usage.imports))
        self._bindings: dict[str, dict[Import, int]] = defaultdict(dict)
        for imported, count in counts.items():
            self._bindings[vocabulary.catalogue.language.bound_name(imported)][imported] = count
        known = {i: found for i in counts if (found := vocabulary.library_of(i)) is not None}
        self._statements = {imported: place for place, imported in enumerate(known)}
        self._statement_libraries = ids(known.values())
        self._statement_counts = ids(counts[imported] for imported in known)
        self._statement_words = _Bags([words_of(imported) for imported in known])

    def others(self, file: str) -> int:
        return len(self._usages) - (file in self._places)

    def uses(self, file: str) -> Ids:
        """For each library, how many other files import it."""
        uses = self._uses.copy()
        if file in self._places:
            uses[self.libraries.columns[self.libraries.span(self._places[file])]] -= 1
        return uses

    def bindings(self, name: str, file: str) -> dict[Import, int]:
        """The imports through which other files get `name`, with how many do."""
        own = self._own_imports(file)
        counts = ((i, count - (i in own)) for i, count in self._bindings.get(name, {}).items())
        return {imported: count for imported, count in counts if count}

    def neighbours(self, usage: Usage, file: str) -> Neighbours:
        own = self._places.get(file)
        terms = _import_terms(usage)
        words_held, by_words = self._words.shared(usage.words, own)
        imports_held, by_imports = self._imports.shared(terms, own)
        return Neighbours(
            by_words / np.sqrt(self._words.sizes + 4, dtype=np.float32),
            by_imports / np.sqrt(self._imports.sizes + 4, dtype=np.float32),
            _jaccard(words_held, self._words.sizes, len(usage.words)),
            _jaccard(imports_held, self._imports.sizes, len(terms)),
        )

    def mentions(self, words: Iterable[str], file: str) -> tuple[Ids, Floats, Floats, Ids]:
        """The other files' imports whose names hold some of `words`.

        Gives each one's library, how many words match, what share of its name they are, and
        how many files have that import.
        """
        counts = self._statement_counts.copy()
        counts[
            ids(self._statements[i] for i in self._own_imports(file) & self._statements.keys())
        ] -= 1
        held, _ = self._statement_words.shared(words)
        found = np.flatnonzero(held * counts)
        share = (held[found] / self._statement_words.sizes[found]).astype(np.float32)
        return self._statement_libraries[found], held[found], share, counts[found]

    def _own_imports(self, file: str) -> set[Import]:
        return set(self._usages[self._places[file]].imports) if file in self._places else set()


def _import_terms(usage: Usage) -> list[Hashable]:
    return list(dict.fromkeys(term for i in usage.imports for term in (i.module, i[:2])))


def _jaccard(held: Floats, sizes: Ids, size: int) -> Floats:
    overlap: Floats = np.divide(held, np.maximum(sizes + size - held, 1), dtype=np.float32)
    return overlap
