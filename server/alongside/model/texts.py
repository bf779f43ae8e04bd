"""Tables of many short texts. A list or a dictionary would spend 60 to 120 bytes on each."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate

import numpy as np


class Lines:
    """The lines of one text, by number."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._starts = array(
            "i", accumulate((len(line) + 1 for line in text.split("\n")), initial=0)
        )

    def __getitem__(self, number: int) -> str:
        return self.text[self._starts[number] : self._starts[number + 1] - 1]

    def holding(self, part: str) -> Iterator[tuple[int, int]]:
        """The line's number and the offset in `text` of each place that has `part`."""
        offset = -1
        while (offset := self.text.find(part, offset + 1)) >= 0:
            yield bisect_right(self._starts, offset) - 1, offset


class Lexicon(Mapping[str, int]):
    """Numbers terms from `first` on. A term has no line break, and is known by its hash."""

    def __init__(self, terms: Sequence[str], first: int = 0) -> None:
        self._text = "\n".join(terms)
        hashes = np.fromiter(map(hash, terms), np.int64, len(terms))
        order = hashes.argsort()
        # These give plain integers, at a fifth of numpy's cost for one.
        self._hashes, self._numbers = hashes[order].data, (order + first).astype(np.int32).data

    def __getitem__(self, term: str) -> int:
        place = bisect_left(self._hashes, wanted := hash(term))
        if place == len(self._hashes) or self._hashes[place] != wanted:
            raise KeyError(term)
        return self._numbers[place]

    def __iter__(self) -> Iterator[str]:
        return iter(self._text.split("\n") if self else ())

    def __len__(self) -> int:
        return len(self._hashes)


def numbers_of(table: Mapping[str, int], terms: Iterable[str]) -> list[int]:
    """Return the sorted numbers of those terms that the table has."""
    return sorted(number for number in map(table.get, terms) if number is not None)
