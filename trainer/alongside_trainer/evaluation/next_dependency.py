"""Hide one package of each dependency set, and see where completion in a manifest ranks it."""

import random
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from alongside.model.model import Model
from alongside.model.model_input import ModelInput
from alongside.model.sparse import Floats
from alongside.source.imports import FileUsage
from alongside_trainer.corpus.tables import Corpus, CorpusError, DependencySet
from alongside_trainer.evaluation.next_import import Figure, mean_by_repository
from alongside_trainer.methods.ease import fit_ease, incidence

_WEIGHT_OF_A_SET = 3
"""Weight of each set against EASE's L2 penalty. It was chosen on a part of Ruby's `train`."""


def evaluate_sets(model: Model, corpus: Corpus, seed: int) -> list[Figure]:
    """Mean reciprocal ranks on the `valid` sets, beside baselines that learn from `train`.

    The model never offers a dead package, and the baselines may. So all are also compared on the
    cases whose package is fit to advise, where they rank only such packages.
    """
    catalogue = model.catalogue

    def sets_of(split: str) -> list[tuple[DependencySet, list[str]]]:
        own = (found for found in corpus.sets if found.split == split and found.kind == "deps")
        normalise = catalogue.language.normalise_package
        listed = ((s, sorted(set(map(normalise, (*s.libs, *s.dev))))) for s in own)
        return [(found, packages) for found, packages in listed if len(packages) > 1]

    train, valid = [packages for _, packages in sets_of("train")], sets_of("valid")
    if not train or not valid:
        raise CorpusError("the corpus needs dependency sets in the splits train and valid")
    names = sorted({name for packages in train for name in packages}.union(catalogue.provided))
    places = {name: place for place, name in enumerate(names)}
    rows = incidence([[places[name] for name in packages] for packages in train], len(names))
    popularity = rows.sum(0).astype(np.float32)
    ease = fit_ease(rows, np.full(len(train), _WEIGHT_OF_A_SET, float))
    libraries = np.array([next(iter(catalogue.for_package(name)), -1) for name in names])
    is_advisable = (libraries >= 0) & catalogue.advisable[libraries]

    def rankings(shown: list[str], present: list[int]) -> Iterator[tuple[str, Floats]]:
        yield "popularity", popularity
        yield "EASE", ease.scores(present, popularity * np.float32(1e-9))
        served = model.next_dependencies(ModelInput(FileUsage(), declared=frozenset(shown)))
        yield "Alongside", np.where(is_advisable, served[libraries], -np.inf)

    ranks: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    chance = random.Random(seed)
    for found, packages in valid:
        hidden = chance.choice(packages)
        shown = [name for name in packages if name != hidden]
        present = [places[name] for name in shown if name in places]
        place = places.get(hidden)
        settings = {"any package": np.ones(len(names), bool)}
        if place is not None and is_advisable[place]:
            settings["packages fit to advise"] = is_advisable.copy()
        for name, scores in rankings(shown, present):
            score = -np.inf if place is None else scores[place]
            for setting, allowed in settings.items():
                allowed[present] = False
                rank = np.count_nonzero(allowed & (scores >= score))
                ranks[setting, name][found.repo].append(1 / rank if score > -np.inf else 0)
    return [
        Figure("next dependency", name, setting, *mean_by_repository(list(values.values())))
        for (setting, name), values in sorted(ranks.items(), key=lambda item: item[0][0])
    ]
