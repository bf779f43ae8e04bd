"""Turns a file's imports and words into rows of the encoder's input table."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from alongside.model.catalogue import Catalogue
from alongside.model.texts import numbers_of
from alongside.source.imports import Import

FILE, RECENT_SET, OLD_SET = KINDS = range(3)
"""The kinds of context. Old sets teach rare libraries, but must not set what is popular."""
_REMEMBERED_IMPORTS = 1 << 15


def details_of(imported: Import, library: str) -> Iterator[str]:
    """What an import says beyond its library: the submodule, and the name taken from it."""
    if imported.module != library:
        yield imported.module
    if imported.name not in ("", "*", "default"):
        yield f"{library} {imported.name}"


def _numbered(terms: Sequence[str], first: int) -> dict[str, int]:
    return dict(zip(terms, range(first, first + len(terms)), strict=True))


class Vocabulary:
    """The rows are the catalogue's libraries, then details and file suffixes, then words.

    `table` makes each lookup table. The default is fast, for training, and the server's is small.
    """

    def __init__(
        self,
        catalogue: Catalogue,
        details: Sequence[str],
        words: Sequence[str],
        table: Callable[[Sequence[str], int], Mapping[str, int]] = _numbered,
    ) -> None:
        self.catalogue = catalogue
        self.first_word = len(catalogue) + len(details)
        self.size = self.first_word + len(words)
        self.details = table(details, len(catalogue))
        self.words = table(words, self.first_word)
        self.library_of: Callable[[Import], int | None] = lru_cache(_REMEMBERED_IMPORTS)(
            lambda imported: catalogue.find(imported.module, imported.name)
        )

    def libraries(self, imports: Iterable[Import]) -> list[int]:
        return sorted({found for i in imports if (found := self.library_of(i)) is not None})

    def detail_rows(self, imports: Iterable[Import]) -> dict[int, int]:
        """Each known detail's row, with the library that it is a detail of."""
        return {
            row: library
            for imported in imports
            if (library := self.library_of(imported)) is not None
            for detail in details_of(imported, self.catalogue.names[library])
            if (row := self.details.get(detail)) is not None
        }

    def word_rows(self, words: Iterable[str]) -> list[int]:
        return numbers_of(self.words, words)
