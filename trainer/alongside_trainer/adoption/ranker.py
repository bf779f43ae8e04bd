"""Trains the adoption ranker, on examples whose features leave out the example's own owner."""

import random
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from alongside.model.adoption import AdoptionModel
from alongside.model.model import Model
from alongside.model.pack import Pack
from alongside.model.ranker import Ranker, feature_matrix
from alongside.model.sparse import Floats, ids
from alongside_trainer.adoption.tables import entries_of
from alongside_trainer.adoption.timelines import Timeline
from alongside_trainer.methods.encoder.layers import Residual
from alongside_trainer.methods.training_loop import run_training

_FOLDS = 11
_YEAR = 12
_MONTHS_BEFORE_THE_END = range(_YEAR, 4 * _YEAR + 1, 6)
_MOST_ADDED_AT_ONCE = 10
"""A month with more is a rewrite, or a project that moved."""
_NEW_PROJECTS = 2
_NEW_PROJECT_SIZES = range(1, 7)
_HIDDEN_UNITS, _BATCH, _EPOCHS = 48, 4096, 10
_FEWEST_STEPS, _MOST_STEPS = 60, 1500


class Example(NamedTuple):
    """One project at one date, with a row of features for each candidate."""

    names: list[str]
    features: Floats
    adopted: NDArray[np.bool_]
    weight: float


def fold_of(repo: str, folds: int) -> int:
    """Return the fold of a repository. An owner's repositories are in one."""
    return zlib.crc32(repo.partition("/")[0].encode()) % folds


class Training:
    """One language's pack, and the timelines that the ranker learns from."""

    def __init__(self, pack: Pack, model: Model, timelines: Sequence[Timeline]) -> None:
        self.pack, self.model, self.timelines = pack, model, timelines
        self.entries = entries_of(timelines)

    def without_fold(self, fold: int, folds: int) -> "Training":
        kept = [each for each in self.timelines if fold_of(each.repo, folds) != fold]
        return Training(self.pack, self.model, kept)

    def examples(self) -> Iterator[Example]:
        """Yield each timeline's examples, with features from the other folds' timelines."""
        entries, timelines = self.entries, self.timelines
        now = max(month for timeline in timelines for month in timeline.states)
        folds = ids(fold_of(timeline.repo, _FOLDS) for timeline in timelines)
        sizes = np.bincount(entries.repositories)
        chance = random.Random(0)
        for fold in np.unique(folds):
            others = entries.without(entries.repositories[folds == fold])
            model = AdoptionModel(self.pack, self.model.metadata, others)
            for place in np.flatnonzero(folds == fold).tolist():
                weight = 1 / sizes[entries.repositories[place]]
                for stack, adopted, is_new in _questions(timelines[place], now, chance):
                    libraries, values = model.candidates(ids(sorted(stack)), is_new)
                    features = feature_matrix(values, list(values), len(libraries))
                    yield Example(list(values), features, np.isin(libraries, ids(adopted)), weight)


def _questions(
    timeline: Timeline, now: int, chance: random.Random
) -> Iterator[tuple[frozenset[int], frozenset[int], bool]]:
    """Yield stacks, each with what it adopted in the next year, and whether it is a new project.

    Few histories show a project's first days, so some are made up: a new project has a few of
    an application's libraries, and adopts the others.
    """
    adoptions = [each for each in timeline.adoptions() if len(each[1]) <= _MOST_ADDED_AT_ONCE]
    for month in (now - months for months in _MONTHS_BEFORE_THE_END):
        later = [new for at, new in adoptions if month < at <= month + _YEAR]
        if (stack := timeline.at(month)) and (adopted := frozenset[int]().union(*later)):
            yield stack, adopted, False
    final = timeline.at(now)
    for _ in range(_NEW_PROJECTS):
        size = min(chance.choice(_NEW_PROJECT_SIZES), len(final) // 2)
        first = frozenset(chance.sample(sorted(final), size))
        yield first, final - first, True


def fit_adoption_ranker(examples: Sequence[Example], seed: int = 0) -> Ranker:
    """Return a ranker whose logits are calibrated, since its loss is each candidate's log loss."""
    torch.manual_seed(seed)
    features = torch.from_numpy(np.concatenate([example.features for example in examples]))
    adopted = torch.from_numpy(np.concatenate([example.adopted for example in examples])).float()
    lengths = [len(example.adopted) for example in examples]
    weights = torch.from_numpy(np.repeat([example.weight for example in examples], lengths)).float()
    mean, spread = features.mean(0), features.std(0).clamp(min=0.05)
    features, weights = (features - mean) / spread, weights / weights.mean()
    network = Residual(features.shape[1], _HIDDEN_UNITS, 1, dropout=0.1)

    def loss() -> Tensor:
        rows = torch.randint(len(features), (_BATCH,))
        logits = network(features[rows])[:, 0]
        return functional.binary_cross_entropy_with_logits(logits, adopted[rows], weights[rows])

    groups = [{"params": list(network.parameters()), "lr": 1e-2, "weight_decay": 0.1}]
    steps = int(np.clip(_EPOCHS * len(features) // _BATCH, _FEWEST_STEPS, _MOST_STEPS))
    run_training("adoption ranker", groups, steps, loss)
    network.take_raw_inputs(mean, spread)
    return Ranker(examples[0].names, network.export())
