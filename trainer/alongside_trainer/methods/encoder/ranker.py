"""Trains a network to pick the right one of a list of candidates."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from alongside.model.network import Network
from alongside.model.sparse import Floats, Rows
from alongside_trainer.methods.encoder.batches import DeviceRows, room_for
from alongside_trainer.methods.encoder.layers import Residual
from alongside_trainer.methods.fixed_shapes import counts
from alongside_trainer.methods.training_loop import run_training

_BATCH = 128
_PASSES = 8
_LEAST_STEPS = 150
_HIDDEN_UNITS = 64


class Choice(NamedTuple):
    """One row of features a candidate. `right` is all False where none of them is."""

    features: Floats
    right: np.ndarray[tuple[int], np.dtype[np.bool_]]


def fit_ranker(label: str, choices: Sequence[Choice], device: torch.device) -> Network:
    """Return a network trained by a softmax over each list, where "none of these" has logit 0."""
    features = torch.from_numpy(np.concatenate([choice.features for choice in choices]))
    # Sums depend on the order in memory, which must be the same with or without a checkpoint.
    features = features.contiguous().to(device)
    sample = features[:: 1 + len(features) // 200_000].float()
    mean, spread = sample.mean(0), sample.std(0, correction=0).clamp(min=0.2)
    offsets = np.cumsum([0, *(len(choice.right) for choice in choices)])
    right = np.concatenate([choice.right for choice in choices])
    lists = DeviceRows(Rows(offsets, np.arange(len(right)), right), device)
    room = room_for(_BATCH, np.diff(offsets))
    network = Residual(features.shape[1], _HIDDEN_UNITS, 1, dropout=0).to(device)

    def loss() -> Tensor:
        chosen = torch.randint(len(choices), (_BATCH,), device=device)
        places, entries, real = lists.gather(chosen, room)
        logits = network((features.index_select(0, entries).float() - mean) / spread)[:, 0]
        top = logits.new_zeros(_BATCH).scatter_reduce(0, places, logits.detach(), "amax")
        odds, none = (logits - top[places]).exp() * real, (-top).exp()
        is_right = lists.values[entries]
        unanswered = counts(places, is_right & real, _BATCH) == 0
        wanted = (none * unanswered).index_add(0, places, odds * is_right)
        losses: Tensor = none.index_add(0, places, odds).log() - (wanted + 1e-30).log()
        return losses.mean()

    steps = max(_LEAST_STEPS, _PASSES * len(choices) // _BATCH)
    groups = [{"params": list(network.parameters()), "lr": 1e-2, "weight_decay": 0.1}]
    run_training(label, groups, steps, loss, fixed_shapes=True)
    network.take_raw_inputs(mean, spread)
    return network.export()
