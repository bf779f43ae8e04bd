"""Draws batches of contexts with libraries hidden, all in tensor operations on one device."""

import math
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from alongside.model.sparse import Ids, Rows
from alongside.model.vocabulary import FILE, KINDS, RECENT_SET, Vocabulary
from alongside_trainer.methods.encoder.examples import SUFFIX, Examples, library_groups
from alongside_trainer.methods.encoder.settings import Settings
from alongside_trainer.methods.fixed_shapes import select, spans
from alongside_trainer.profiles import profile_of

_NEGATIVES = 1100
"""The expected number of libraries that a batch samples as wrong answers."""
_MOST_HIDDEN_IN_FILE = 0.3
"""The highest rate at which a file's other libraries are hidden too."""
_NO_WORDS = 0.5
"""The chance that a context shows none of its words."""
_NO_OWN_WORDS = 0.4
"""The chance that a hidden library's names go too: people often import before they use."""
_WORD_DROPOUT = 0.2
"""The chance that one word is dropped. The next two are for a detail and for the suffix."""
_DETAIL_DROPOUT = 0.3
_SUFFIX_DROPOUT = 0.5


class DeviceRows:
    """`Rows` as tensors."""

    def __init__(self, rows: Rows, device: torch.device) -> None:
        self.offsets, self.columns, self.values = (torch.as_tensor(a, device=device) for a in rows)

    def gather(self, rows: Tensor, room: int) -> tuple[Tensor, Tensor, Tensor]:
        """Return each entry's place in `rows`, its index, and a mask that is false for padding."""
        starts = self.offsets[rows]
        return spans(starts, self.offsets[rows + 1] - starts, room)


def room_for(size: int, lengths: Ids, weights: NDArray[np.float64] | None = None) -> int:
    """Return a bound on the entries of `size` sampled rows: their mean + 3 standard deviations."""
    mean = np.average(lengths, weights=weights)
    variance = np.average(np.square(lengths - mean), weights=weights)
    return max(math.ceil(size * mean + 3 * math.sqrt(size * variance)), int(np.max(lengths)))


class Entries(NamedTuple):
    """Rows of the vocabulary, each with its context in the batch. `real` is false for padding."""

    contexts: Tensor
    rows: Tensor
    real: Tensor


class Batch(NamedTuple):
    """`members` are all of a context's libraries, hidden or not: none is a wrong answer."""

    kinds: Tensor
    shown: Entries
    hidden: Entries
    members: Entries
    negatives: Tensor
    real_negatives: Tensor


class Batches:
    """Samples training batches.

    `prior` is each library's log-popularity by kind of context. `inclusion` is its chance of being
    sampled as a negative.
    """

    def __init__(self, examples: Examples, vocabulary: Vocabulary, settings: Settings) -> None:
        self._device = device = settings.device
        self._libraries = size = len(vocabulary.catalogue)
        self._first_word = vocabulary.first_word
        self._table = table = DeviceRows(examples.rows, device)
        self._room = cache(
            partial(room_for, lengths=np.diff(examples.rows.offsets), weights=examples.weights)
        )
        profile = profile_of(vocabulary.catalogue.language.name)
        kinds = torch.as_tensor(examples.kinds, device=device)
        of_recent = profile.recent_set_hiding or settings.set_hiding
        hiding = torch.tensor([_MOST_HIDDEN_IN_FILE, of_recent, settings.set_hiding], device=device)
        self._most_hidden = hiding[kinds]
        self._whole_hiding = profile.whole_hiding
        self._groups = torch.as_tensor(library_groups(vocabulary.catalogue), device=device)
        self._kinds = kinds if profile.old_sets_apart else kinds.clamp(max=RECENT_SET)
        weights = torch.as_tensor(examples.weights / examples.weights.sum(), device=device)
        self._cumulative = weights.cumsum(0)
        advisable = torch.as_tensor(vocabulary.catalogue.advisable, device=device)
        self._is_target = (table.columns < size) & advisable[table.columns.clamp(max=size - 1)]

        holders = torch.repeat_interleave(table.offsets.diff())[self._is_target]
        cells = self._kinds[holders] * size + table.columns[self._is_target]
        shares = (weights / torch.bincount(holders))[holders]
        mass = torch.bincount(cells, shares, len(KINDS) * size).view(len(KINDS), size).float()
        overall = mass.sum(0)
        by_kind = mass / mass.sum(1, keepdim=True).clamp(min=1e-9)
        self.prior = (by_kind + 0.05 * overall + 1e-6).log().log_softmax(1)
        inclusion = (overall + 1e-6) ** 0.75 * advisable
        for _ in range(20):  # Popular libraries are always in, and the rest share what is left.
            inclusion = inclusion * _NEGATIVES / inclusion.clamp(max=1).sum()
            inclusion = inclusion.clamp(max=1)
        self.inclusion = inclusion

    def draw(self, size: int) -> Batch:
        points = torch.rand(size, dtype=torch.double, device=self._device)
        chosen = torch.searchsorted(self._cumulative, points).clamp(max=len(self._kinds) - 1)
        contexts, entries, real = self._table.gather(chosen, self._room(size))
        rows, owners = self._table.columns[entries], self._table.values[entries]
        kinds, is_target = self._kinds[chosen], self._is_target[entries] & real
        is_library, is_word = (rows < self._libraries) & real, rows >= self._first_word

        # One target is always hidden, and each other library at a rate drawn for the context.
        draws = self._uniform(len(rows)) * is_target
        highest = draws.new_zeros(size).scatter_reduce(0, contexts, draws, "amax")
        most = self._most_hidden[chosen]
        by_rate = self._uniform(len(rows)) < (most * self._uniform(size))[contexts]
        is_first_hidden = is_target & (draws == highest[contexts])
        hidden = is_library & (by_rate | is_first_hidden)
        if self._whole_hiding:
            groups = self._groups[rows.clamp(max=self._libraries - 1)]
            drawn = groups.new_zeros(size).scatter_reduce(
                0, contexts, groups * is_first_hidden, "amax"
            )
            hides_group = (self._uniform(size) < self._whole_hiding) & (kinds == FILE)
            hidden |= is_library & hides_group[contexts] & (groups == drawn[contexts])
        stride = self._libraries - SUFFIX
        keys = contexts * stride + owners - SUFFIX
        spare = size * stride
        is_owner_hidden = hidden.new_zeros(spare + 1).index_fill_(
            0, keys.masked_fill(~hidden, spare), True
        )[keys]

        feature_draws = self._uniform(len(rows))
        word_shown = (self._uniform(size) > _NO_WORDS)[contexts] & (feature_draws > _WORD_DROPOUT)
        word_shown &= ~(is_owner_hidden & (self._uniform(size) < _NO_OWN_WORDS)[contexts])
        dropout = torch.where(owners == SUFFIX, _SUFFIX_DROPOUT, _DETAIL_DROPOUT)
        shown = torch.where(
            is_word, word_shown, ~is_owner_hidden & (is_library | (feature_draws > dropout))
        )
        libraries = rows % self._libraries  # What is masked must still be a library's number.
        every_library = torch.arange(self._libraries, device=self._device)
        return Batch(
            kinds,
            Entries(*select(shown & real, contexts, rows)),
            Entries(*select(hidden & is_target, contexts, libraries)),
            Entries(*select(is_library, contexts, libraries)),
            *select(self._uniform(self._libraries) < self.inclusion, every_library),
        )

    def _uniform(self, count: int) -> Tensor:
        return torch.rand(count, device=self._device)
