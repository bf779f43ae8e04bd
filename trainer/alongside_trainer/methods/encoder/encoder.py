"""Trains the context encoder: hide libraries from a context, and predict them from the rest."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from alongside.model.vectors import Vectors
from alongside.model.vocabulary import KINDS, Vocabulary
from alongside_trainer.devices import fast_precision
from alongside_trainer.methods.encoder.batches import Batch, Batches, DeviceRows
from alongside_trainer.methods.encoder.examples import Examples
from alongside_trainer.methods.encoder.layers import Residual, to_numpy
from alongside_trainer.methods.encoder.lexicon import Texts
from alongside_trainer.methods.encoder.settings import Settings
from alongside_trainer.methods.fixed_shapes import counts, distinct, scaled_sums
from alongside_trainer.methods.training_loop import run_training
from alongside_trainer.profiles import profile_of

_BATCH = 1024
_LEAST_STEPS = 60
_WORD_START = 0.3
"""Scale of the Swivel vectors from which the word vectors start."""
_RULED_OUT = -1e4
"""A logit so low that the softmax ignores it."""
_VECTOR_RATE = 1e-2
"""Learning rate of the table of vectors."""
_NETWORK_RATE = 3e-3
"""Learning rate of all other parameters."""


def fit_encoder(
    examples: Examples, vocabulary: Vocabulary, texts: Texts, words: Tensor, settings: Settings
) -> dict[str, Any]:
    """Train, and return the pack's sections that `alongside.model.encoder.Encoder` reads.

    `words` holds the initial vectors of the vocabulary's words.
    """
    batches = Batches(examples, vocabulary, settings)
    encoder = TrainedEncoder(vocabulary, texts, settings).to(settings.device)
    with torch.no_grad():
        encoder.vectors[vocabulary.first_word : vocabulary.size] = _WORD_START * words
    rest = [parameter for parameter in encoder.parameters() if parameter is not encoder.vectors]
    groups: list[dict[str, Any]] = [
        {"params": [encoder.vectors], "lr": _VECTOR_RATE, "weight_decay": settings.vector_decay},
        {"params": rest, "lr": _NETWORK_RATE, "weight_decay": settings.network_decay},
    ]
    size = min(_BATCH, len(examples.kinds))
    passes = profile_of(vocabulary.catalogue.language.name).passes
    steps = settings.steps or max(_LEAST_STEPS, passes * len(examples.kinds) // size)
    run_training(
        "encoder",
        groups,
        steps,
        lambda: encoder.loss(batches.draw(size), batches),
        fixed_shapes=True,
    )
    return encoder.export(batches.prior)


class TrainedEncoder(nn.Module):
    """A library's vector is its own plus those of its name's and its summary's words.

    A rare library thereby starts near those that are described like it.
    """

    def __init__(self, vocabulary: Vocabulary, texts: Texts, settings: Settings) -> None:
        super().__init__()
        width = settings.dimensions
        self._vocabulary = vocabulary
        self._libraries = len(vocabulary.catalogue)
        self._texts = DeviceRows(texts.rows, settings.device)
        self.vectors = nn.Parameter(torch.randn(texts.size, width) * 0.05)
        self.text_weights = nn.Parameter(torch.tensor([[0.7], [0.4]]))
        self.kinds = nn.Parameter(torch.zeros(len(KINDS), width))
        self.bias = nn.Parameter(torch.zeros(len(KINDS), self._libraries))
        self.network = Residual(3 * width, settings.hidden_units, width, settings.dropout)

    def loss(self, batch: Batch, batches: Batches) -> Tensor:
        """Return the batch's sampled softmax cross-entropy."""
        kinds, shown, hidden, members, negatives, real_negatives = batch
        wanted = shown.rows, negatives, hidden.rows
        rows, places = distinct(torch.cat(wanted), self._vocabulary.size)
        table = self._vectors_of(rows)
        inputs, wrong, right = torch.split(places, [len(part) for part in wanted])

        groups = (shown.rows >= self._libraries).long() + (
            shown.rows >= self._vocabulary.first_word
        )
        # A file's suffix follows its details and precedes its words, so the bags stay in order.
        sums = scaled_sums(table, inputs, shown.real, 3 * shown.contexts + groups, 3 * len(kinds))
        one_hot = functional.one_hot(kinds, len(KINDS)).float()
        sums = sums.view(len(kinds), -1) + functional.pad(
            one_hot @ self.kinds, (0, 2 * table.shape[1])
        )
        with fast_precision(table.device):
            contexts = self.network(sums)
            products = contexts @ table.index_select(0, wrong).T

        bias = self.bias + batches.prior
        offsets = bias.index_select(1, negatives) - batches.inclusion[negatives].log()
        logits = products.float() + one_hot @ offsets.masked_fill(~real_negatives, _RULED_OUT)
        slots = torch.searchsorted(negatives, members.rows).clamp(max=len(negatives) - 1)
        drawn = members.real & (negatives[slots] == members.rows)
        cells = members.contexts * len(negatives) + slots
        logits = logits.flatten().index_add(0, cells, drawn * _RULED_OUT).view_as(logits)
        scores = (
            contexts.float().index_select(0, hidden.contexts) * table.index_select(0, right)
        ).sum(1)
        cells = kinds[hidden.contexts] * self._libraries + hidden.rows
        scores = scores + bias.flatten().index_select(0, cells)
        losses = functional.softplus(logits.logsumexp(1).index_select(0, hidden.contexts) - scores)
        answers = counts(hidden.contexts, hidden.real, len(kinds)).clamp(min=1)
        return (losses * hidden.real / answers[hidden.contexts]).sum() / len(kinds)

    @torch.no_grad()
    def export(self, prior: Tensor) -> dict[str, Any]:
        """Return the pack's sections, with `prior` added to the libraries' bias."""
        rows = torch.arange(self._vocabulary.size, device=self.vectors.device)
        return {
            **Vectors.of(to_numpy(self._vectors_of(rows))).sections("encoder"),
            "encoder/kinds": to_numpy(self.kinds),
            "encoder/library_bias": to_numpy(self.bias + prior).astype(np.float16),
            **self.network.export().sections("encoder"),
        }

    def _vectors_of(self, rows: Tensor) -> Tensor:
        """The vectors of sorted, distinct rows. The large table is read once, for speed."""
        is_all = len(rows) == self._vocabulary.size
        libraries = rows[: self._libraries] if is_all else rows[rows < self._libraries]
        bags, entries, real = self._texts.gather(
            torch.stack([2 * libraries, 2 * libraries + 1], 1).flatten(), len(self._texts.columns)
        )
        words, places = distinct(self._texts.columns[entries], len(self.vectors))
        both = self.vectors.index_select(0, torch.cat([rows, words]))
        own, of_words = torch.split(both, [len(rows), len(words)])
        texts = scaled_sums(of_words, places, real, bags, 2 * len(libraries))
        described = (texts.view(len(libraries), 2, -1) * self.text_weights).sum(1)
        vectors: Tensor = own + functional.pad(described, (0, 0, 0, len(rows) - len(libraries)))
        return vectors
