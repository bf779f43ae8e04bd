"""The adoption benchmark: which of the suggestions did a real project take up within a year?"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from alongside.advice.context import Context
from alongside.advice.suggest import suggest
from alongside.model.adoption import AdoptionModel
from alongside.model.applications import Event
from alongside.model.model import Model
from alongside.model.model_input import ModelInput
from alongside.model.ranker import Ranker
from alongside.model.sparse import Floats, Ids, ids
from alongside.source.imports import FileUsage
from alongside_trainer.adoption.migrations import migration_rows
from alongside_trainer.adoption.ranker import Training, fit_adoption_ranker, fold_of
from alongside_trainer.catalogue.facts import read_table
from alongside_trainer.evaluation.next_import import Figure

_FOLDS, _SHOWN, _ASKED = 5, 10, 200
_COLUMNS = "language", "repo", "libs", "dev", "adopted", "adopted_dev"


class AdoptionCase(NamedTuple):
    repo: str
    declared: frozenset[str]
    adopted: frozenset[str]


def evaluate_adoption(trainings: Sequence[Training], table: Path, obvious: Path) -> list[Figure]:
    """Return precision@10 in five folds by owner, beside baselines that learn from the same rows.

    The packages in `obvious` are struck from every method's list.
    """
    rows, struck = read_table(table, _COLUMNS), read_table(obvious, ("language", "package"))
    hits: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for fold in range(_FOLDS):
        seen = [training.without_fold(fold, _FOLDS) for training in trainings]
        ranker = fit_adoption_ranker([example for each in seen for example in each.examples()])
        for training in seen:
            language = training.model.catalogue.language
            model, normalise = _FoldModel(training, ranker), language.normalise_package
            unwanted = {normalise(r["package"]) for r in struck if r["language"] == language.name}
            for case in _cases(rows, model):
                if fold_of(case.repo, _FOLDS) != fold:
                    continue
                for method, packages in _lists(model, case):
                    shown = (p for p in map(normalise, packages) if p not in unwanted)
                    found = len(case.adopted.intersection(islice(shown, _SHOWN)))
                    hits[method, language.name][case.repo].append(found / _SHOWN)
    return [_figure(*key, by_repository) for key, by_repository in sorted(hits.items())]


class _FoldModel(Model):
    """A pack's model with a fold's ranker, applications and migrations.

    The encoder has seen every owner, so it adds nothing here.
    """

    def __init__(self, training: Training, ranker: Ranker) -> None:
        super().__init__(training.pack)
        self.metadata.migrations = migration_rows(training.timelines, self.metadata)
        self.adoption = AdoptionModel(
            training.pack, self.metadata, training.entries, lambda: ranker
        )

    def lift(self, stack: Ids) -> Floats:
        return np.zeros(len(self.catalogue), np.float32)


def _cases(rows: list[dict[str, str]], model: Model) -> Iterator[AdoptionCase]:
    language = model.catalogue.language

    def packages(row: dict[str, str], *columns: str) -> frozenset[str]:
        return frozenset(language.normalise_package(p) for c in columns for p in row[c].split())

    for row in (row for row in rows if row["language"] == language.name):
        adopted = packages(row, "adopted", "adopted_dev")
        yield AdoptionCase(row["repo"], packages(row, "libs", "dev"), adopted)


def _lists(model: Model, case: AdoptionCase) -> Iterator[tuple[str, Iterator[str]]]:
    context = Context(
        model.catalogue.language, model, ModelInput(FileUsage(), declared=case.declared)
    )
    yield "Alongside", (row.package or "" for row in suggest(context, _ASKED))
    assert model.adoption
    applications = model.adoption.applications
    stack = np.unique(model.catalogue.mains[ids(context.rankings.in_use)])
    ranked = partial(_ranked, model, case)
    yield "EASE", ranked(applications.ease(stack))
    yield "the most adopted", ranked(applications.repositories[Event.ADOPTED])


def _ranked(model: Model, case: AdoptionCase, scores: Floats) -> Iterator[str]:
    libraries = map(model.catalogue.library, np.argsort(-scores, kind="stable").tolist())
    return (
        each.package
        for each in libraries
        if each.package and case.declared.isdisjoint(each.providers[:1])
    )


def _figure(method: str, language: str, by_repository: Mapping[str, list[float]]) -> Figure:
    means = np.array([np.mean(values) for values in by_repository.values()])
    error = means.std() / np.sqrt(len(means))
    cases = sum(map(len, by_repository.values()))
    return Figure("adoption", method, language, float(means.mean()), float(error), cases)
