"""How much each example counts. A few repositories hold most files, and must not set the tone."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from alongside_trainer.corpus.tables import SourceFile

_FULL_REPOSITORY = 120
"""Up to this weight, a repository counts in full."""


def group_totals(groups: Iterable[Hashable], weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each example, the total weight of its group."""
    numbers: dict[Hashable, int] = {}
    group = np.fromiter((numbers.setdefault(key, len(numbers)) for key in groups), np.intp)
    return np.bincount(group, weights)[group].astype(np.float64)


def file_weights(files: Sequence[SourceFile]) -> NDArray[np.float64]:
    sizes = Counter((file.repo, file.project) for file in files)
    weights = np.array([sizes[file.repo, file.project] for file in files], np.float64) ** -0.25
    totals = group_totals((file.repo for file in files), weights)
    return weights * np.minimum(1, _FULL_REPOSITORY / totals) ** 0.75
