"""Hide a less known library from a whole project, and see whether `suggest` brings it up."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from alongside.advice.companions import companions
from alongside.advice.context import Context
from alongside.advice.explain import explain_library
from alongside.model.method import among
from alongside.model.model import Model
from alongside.model.model_input import ModelInput
from alongside.model.sparse import best
from alongside.model.vocabulary import Vocabulary
from alongside.source.imports import FileUsage
from alongside_trainer.corpus.projects import contexts_of
from alongside_trainer.corpus.tables import Corpus
from alongside_trainer.evaluation.next_import import Figure, mean_by_repository
from alongside_trainer.methods.ease import fit_ease, incidence
from alongside_trainer.methods.encoder.examples import library_sets, spelled_in, weights_by_age

_SHOWN = 10
_WELL_KNOWN = 50
_CASES_A_REPOSITORY = 20
_LEAST_LEFT = 2


class DiscoveryCase(NamedTuple):
    """`present` holds the third-party libraries that are left in `inputs`.

    `file` is one that imported the hidden library, without that import and its names.
    """

    repo: str
    hidden: int
    present: list[int]
    inputs: ModelInput
    file: FileUsage


def evaluate_discoveries(model: Model, train: Corpus, test: Corpus, seed: int) -> list[Figure]:
    """Recall@10, beside EASE on the same dependency sets and among the same libraries."""
    catalogue = model.catalogue
    vocabulary = Vocabulary(catalogue, (), ())
    sets = library_sets(train, vocabulary)
    rows = incidence([found.libraries for found in sets], len(catalogue))
    weights = weights_by_age(sets)
    ease = fit_ease(rows, weights)
    offered = catalogue.advisable & catalogue.importable
    less_known = offered.copy()
    less_known[best(weights @ rows, _WELL_KNOWN, 0)] = False

    base = np.full(len(catalogue), -np.inf, np.float32)
    base[ease.items] = 0

    def by_ease(given: list[int], case: DiscoveryCase) -> list[int]:
        return [
            *map(int, best(among(ease.scores(given, base), offered, case.present), _SHOWN, -np.inf))
        ]

    hits: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for case in cases_of(model, test, {*np.flatnonzero(less_known).tolist()}, seed):
        project = Context(catalogue.language, model, case.inputs)
        file = project._replace(inputs=case.inputs._replace(usage=case.file))
        in_file = sorted(file.rankings.in_file)
        shown: dict[tuple[str, str], Iterable[int | None]] = {
            ("EASE", "project"): by_ease(case.present, case),
            ("Alongside", "project"): companions(project, _SHOWN),
            ("EASE", "file"): by_ease(in_file or case.present, case),
            ("Alongside", "file"): companions(file, _SHOWN),
        }
        for hovered in in_file[-1:]:  # The file's rarest library.
            beside = explain_library(file, hovered, None, _SHOWN).companions
            shown["EASE", "hover"] = by_ease([hovered], case)
            shown["Alongside", "hover"] = [catalogue.id_of(each.library) for each in beside]
        for key, libraries in shown.items():
            hits[key][case.repo].append(case.hidden in libraries)
    return [
        Figure("discovery", name, setting, *mean_by_repository([*found.values()]))
        for (name, setting), found in hits.items()
    ]


def cases_of(model: Model, corpus: Corpus, wanted: set[int], seed: int) -> Iterator[DiscoveryCase]:
    """A few for each repository, so that no monorepo decides the figure."""
    catalogue, chance = model.catalogue, random.Random(seed)
    vocabulary = Vocabulary(catalogue, (), ())
    projects: dict[tuple[str, str], list[int]] = defaultdict(list)
    for row, file in enumerate(corpus.files):
        projects[file.repo, file.project].append(row)
    firsts = [rows[0] for rows in projects.values()]
    contexts = dict(contexts_of(corpus, firsts, catalogue.language, model.project_imports))

    def given_away_by(hidden: int) -> set[int]:
        """Return the library and its package's other modules."""
        return {hidden}.union(*map(catalogue.for_package, catalogue.library(hidden).providers))

    choices: dict[str, list[tuple[list[int], set[int], int]]] = defaultdict(list)
    for (repo, _), rows in projects.items():
        imported = {
            i for row in rows for i in vocabulary.libraries(corpus.files[row].usage.imports)
        }
        declared = {i for p in contexts[rows[0]].declared for i in catalogue.for_package(p)}
        used = {library for library in imported | declared if not catalogue.standard[library]}
        for hidden in sorted(imported & wanted):
            if len(used - given_away_by(hidden)) >= _LEAST_LEFT:
                choices[repo].append((rows, used, hidden))

    for repo, own in choices.items():
        for rows, used, hidden in chance.sample(own, min(len(own), _CASES_A_REPOSITORY)):
            gone = given_away_by(hidden)
            files = {
                str(row): FileUsage(
                    tuple(
                        imported
                        for imported in corpus.files[row].usage.imports
                        if vocabulary.library_of(imported) not in gone
                    )
                )
                for row in rows
            }
            left = contexts[rows[0]].declared.difference(catalogue.library(hidden).providers)
            inputs = ModelInput(FileUsage(), model.project_imports(files), "", left)
            row = next(r for r in rows if corpus.files[r].usage.imports != files[str(r)].imports)
            (imports, words), kept = corpus.files[row].usage, files[str(row)].imports
            words = words.difference(*(spelled_in(i) for i in imports if i not in kept))
            yield DiscoveryCase(repo, hidden, sorted(used - gone), inputs, FileUsage(kept, words))
