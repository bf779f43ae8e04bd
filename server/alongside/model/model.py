"""The questions that a model answers. Every ranking gives -inf to what must not be offered."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.languages.usage import Import, Usage
from alongside.model.context import Context
from alongside.model.encoder import Query
from alongside.model.habits import Habits
from alongside.model.names import candidates_for, name_signals
from alongside.model.network import Network, log_softmax
from alongside.model.pack import Pack
from alongside.model.signals import Scene, Signals
from alongside.model.sparse import Floats, ids
from alongside.model.vocabulary import RECENT_SET

_POPULARITY_DISCOUNT = 0.4
"""How far discoveries lean from probability (0) to pure lift (1), which favours the obscure."""


class Evidence(NamedTuple):
    """`together` of the `total` recent projects that use `given` use the other library too."""

    given: int
    together: int
    total: int


class NameFix(NamedTuple):
    """`library` is None for one that only the project knows."""

    statement: Import
    library: int | None
    probability: float


class Model:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._signals = Signals(pack)
        self.catalogue = self._signals.catalogue

    def habits(self, files: Mapping[str, Usage]) -> Habits:
        """Prepare a project's files for a `Context`. Keep the result while they stay the same."""
        return Habits(self._signals.vocabulary, files)

    def next_imports(self, context: Context) -> Floats:
        """For each library, the log-probability that the file is about to import it."""
        return self._next_imports(self._signals.scene(context))

    def next_dependencies(self, context: Context) -> Floats:
        """For each library, the log-probability that the project is about to declare it."""
        scene = self._signals.scene(context)
        scores = self._signals.encoder.score_all(self._as_project(scene))
        # What the project imports and does not declare is missing for certain.
        imported = scene.uses > 0
        imported[ids(scene.query.libraries)] = True
        scores[imported] = scores.max() + 1 + np.log1p(scene.uses[imported])
        return _among(scores, self.catalogue.advisable, scene.declared)

    def discoveries(self, context: Context) -> Floats:
        """For each library, how much this project in particular would gain from knowing of it."""
        scene = self._signals.scene(context)
        encoder = self._signals.encoder
        project = self._as_project(scene)
        had = [*project.libraries, *np.flatnonzero(scene.uses)]
        scores = _among(encoder.score_all(project), self._signals.offered, had)
        if scene.query.libraries or scene.query.words:
            in_file = _among(encoder.score_all(scene.query), self._signals.offered, had)
            scores = (scores + in_file) / 2
        elif not project.libraries:
            return scores
        return scores - _POPULARITY_DISCOUNT * self._popularity

    def evidence(self, library: int, given: Iterable[int]) -> Evidence | None:
        """The best-founded count that links `library` to one of those given."""
        sources = np.unique(ids(given))
        places, others, together = self._signals.pairs.gather(sources)
        found = [
            self._evidence(int(sources[place]), count)
            for place, count in zip(
                places[others == library], together[others == library], strict=True
            )
        ]
        return max(found, key=lambda e: e.together / (e.total + 20), default=None)

    def companions(self, library: int) -> list[tuple[int, Evidence]]:
        """What goes with a library, the most telling first."""
        pairs = self._signals.pairs
        span = pairs.span(library)
        return [
            (int(other), self._evidence(library, together))
            for other, together in zip(pairs.columns[span], pairs.values[span], strict=True)
            if self._signals.offered[other]
        ]

    def imports_for(self, name: str, context: Context) -> list[NameFix]:
        """The imports that could supply `name`. The chance that none is right is left over."""
        scene = self._signals.scene(context)
        candidates = candidates_for(name, self._signals, scene)
        if not candidates:
            return []
        logits = self._name_ranker(name_signals(name, candidates, self._signals, scene))[:, 0]
        chances = np.exp(log_softmax(np.append(logits, np.float32(0))))[:-1].tolist()
        fixes = (NameFix(*c[:2], chance) for c, chance in zip(candidates, chances, strict=True))
        return sorted(fixes, key=lambda fix: -fix.probability)

    def _next_imports(self, scene: Scene) -> Floats:
        libraries, signals, scores = self._signals.shortlist(scene)
        if len(libraries):
            ranked = log_softmax(self._ranker(signals)[:, 0])
            # The rest keep the encoder's order, on the scale of the ranker's usual verdict.
            scores += np.median(ranked - scores[libraries])
            scores[libraries] = ranked
        return scores

    def _as_project(self, scene: Scene) -> Query:
        used = {*scene.query.libraries, *scene.in_project.tolist()}
        return Query(RECENT_SET, sorted(i for i in used if not self.catalogue.standard[i]))

    def _evidence(self, given: int, together: int) -> Evidence:
        return Evidence(given, int(together), int(self._signals.projects[given]))

    @cached_property
    def _ranker(self) -> Network:
        return Network.read(self._pack, "ranker")

    @cached_property
    def _name_ranker(self) -> Network:
        return Network.read(self._pack, "name_ranker")

    @cached_property
    def _popularity(self) -> Floats:
        return log_softmax(np.log(self._signals.projects + 10))


def _among(logits: Floats, allowed: NDArray[np.bool_], had: Iterable[int]) -> Floats:
    """Log-probabilities over the allowed libraries, less those had already."""
    scores = np.where(allowed, logits, np.float32(-np.inf))
    scores[ids(had)] = -np.inf
    return log_softmax(scores) if scores.max() > -np.inf else scores
