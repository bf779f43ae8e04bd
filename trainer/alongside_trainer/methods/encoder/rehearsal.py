"""Poses a model the questions that an editor would, about repositories that it has not seen."""

import random
from collections.abc import Iterator
from functools import partial

import numpy as np

from alongside.languages.usage import Import, Usage
from alongside.model.context import Context
from alongside.model.habits import Habits
from alongside.model.names import candidates_for, name_signals
from alongside.model.signals import Signals
from alongside.model.sparse import Ids
from alongside_trainer.corpus.projects import contexts_of
from alongside_trainer.corpus.tables import Corpus
from alongside_trainer.corpus.weights import file_weights
from alongside_trainer.methods.encoder.examples import spelled_in, wholes_of
from alongside_trainer.methods.encoder.ranker import Choice
from alongside_trainer.profiles import profile_of


def rehearse(
    signals: Signals, unseen: Corpus, count: int, seed: int
) -> tuple[list[Choice], list[Choice]]:
    """About `count` lists of next imports, and as many of fixes for a missing name."""
    chance = random.Random(seed)
    rows = chance.choices(range(len(unseen.files)), file_weights(unseen.files).tolist(), k=count)
    language, habits_of = signals.catalogue.language, partial(Habits, signals.vocabulary)
    wholes = wholes_of(signals.catalogue)
    imports: list[Choice] = []
    names: list[Choice] = []
    for _, whole in contexts_of(unseen, rows, language, habits_of):
        imports += _next_import(signals, wholes, whole, chance)
        names += _missing_name(signals, whole, chance)
    return imports, names


def _next_import(
    signals: Signals, wholes: Ids, whole: Context, chance: random.Random
) -> Iterator[Choice]:
    library_of = signals.vocabulary.library_of
    libraries = signals.vocabulary.libraries(whole.usage.imports)
    targets = [library for library in libraries if signals.offered[library]]
    if not targets:
        return
    target = chance.choice(targets)
    wanted = [target]
    share = profile_of(signals.catalogue.language.name).whole_hiding
    if share and chance.random() < share:
        whole_one = chance.choice(sorted({*wholes[targets].tolist()}))
        wanted = [library for library in libraries if wholes[library] == whole_one]
    gone = {*wanted}
    if chance.random() < 0.1:  # The file is young, and lacks more than one import.
        gone.update(library for library in libraries if chance.random() < 0.5)
    kept = tuple(i for i in whole.usage.imports if library_of(i) not in gone)
    words = whole.usage.words
    luck = chance.random()
    if luck < 0.3:
        words = frozenset()
    elif luck < 0.45:
        words = words.difference(*(spelled_in(i) for i in whole.usage.imports if i not in kept))
    context = _vary(whole._replace(usage=Usage(kept, words)), chance, 0.6 if words else 0.25)
    shortlist = signals.shortlist(signals.scene(context))
    right = np.isin(shortlist.libraries, wanted)
    if right.any():
        yield Choice(shortlist.signals.astype(np.float16), right)


def _missing_name(signals: Signals, whole: Context, chance: random.Random) -> Iterator[Choice]:
    language = signals.catalogue.language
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
        library_of = signals.vocabulary.library_of
        kept = [i for i in kept if library_of(i) != library_of(missing)]
    context = whole._replace(usage=Usage(tuple(kept), whole.usage.words))
    scene = signals.scene(_vary(context, chance, 0.7))
    if candidates := candidates_for(name, signals, scene):
        right = np.array([candidate.statement == missing for candidate in candidates])
        if not right.any():  # Another spelling from the same library serves as well.
            library = signals.vocabulary.library_of(missing)
            right = np.array([library is not None and c.library == library for c in candidates])
        yield Choice(name_signals(name, candidates, signals, scene), right)


def _vary(context: Context, chance: random.Random, in_project: float) -> Context:
    """Files are also met alone, without a manifest, or without a name."""
    if chance.random() < 0.5:
        context = context._replace(suffix="")
    if chance.random() < 0.55:
        context = context._replace(declared=frozenset())
    if chance.random() > in_project:
        context = context._replace(habits=None, declared=frozenset())
    return context
