"""Swivel (Shazeer et al., 2016): vectors whose products estimate pointwise mutual information."""

import math
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.sparse import csr_array
from torch import Tensor
from torch.nn.functional import softplus

from alongside_trainer.devices import fast_precision
from alongside_trainer.methods.training_loop import run_training

_SHARD_SIDE = {"cpu": 512, "cuda": 4096}
"""A CPU is quickest on a shard that fits its cache, and a GPU needs a large one to be busy."""
_LEAST_STEPS = 200
_RATE = 0.02


class Shard(NamedTuple):
    """The cells above zero of one square of the matrix, numbered row by row."""

    cells: Tensor
    counts: Tensor


def factorise(
    counts: csr_array, dimensions: int, epochs: int, device: torch.device
) -> NDArray[np.float32]:
    """A vector for each row of a symmetric matrix whose rows go from common to rare.

    Block b holds every row whose number leaves remainder b, so each shard (one block against
    another) has its share of common and of rare tokens, and is a fair sample of the whole.
    """
    blocks = math.ceil(counts.shape[0] / _SHARD_SIDE[device.type])
    totals = counts.sum(axis=1, dtype=np.float64).clip(min=1)
    # With these, PMI is the count's logarithm less its row's and its column's margin.
    margin = torch.tensor(np.log(totals / np.sqrt(totals.sum())), dtype=torch.float32)
    margins = [margin[block::blocks].to(device) for block in range(blocks)]
    shards = _cut(counts, blocks, device)
    # Each block is a tensor of its own, so that a step costs the same at any vocabulary size.
    rows, columns = (
        [
            (torch.randn(len(part), dimensions) * 0.05).to(device).requires_grad_()
            for part in margins
        ]
        for _ in range(2)
    )

    def loss_of_shard() -> Tensor:
        row, column = torch.randint(blocks, (2,)).tolist()
        with fast_precision(device):
            products = rows[row] @ columns[column].T
        log_counts = products.float() + margins[row][:, None] + margins[column]
        return _loss(log_counts.flatten(), shards[row][column])

    groups = [{"params": [*rows, *columns], "lr": _RATE, "weight_decay": 0.0}]
    # A vector is updated equally often on every device, whatever the size of its shards.
    updates = epochs * math.ceil(counts.shape[0] / _SHARD_SIDE["cpu"])
    run_training("Swivel", groups, max(updates * blocks, _LEAST_STEPS), loss_of_shard)
    vectors = np.empty((counts.shape[0], dimensions), np.float32)
    for block in range(blocks):
        vectors[block::blocks] = (rows[block] + columns[block]).numpy(force=True)
    return vectors


def _cut(counts: csr_array, blocks: int, device: torch.device) -> list[list[Shard]]:
    def shard(square: csr_array) -> Shard:
        found = square.tocoo()
        cells = found.row * square.shape[1] + found.col
        return Shard(
            torch.tensor(cells, dtype=torch.int32, device=device),
            torch.tensor(found.data, dtype=torch.float32, device=device),
        )

    bands = (counts[block::blocks].tocsc() for block in range(blocks))
    return [[shard(band[:, block::blocks]) for block in range(blocks)] for band in bands]


def _loss(log_counts: Tensor, shard: Shard) -> Tensor:
    """Return the squared error where a pair was seen, plus `softplus(log count)` elsewhere."""
    seen = log_counts.index_select(0, shard.cells)
    confidence = 0.1 + 0.25 * shard.counts.sqrt()
    squared = 0.5 * (confidence * (seen - shard.counts.log()) ** 2).sum()
    return squared + softplus(log_counts).sum() - softplus(seen).sum()
