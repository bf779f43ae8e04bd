"""Draws batches of contexts with libraries hidden, all in tensor operations on one device."""

from typing import NamedTuple

import torch
from torch import Tensor

from alongside.model.sparse import Rows
from alongside.model.vocabulary import FILE, KINDS, RECENT_SET, Vocabulary
from alongside_trainer.methods.encoder.examples import SUFFIX, Examples, wholes_of
from alongside_trainer.methods.encoder.settings import Settings
from alongside_trainer.profiles import profile_of

_NEGATIVES = 1100
_MOST_HIDDEN_IN_FILE = 0.3
_NO_WORDS = 0.5
_NO_OWN_WORDS = 0.4
"""People often import a library before they use it, so its names are not yet in the code."""
_WORD_DROPOUT = 0.2
_DETAIL_DROPOUT = 0.3
_SUFFIX_DROPOUT = 0.5


class DeviceRows:
    """`Rows` as tensors."""

    def __init__(self, rows: Rows, device: torch.device) -> None:
        self.offsets, self.columns, self.values = (torch.as_tensor(a, device=device) for a in rows)

    def gather(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """The entries of some rows: each one's place in `rows`, and its index."""
        starts = self.offsets[rows]
        lengths = self.offsets[rows + 1] - starts
        places = torch.repeat_interleave(lengths)
        counting = torch.arange(len(places), device=rows.device)
        return places, counting + (starts - lengths.cumsum(0) + lengths)[places]


class Entries(NamedTuple):
    """Rows of the vocabulary, each with the context of the batch that it belongs to."""

    contexts: Tensor
    rows: Tensor


class Batch(NamedTuple):
    """`members` are all of a context's libraries, hidden or not: none is a wrong answer."""

    kinds: Tensor
    shown: Entries
    hidden: Entries
    members: Entries
    negatives: Tensor


class Batches:
    """`prior` is each kind's log-popularity, `inclusion` each library's chance to be a negative."""

    def __init__(self, examples: Examples, vocabulary: Vocabulary, settings: Settings) -> None:
        self._device = device = settings.device
        self._libraries = size = len(vocabulary.catalogue)
        self._first_word = vocabulary.first_word
        self._table = table = DeviceRows(examples.rows, device)
        profile = profile_of(vocabulary.catalogue.language.name)
        kinds = torch.as_tensor(examples.kinds, device=device)
        of_recent = profile.recent_set_hiding or settings.set_hiding
        hiding = torch.tensor([_MOST_HIDDEN_IN_FILE, of_recent, settings.set_hiding], device=device)
        self._most_hidden = hiding[kinds]
        self._whole_hiding = profile.whole_hiding
        self._wholes = torch.as_tensor(wholes_of(vocabulary.catalogue), device=device)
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
        contexts, entries = self._table.gather(chosen)
        rows, owners = self._table.columns[entries], self._table.values[entries]
        kinds, is_target = self._kinds[chosen], self._is_target[entries]
        is_library, is_word = rows < self._libraries, rows >= self._first_word

        # One target is always hidden, and each other library at a rate drawn for the context.
        lots = self._chances(len(rows)) * is_target
        winners = lots.new_zeros(size).scatter_reduce(0, contexts, lots, "amax")
        most = self._most_hidden[chosen]
        by_rate = self._chances(len(rows)) < (most * self._chances(size))[contexts]
        is_winner = is_target & (lots == winners[contexts])
        hidden = is_library & (by_rate | is_winner)
        if self._whole_hiding:
            wholes = self._wholes[rows.clamp(max=self._libraries - 1)]
            drawn = wholes.new_zeros(size).scatter_reduce(0, contexts, wholes * is_winner, "amax")
            is_whole = (self._chances(size) < self._whole_hiding) & (kinds == FILE)
            hidden |= is_library & is_whole[contexts] & (wholes == drawn[contexts])
        stride = self._libraries - SUFFIX
        keys = contexts * stride + owners - SUFFIX
        gone = hidden.new_zeros(size * stride).index_fill_(0, keys[hidden], True)[keys]

        luck = self._chances(len(rows))
        word_shown = (self._chances(size) > _NO_WORDS)[contexts] & (luck > _WORD_DROPOUT)
        word_shown &= ~(gone & (self._chances(size) < _NO_OWN_WORDS)[contexts])
        dropout = torch.where(owners == SUFFIX, _SUFFIX_DROPOUT, _DETAIL_DROPOUT)
        shown = torch.where(is_word, word_shown, ~gone & (is_library | (luck > dropout)))
        shown_rows, hidden_rows, members = (
            Entries(contexts[mask], rows[mask]) for mask in (shown, hidden & is_target, is_library)
        )
        negatives = (self._chances(self._libraries) < self.inclusion).nonzero()[:, 0]
        return Batch(kinds, shown_rows, hidden_rows, members, negatives)

    def _chances(self, count: int) -> Tensor:
        return torch.rand(count, device=self._device)
