"""Makes the rankers' training examples, from repositories that the encoder has not seen."""

import random
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.model.features import Features
from alongside.model.model_input import ModelInput
from alongside.model.name_features import candidates_for, name_features
from alongside.model.project_imports import ProjectImports
from alongside.model.ranker import FeatureValues, feature_matrix
from alongside.model.sparse import Ids
from alongside.source.imports import FileUsage, Import
from alongside_trainer.corpus.projects import contexts_of
from alongside_trainer.corpus.tables import Corpus
from alongside_trainer.corpus.weights import file_weights
from alongside_trainer.methods.encoder.examples import library_groups, spelled_in
from alongside_trainer.methods.encoder.ranker import Choice
from alongside_trainer.profiles import profile_of

_APPLICATIONS_SHARE = 0.5
"""The least share of the examples that is drawn from applications' files."""
# Shares of the examples: an empty file, and code that does not use the new library yet.
_NO_WORDS, _NO_OWN_WORDS = 0.25, 0.4


class Example(NamedTuple):
    """A list of candidates, with the names of the columns of its features."""

    names: tuple[str, ...]
    choice: Choice


def _example(values: FeatureValues, right: NDArray[np.bool_], kind: type[np.floating]) -> Example:
    names = tuple(values)
    return Example(names, Choice(feature_matrix(values, names, len(right)).astype(kind), right))


def ranker_examples(
    features: Features, unseen: Corpus, count: int, seed: int
) -> dict[str, list[Example]]:
    """Return about `count` lists of next imports, and as many of fixes for a missing name."""
    chance = random.Random(seed)
    weights = file_weights(unseen.files, unseen.applications, _APPLICATIONS_SHARE)
    rows = chance.choices(range(len(unseen.files)), weights.tolist(), k=count)
    language = features.catalogue.language
    project_imports_of = partial(ProjectImports, features.vocabulary)
    groups = library_groups(features.catalogue)
    imports: list[Example] = []
    names: list[Example] = []
    for _, whole in contexts_of(unseen, rows, language, project_imports_of):
        imports += _next_import(features, groups, whole, chance)
        names += _missing_name(features, whole, chance)
    return {"ranker": imports, "name_ranker": names}


def _next_import(
    features: Features, groups: Ids, whole: ModelInput, chance: random.Random
) -> Iterator[Example]:
    library_of = features.vocabulary.library_of
    libraries = features.vocabulary.libraries(whole.usage.imports)
    targets = [library for library in libraries if features.offered[library]]
    if not targets:
        return
    target = chance.choice(targets)
    wanted = [target]
    share = profile_of(features.catalogue.language.name).whole_hiding
    if share and chance.random() < share:
        group = chance.choice(sorted({*groups[targets].tolist()}))
        wanted = [library for library in libraries if groups[library] == group]
    gone = {*wanted}
    if chance.random() < 0.1:  # The file is young, and lacks more than one import.
        gone.update(library for library in libraries if chance.random() < 0.5)
    kept = tuple(i for i in whole.usage.imports if library_of(i) not in gone)
    words = whole.usage.words
    draw = chance.random()
    if draw < _NO_WORDS:
        words = frozenset()
    elif draw < _NO_WORDS + _NO_OWN_WORDS:
        words = words.difference(*(spelled_in(i) for i in whole.usage.imports if i not in kept))
    inputs = _vary(whole._replace(usage=FileUsage(kept, words)), chance, 0.6 if words else 0.25)
    shortlist = features.shortlist(features.encoded(inputs))
    right = np.isin(shortlist.libraries, wanted)
    if right.any():
        yield _example(shortlist.features, right, np.float16)


def _missing_name(
    features: Features, whole: ModelInput, chance: random.Random
) -> Iterator[Example]:
    language = features.catalogue.language
    by_module: dict[str, list[Import]] = {}
    for imported in whole.usage.imports:
        if language.bound_name(imported):
            by_module.setdefault(imported.module, []).append(imported)
    if not by_module:
        return
    missing = chance.choice(chance.choice(list(by_module.values())))
    name = language.bound_name(missing)
    kept = [i for i in whole.usage.imports if language.bound_name(i) != name]
    if chance.random() < 0.7:  # Pasted code comes with none of its library's imports.
        library_of = features.vocabulary.library_of
        kept = [i for i in kept if library_of(i) != library_of(missing)]
    inputs = whole._replace(usage=FileUsage(tuple(kept), whole.usage.words))
    encoded = features.encoded(_vary(inputs, chance, 0.7))
    if candidates := candidates_for(name, features, encoded):
        right = np.array([candidate.statement == missing for candidate in candidates])
        if not right.any():  # Another spelling from the same library serves as well.
            library = features.vocabulary.library_of(missing)
            right = np.array([library is not None and c.library == library for c in candidates])
        yield _example(name_features(name, candidates, features, encoded), right, np.float32)


def _vary(inputs: ModelInput, chance: random.Random, in_project: float) -> ModelInput:
    """Return the input with its suffix, its manifest or its project dropped at random.

    `in_project` is the chance that the project is kept.
    """
    if chance.random() < 0.5:
        inputs = inputs._replace(suffix="")
    if chance.random() < 0.55:
        inputs = inputs._replace(declared=frozenset())
    if chance.random() > in_project:
        inputs = inputs._replace(project_imports=None, declared=frozenset())
    return inputs
