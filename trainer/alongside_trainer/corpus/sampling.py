"""A seeded sample of a table that is too long to hold as Python objects."""

import hashlib
from bisect import bisect_right
from collections.abc import Collection
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from alongside_trainer.corpus.columns import Numbering, in_splits
from alongside_trainer.corpus.tables import read_batches

MOST_ROWS = 250_000
_LEAST_QUOTA = 8
"""A file is ranked with the help of its project's other files, so it must not come alone."""


def choose_rows(
    path: Path, splits: Collection[str], most: int, seed: int
) -> tuple[NDArray[np.bool_], int]:
    """A flag for each row, set for at most `most` rows of `splits`, and how many rows those have.

    Every repository gets the same quota, which it fills project by project. If even the least
    quota is too much, repositories are drawn by lot. Lots go by name, so a corpus's two tables
    favour the same projects.
    """
    projects = Numbering()
    numbers, flags = [np.zeros(0, np.int32)], [np.zeros(0, bool)]
    for table in read_batches(path, ("repo", "project", "split")):
        numbers.append(projects.number(table.columns[:2]))
        flags.append(in_splits(table, splits).to_numpy())
    chosen = np.concatenate(flags)
    rows = np.flatnonzero(chosen)
    if len(rows) <= most:
        return chosen, len(rows)

    lots = np.array([[_lot(name, seed) for name in row] for row in projects.rows(2)])
    homes = np.concatenate(numbers)[rows]
    turns = np.lexsort(lots.T[::-1]).argsort()[homes]
    order = np.argsort(turns + np.random.default_rng(seed).random(len(rows)))
    sizes = np.unique(lots[homes, 0], return_counts=True)[1]
    fitting = bisect_right(range(most + 1), most, key=lambda q: np.minimum(sizes, q).sum()) - 1
    places = np.arange(len(rows)) - np.repeat(sizes.cumsum() - sizes, sizes)
    chosen[:] = False
    chosen[rows[order[places < max(fitting, _LEAST_QUOTA)][:most]]] = True
    return chosen, len(rows)


def _lot(name: str, seed: int) -> int:
    return int.from_bytes(hashlib.blake2b(f"{seed} {name}".encode(), digest_size=7).digest())
