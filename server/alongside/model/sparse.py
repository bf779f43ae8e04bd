"""A compressed sparse row table, with the few operations that ranking needs."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.model.pack import Pack

Floats = NDArray[np.float32]
Ids = NDArray[np.intp]


def ids(values: Iterable[int]) -> Ids:
    return np.fromiter(values, np.intp)


class Rows(NamedTuple):
    """Row `r` has the entries from `offsets[r]` up to `offsets[r + 1]`."""

    offsets: Ids
    columns: NDArray[np.integer[Any]]
    values: NDArray[Any]

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]]) -> "Rows":
        """A table of ones, from the columns of each row."""
        columns = ids(chain.from_iterable(rows))
        offsets = np.cumsum(ids(chain([0], map(len, rows))))
        return cls(offsets, columns, np.ones(len(columns), np.float32))

    @classmethod
    def read(cls, pack: Pack, name: str) -> "Rows":
        offsets, columns, values = (pack.array(f"{name}/{part}") for part in cls._fields)
        return cls(offsets.astype(np.intp), columns, values)

    def sections(self, name: str) -> dict[str, NDArray[Any]]:
        """The table as pack sections, with its indexes in the narrowest type that fits."""
        indexes = (a.astype(np.min_scalar_type(a.max(initial=0))) for a in self[:2])
        parts = zip(self._fields, (*indexes, self.values), strict=True)
        return {f"{name}/{part}": array for part, array in parts}

    def span(self, row: int) -> slice:
        return slice(self.offsets[row], self.offsets[row + 1])

    def gather(self, rows: Ids) -> tuple[Ids, Ids, NDArray[Any]]:
        """The entries of some rows: each one's place in `rows`, its column and its value."""
        starts = self.offsets[rows]
        lengths = self.offsets[rows + 1] - starts
        places = np.repeat(np.arange(len(rows)), lengths)
        entries = np.arange(len(places)) + (starts - lengths.cumsum() + lengths)[places]
        return places, self.columns[entries].astype(np.intp, copy=False), self.values[entries]


def best(scores: NDArray[Any], count: int, above: float) -> Ids:
    """The places of the `count` best scores that are above a floor, in no order."""
    places = np.flatnonzero(scores > above)
    if len(places) > count:
        places = places[np.argpartition(scores[places], -count)[-count:]]
    return places


def largest(places: Ids, values: NDArray[Any], size: int) -> NDArray[Any]:
    """The largest of the values that fall on each place, and zero where none does."""
    found = np.zeros(size, values.dtype)
    np.maximum.at(found, places, values)
    return found
