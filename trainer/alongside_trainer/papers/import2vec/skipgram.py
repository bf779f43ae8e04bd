"""The paper's network (IV-A): one embedding table, a dot product, a sigmoid and cross-entropy."""

import math
from typing import Any

import torch
from scipy import sparse
from torch import Tensor
from torch.nn import functional

from alongside.model.sparse import Floats
from alongside_trainer.corpus.tables import CorpusError
from alongside_trainer.methods.encoder.layers import to_numpy
from alongside_trainer.methods.encoder.settings import Settings
from alongside_trainer.methods.training_loop import run_training

_RATE = 0.02
_SPREAD = 0.05
"""Standard deviation of the initial vectors."""
_LEAST_BATCH = 4096
_LEAST_STEPS = 150
"""A corpus gets one pass over its pairs, and a small one as many as these steps take.

True negatives can be told from positives without error, so longer training only memorises them.
"""
_MOST_DRAWS = 8


class PairSampler:
    """Draws pairs of tokens on one device. A pair is held as `first * size + second`."""

    def __init__(self, together: Any, device: torch.device) -> None:
        """`together` counts, for each two tokens, the files that import both."""
        upper = sparse.triu(together, 1, "csr").sorted_indices().tocoo()
        self._size = size = together.shape[0]
        if not upper.nnz:
            raise CorpusError(
                "the corpus is too small: import2vec needs files that import two or more "
                "libraries, each of which is used in several repositories"
            )
        self._share_apart = (size * (size - 1) - 2 * upper.nnz) / size**2
        if not self._share_apart:
            raise CorpusError(
                "every two of the corpus's libraries share a file: import2vec needs some that "
                "never do as its negative examples, so add repositories of other kinds"
            )
        first, second, counts = (
            torch.as_tensor(part, dtype=torch.long, device=device)
            for part in (upper.row, upper.col, upper.data)
        )
        self._keys = first * size + second
        self._cumulative = counts.cumsum(0)
        self.total = int(self._cumulative[-1])

    def positives(self, count: int) -> Tensor:
        """Return a stratified sample of pairs, weighted by the files that have each."""
        points = torch.rand(count, dtype=torch.double, device=self._keys.device)
        points += torch.arange(count, device=self._keys.device)
        places = (points * (self.total / count)).long().clamp(max=self.total - 1)
        return self._tokens(self._keys[torch.searchsorted(self._cumulative, places, right=True)])

    def negatives(self, count: int) -> Tensor:
        """Uniformly drawn pairs that no file imports."""
        draws = math.ceil(count * min(1.05 / self._share_apart, _MOST_DRAWS))
        found = self._keys[:0]
        while not len(found):
            low, high = torch.randint(self._size, (2, draws), device=found.device).aminmax(dim=0)
            keys = low * self._size + high
            places = torch.searchsorted(self._keys, keys).clamp(max=len(self._keys) - 1)
            found = keys[(self._keys[places] != keys) & (low != high)]
        return self._tokens(found[torch.arange(count, device=found.device) % len(found)])

    def _tokens(self, keys: Tensor) -> Tensor:
        return torch.stack([keys // self._size, keys % self._size])


def fit_vectors(together: Any, dimensions: int, settings: Settings) -> Floats:
    pairs, size = PairSampler(together, settings.device), together.shape[0]
    vectors = torch.nn.Parameter(torch.randn(size, dimensions, device=settings.device) * _SPREAD)
    # A step updates the whole table, so a batch that grows with it keeps a pair's cost constant.
    batch = min(max(_LEAST_BATCH, size // 2), pairs.total)
    labels = (torch.arange(2 * batch, device=settings.device) < batch).float()

    def loss() -> Tensor:
        first, second = torch.cat([pairs.positives(batch), pairs.negatives(batch)], 1)
        products = (vectors.index_select(0, first) * vectors.index_select(0, second)).sum(1)
        return functional.binary_cross_entropy_with_logits(products, labels)

    steps = settings.steps or max(_LEAST_STEPS, math.ceil(pairs.total / batch))
    run_training("import2vec", [{"params": [vectors], "lr": _RATE, "weight_decay": 0}], steps, loss)
    return to_numpy(vectors)
