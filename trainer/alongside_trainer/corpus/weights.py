"""Weights for training examples, so that a few large repositories do not dominate."""

from collections import Counter
from collections.abc import Container, Hashable, Iterable, Sequence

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


def file_weights(
    files: Sequence[SourceFile], applications: Container[str] = (), share: float = 0.25
) -> NDArray[np.float64]:
    """Return a weight for each file. Those of `applications` get at least `share` of the total."""
    sizes = Counter((file.repo, file.project) for file in files)
    weights = np.array([sizes[file.repo, file.project] for file in files], np.float64) ** -0.25
    totals = group_totals((file.repo for file in files), weights)
    weights *= np.minimum(1, _FULL_REPOSITORY / totals) ** 0.75
    chosen = np.array([file.repo in applications for file in files], bool)
    if chosen.any():
        weights[chosen] *= max(
            1, share / (1 - share) * weights[~chosen].sum() / weights[chosen].sum()
        )
    return weights
