"""EASE (Steck, "Embarrassingly Shallow Autoencoders for Sparse Data", WWW 2019)."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse

from alongside.model.sparse import Floats, Ids, Rows, best

_MOST_ITEMS = 4000
"""Only the commonest items are modelled, since inverting the matrix takes cubic time."""
_RIDGE = 30
"""Weight of the L2 penalty on the links."""


def incidence(rows: Sequence[Sequence[int]], width: int) -> Any:
    """A sparse matrix of ones, from the columns of each row."""
    table = Rows.of(rows)
    return sparse.csr_array((table.values, table.columns, table.offsets), (len(rows), width))


class Ease(NamedTuple):
    """The items that are modelled, and the weight from each of them to each other."""

    items: Ids
    links: Floats

    def scores(self, present: Sequence[int], base: Floats) -> Floats:
        """`base` for every item, plus the weights from those that are present."""
        scores = base.copy()
        scores[self.items] += self.links[np.isin(self.items, present)].sum(0)
        return scores


def fit_ease(rows: Any, weights: NDArray[np.float64]) -> Ease:
    """Return the model of a contexts-by-items matrix, whose rows count by `weights`."""
    items = np.sort(best(weights @ rows, _MOST_ITEMS, 0))
    kept = rows[:, items]
    gram = torch.from_numpy((kept.T @ (kept * weights[:, None])).toarray()).float()
    inverse = torch.cholesky_inverse(torch.linalg.cholesky(gram + _RIDGE * torch.eye(len(items))))
    return Ease(items, (-inverse / inverse.diagonal()).fill_diagonal_(0).numpy())
