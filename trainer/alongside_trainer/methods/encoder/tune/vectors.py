"""Trains the vectors of private libraries. The rest of the encoder stays as it is."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from alongside.model.network import Network
from alongside.model.pack import Sections
from alongside.model.sparse import Ids, Rows
from alongside.model.vectors import Vectors
from alongside.model.vocabulary import Vocabulary
from alongside_trainer.methods.encoder.batches import Batches
from alongside_trainer.methods.encoder.encoder import TrainedEncoder
from alongside_trainer.methods.encoder.examples import Examples
from alongside_trainer.methods.encoder.layers import Residual, to_numpy
from alongside_trainer.methods.encoder.settings import Settings
from alongside_trainer.methods.training_loop import run_training

_BATCH = 512
_LEAST_STEPS = 200
_PASSES = 3
_TEAM_SHARE = 0.25
"""The share of each batch that is the team's contexts. The rest are synthetic."""
_VECTOR_RATE, _VECTOR_DECAY = 1e-2, 0.3
_BIAS_RATE = 5e-2


def tune_vectors(
    sections: Sections,
    vocabulary: Vocabulary,
    taught: Ids,
    team: Examples,
    public: Examples,
    settings: Settings,
) -> Sections:
    """Return the encoder's sections, with vectors and biases for the libraries `taught`."""
    batches = Batches(_mixed(team, public), vocabulary, settings)
    encoder = _TunedEncoder(sections, vocabulary, taught, batches.prior)
    batches.inclusion[encoder.taught] = 1  # Private libraries are negatives in every batch.
    groups = [
        {"params": [encoder.own_vectors], "lr": _VECTOR_RATE, "weight_decay": _VECTOR_DECAY},
        {"params": [encoder.own_bias], "lr": _BIAS_RATE, "weight_decay": 0},
    ]

    def loss() -> Tensor:
        encoder.bias = encoder.fixed_bias.index_copy(1, encoder.taught, encoder.own_bias)
        return encoder.loss(batches.draw(_BATCH), batches)

    steps = max(_LEAST_STEPS, round(_PASSES * len(team.kinds) / (_TEAM_SHARE * _BATCH)))
    run_training("private libraries", groups, settings.steps or steps, loss, fixed_shapes=True)
    codes, scales, bias = (
        sections[f"encoder/{n}"].copy() for n in ("codes", "scales", "library_bias")
    )
    codes[taught], scales[taught] = Vectors.of(to_numpy(encoder.own_vectors))
    bias[:, taught] = to_numpy(encoder.own_bias + batches.prior[:, encoder.taught])
    return {"encoder/codes": codes, "encoder/scales": scales, "encoder/library_bias": bias}


class _TunedEncoder(TrainedEncoder):
    """An encoder read back from a pack, to be trained by the same loss."""

    kinds: Any
    bias: Any  # Plain tensors here, and parameters in an encoder that is trained whole.

    def __init__(
        self, sections: Sections, vocabulary: Vocabulary, taught: Ids, prior: Tensor
    ) -> None:
        nn.Module.__init__(self)

        def tensor(name: str) -> Tensor:
            return torch.tensor(sections[f"encoder/{name}"], device=prior.device).float()

        self._vocabulary, self._libraries = vocabulary, len(vocabulary.catalogue)
        self.taught = torch.as_tensor(taught, device=prior.device)
        self._fixed = tensor("codes") * tensor("scales")[:, None]
        self.kinds = tensor("kinds")
        self.fixed_bias = tensor("library_bias") - prior
        self.own_vectors = nn.Parameter(torch.zeros_like(self._fixed[self.taught]))
        self.own_bias = nn.Parameter(torch.zeros_like(prior[:, self.taught]))
        skip, inner, inner_bias, outer, bias = map(tensor, Network._fields)
        self.network = Residual(len(inner), len(outer), len(bias), dropout=0).to(prior.device)
        weights = {"skip.weight": skip.T, "inner.weight": inner.T, "outer.weight": outer.T}
        self.network.load_state_dict(weights | {"skip.bias": bias, "inner.bias": inner_bias})
        self.network.requires_grad_(False)

    def _vectors_of(self, rows: Tensor) -> Tensor:
        # All of them are among the negatives, so they are among the rows.
        places = torch.searchsorted(rows, self.taught)
        return self._fixed.index_select(0, rows).index_copy(0, places, self.own_vectors)


def _mixed(team: Examples, public: Examples) -> Examples:
    offsets = np.concatenate([team.rows.offsets, team.rows.offsets[-1] + public.rows.offsets[1:]])
    columns, owners = (
        np.concatenate(parts) for parts in zip(team.rows[1:], public.rows[1:], strict=True)
    )
    shares = (team, _TEAM_SHARE), (public, 1 - _TEAM_SHARE)
    return Examples(
        Rows(offsets, columns, owners),
        np.concatenate([team.kinds, public.kinds]),
        np.concatenate([share * part.weights / part.weights.sum() for part, share in shares]),
    )
