"""The Import2vec paper's Tables IV to VII, for the library vectors of any packs."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from alongside.model.model import Model
from alongside.model.sparse import Floats, Ids, ids
from alongside.model.vectors import unit
from alongside_trainer.corpus.columns import FileTable
from alongside_trainer.corpus.cooccurrence import pairs_by_row
from alongside_trainer.corpus.tables import CorpusError
from alongside_trainer.corpus.workers import start_workers
from alongside_trainer.errors import TrainerError
from alongside_trainer.evaluation.next_import import mean_by_repository
from alongside_trainer.papers.import2vec.contextual_search import (
    CONTEXT_SIZES,
    NEIGHBOURS,
    ProjectIndex,
    SearchCase,
    draw_cases,
    highest,
)
from alongside_trainer.papers.import2vec.recipe import Recipe
from alongside_trainer.papers.import2vec.tokens import choose_tokens

_DOMINANT_STANDARD = 5
"""The paper's co-occurrence lists leave out this many of the most used standard libraries."""


class NeighbourRow(NamedTuple):
    """A row of Table IV or V. Each library comes with its rank by popularity."""

    context: list[str]
    model: str
    libraries: list[tuple[str, int]]


class Precision(NamedTuple):
    """A cell of Table VI or VII. `neighbours` is 0 for a baseline that consults no projects."""

    model: str
    neighbours: int
    context_size: int
    value: float
    error: float
    cases: int


class Report(NamedTuple):
    libraries: int
    train_projects: int
    valid_projects: int
    neighbours: list[NeighbourRow]
    precision: list[Precision]
    index_recall: dict[str, float]


def paper_examples(language: str) -> list[list[str]]:
    examples = json.loads(Path(__file__).with_name("examples.json").read_text(encoding="utf-8"))
    return [context.split() for context in examples.get(language, ())]


class Study:
    """What all the models are measured on: the relevant libraries that each has a vector for."""

    def __init__(self, table: FileTable, models: Mapping[str, Model], recipe: Recipe) -> None:
        catalogue = next(iter(models.values())).catalogue
        tokens = choose_tokens(table, catalogue, "library", 1)
        in_train = np.array([project.split == "train" for project in table.projects], bool)
        trained = sparse.csr_array(tokens.projects * in_train[:, None])
        reuse = trained.sum(0)
        self._vectors = {label: _vectors_of(m, tokens.names) for label, m in models.items()}
        known = np.all([vectors.any(1) for vectors in self._vectors.values()], 0)
        known &= table.by_repository(trained).sum(0) >= recipe.least_reuse
        order = np.argsort(-reuse, kind="stable")
        self._ranks = order.argsort() + 1
        self._names = tokens.names
        self._places = {tokens.names[place]: int(place) for place in np.flatnonzero(known)}
        self._kept = kept = order[(known & recipe.is_relevant(reuse, in_train.sum()))[order]]
        self._dominant = order[catalogue.standard[tokens.libraries[order]]][:_DOMINANT_STANDARD]

        projects = tokens.projects[:, kept]
        train, valid = (_distinct(projects, rows) for rows in (in_train, ~in_train))
        self._train, self._valid = projects[train], projects[valid]
        self._repos = [table.projects[row].repo for row in valid]
        if not len(train) or not (self._valid.sum(1) > min(CONTEXT_SIZES)).any():
            raise CorpusError(
                "the corpus is too small: evaluation needs projects in the split valid that use "
                f"{min(CONTEXT_SIZES) + 1} or more libraries, each of which is imported by "
                f"{recipe.relevant_reuse} or more projects in the split train"
            )
        with start_workers(1) as workers:
            files = tokens.files[in_train[table.homes]].astype(np.int32)
            self._together = pairs_by_row(files, workers).together[:, kept]

    def knows(self, context: Iterable[str]) -> bool:
        return all(name in self._places for name in context)

    def report(self, contexts: Sequence[list[str]], seed: int) -> Report:
        neighbours = [row for context in contexts for row in self._neighbours(context)]
        chance = np.random.default_rng(seed)
        cases = [c for n in CONTEXT_SIZES for c in draw_cases(self._valid, self._repos, n, chance)]
        vectors = {label: found[self._kept] for label, found in self._vectors.items()}
        shape = len(self._kept), Recipe().dimensions
        vectors["random vectors"] = chance.standard_normal(shape, np.float32)
        precision: list[Precision] = []
        recall = {}
        for label, own in vectors.items():
            index = ProjectIndex(self._train, own, seed)
            answers, recalls = zip(*(index.search(case.context) for case in cases), strict=True)
            recall[label] = float(np.mean(recalls))
            for count, predicted in zip(NEIGHBOURS, zip(*answers, strict=True), strict=True):
                precision += _precisions(label, count, cases, predicted)
        together, popularity = self._together[self._kept], self._train.sum(0)
        by_pairs = (highest(together[c.context].sum(0), c.context) for c in cases)
        precision += _precisions("co-occurrence", 0, cases, by_pairs)
        by_use = (highest(popularity, case.context) for case in cases)
        precision += _precisions("popularity", 0, cases, by_use)
        sizes = len(self._kept), self._train.shape[0], self._valid.shape[0]
        return Report(*sizes, neighbours, precision, recall)

    def _neighbours(self, context: list[str]) -> Iterator[NeighbourRow]:
        if not self.knows(context):
            raise TrainerError(f"the corpus and every pack must know {' and '.join(context)}")
        given, kept = ids(self._places[name] for name in context), self._kept
        scores = {
            label: 2 + unit(vectors[kept]) @ unit(vectors[given].sum(0))
            for label, vectors in self._vectors.items()
        }
        scores["co-occurrence"] = self._together[given].sum(0) * ~np.isin(kept, self._dominant)
        for label, own in scores.items():
            found = kept[highest(own, np.flatnonzero(np.isin(kept, given)))]
            yield NeighbourRow(
                context, label, [(self._names[n], int(self._ranks[n])) for n in found]
            )


def _vectors_of(model: Model, names: list[str]) -> Floats:
    """Return each library's vector, or zeros if the model lacks it."""
    vectors = np.pad(model.library_vectors(), ((0, 1), (0, 0)))
    return vectors[ids(-1 if (i := model.catalogue.id_of(name)) is None else i for name in names)]


def _distinct(projects: Any, wanted: Any) -> Ids:
    """The wanted rows, less the empty ones and the clones of earlier ones."""
    members = np.split(projects.sorted_indices().indices, projects.indptr[1:-1])
    firsts: dict[bytes, int] = {}
    for row in np.flatnonzero(wanted & (projects.sum(1) > 0)):
        firsts.setdefault(members[row].tobytes(), int(row))
    return ids(firsts.values())


def _precisions(
    model: str, neighbours: int, cases: list[SearchCase], predicted: Iterable[Ids]
) -> Iterator[Precision]:
    found: dict[int, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for case, libraries in zip(cases, predicted, strict=True):
        found[len(case.context)][case.repo].append(case.precision(libraries))
    for size, by_repo in found.items():
        yield Precision(model, neighbours, size, *mean_by_repository(list(by_repo.values())))
