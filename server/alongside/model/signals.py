"""The shortlist of libraries for a context, and the signals by which the ranker orders it.

A pack's ranker is trained on exactly these signals, in this order: changing them changes the
pack format.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.model.catalogue import Catalogue
from alongside.model.context import Context
from alongside.model.encoder import Encoder, Query
from alongside.model.habits import Habits, words_of
from alongside.model.network import log_softmax, stack_signals
from alongside.model.pack import Pack
from alongside.model.sparse import Floats, Ids, Rows, ids
from alongside.model.vocabulary import FILE, RECENT_SET, Vocabulary

_FROM_ENCODER = 100
_FROM_WORDS = 25
_FROM_PROJECT = 150
_NEAREST_FILES = 40
_LARGEST_PROJECT = 300
"""The corpus has no larger projects, so the ranker is never shown a larger count."""


class Scene(NamedTuple):
    """A context in the model's terms. `uses` counts the project's other files, by library."""

    context: Context
    habits: Habits
    query: Query
    uses: Ids
    declared: Ids
    in_project: Ids
    """The project's most used third-party libraries, then those that it declares."""


class Shortlist(NamedTuple):
    """`scores` are the encoder's log-probabilities for the whole catalogue."""

    libraries: Ids
    signals: Floats
    scores: Floats


def best(scores: NDArray[Any], count: int, above: float) -> Ids:
    """The places of the `count` best scores that are above a floor, in no order."""
    places = np.flatnonzero(scores > above)
    if len(places) > count:
        places = places[np.argpartition(scores[places], -count)[-count:]]
    return places


class Scenes:
    """What a pack holds whatever its method: the catalogue, and counts over recent projects."""

    def __init__(self, pack: Pack) -> None:
        self.catalogue = Catalogue(pack.header["language"], lambda s: pack.json(f"catalogue/{s}"))
        self.lists = lists = {name: s.splitlines() for name, s in pack.json("vocabulary").items()}
        self.vocabulary = Vocabulary(self.catalogue, lists["details"], lists["words"])
        self.offered = self.catalogue.advisable & self.catalogue.importable
        self.pairs = Rows.read(pack, "pairs")
        self.projects = pack.array("projects").astype(np.float32)
        self._no_habits = Habits(self.vocabulary, {})

    def scene(self, context: Context) -> Scene:
        imports, words = context.usage
        details = sorted(self.vocabulary.detail_rows(imports))
        suffix = self.vocabulary.details.get(context.suffix)
        query = Query(
            FILE,
            self.vocabulary.libraries(imports),
            details if suffix is None else [*details, suffix],
            self.vocabulary.word_rows(words),
        )
        habits = context.habits or self._no_habits
        uses = habits.uses(context.file)
        provided = map(self.catalogue.for_package, context.declared)
        declared = np.unique(ids(library for libraries in provided for library in libraries))
        used = best(uses * ~self.catalogue.standard, _FROM_PROJECT, 0)
        return Scene(context, habits, query, uses, declared, np.union1d(used, declared))


class Signals(Scenes):
    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.encoder = Encoder(pack)
        self._terms = {term: row for row, term in enumerate(self.lists["terms"])}
        self._names = Rows.read(pack, "names")
        self._bindings = Rows.read(pack, "bindings")
        self._links = Rows.read(pack, "links")
        self._families = pack.array("families")
        self._traits = pack.array("traits")

    def shortlist(self, scene: Scene) -> Shortlist:
        """The likeliest libraries that the file lacks."""
        size = len(self.catalogue)
        present = ids(scene.query.libraries)
        allowed = self.offered.copy()
        allowed[present] = False
        logits = self.encoder.score_all(scene.query)
        logits -= logits.max()
        logits -= np.log(np.exp(logits) @ allowed + 1e-20)
        scores = np.where(allowed, logits, np.float32(-np.inf))

        # A word that one of the file's imports accounts for is weak evidence for another.
        imports, words = scene.context.usage
        unexplained = words.difference(*map(words_of, imports))
        mentions = [
            np.bincount(*table.gather(terms)[1:], minlength=size)
            for terms in (self._term_rows(unexplained), self._term_rows(words))
            for table in (self._names, self._bindings)
        ]
        mentioned = np.where(mentions[0] + mentions[1] > 0.3, scores, -np.inf)
        chosen = np.zeros(size, bool)
        chosen[best(scores, _FROM_ENCODER, -np.inf)] = True
        chosen[best(mentioned + 6 * mentions[0] + 2 * mentions[1], _FROM_WORDS, -np.inf)] = True
        chosen[scene.in_project] = True
        libraries = np.flatnonzero(chosen & allowed)
        signals = [
            logits[libraries],
            *self._other_views(scene, libraries),
            *(np.sqrt(mention[libraries]) for mention in mentions),
            *self._company(scene, present, libraries),
            *self._project(scene, unexplained, libraries),
            *self._traits[libraries].T,
            np.log1p(len(present)),
            np.log1p(np.count_nonzero(~self.catalogue.standard[present])),
            np.log1p(len(words)),
        ]
        return Shortlist(libraries, stack_signals(signals, len(libraries)), scores)

    def _term_rows(self, words: frozenset[str]) -> Ids:
        return ids(sorted(self._terms[word] for word in words if word in self._terms))

    def _other_views(self, scene: Scene, libraries: Ids) -> Floats:
        """What the encoder makes of parts of the context, and of the project as a whole."""
        third_party = [i for i in scene.query.libraries if not self.catalogue.standard[i]]
        queries = [
            scene.query,
            scene.query._replace(words=()),
            Query(FILE, words=scene.query.words),
            Query(FILE),
            Query(RECENT_SET, third_party),
            Query(RECENT_SET, sorted({*third_party, *scene.in_project.tolist()})),
        ]
        scores = self.encoder.score_some(queries, libraries)
        return log_softmax(scores) if len(libraries) else scores

    def _company(self, scene: Scene, present: Ids, libraries: Ids) -> list[Any]:
        """How the corpus links each candidate to what the file imports."""
        size = len(self.catalogue)
        links = np.bincount(*self._links.gather(present)[1:], minlength=size)[libraries]
        places, others, together = self.pairs.gather(present)
        shares = together / (self.projects[present][places] + 3)
        third_party = present[~self.catalogue.standard[present]]
        kin = (
            np.bincount(self._families[group], minlength=size)[self._families[libraries]]
            for group in (third_party, scene.in_project)
        )
        return [
            np.cbrt(links),
            np.sqrt(_largest(others, shares, size)[libraries]),
            np.sqrt(np.bincount(others, shares, size)[libraries]),
            *map(np.log1p, kin),
        ]

    def _project(self, scene: Scene, unexplained: frozenset[str], libraries: Ids) -> list[Any]:
        """Whether the project has each candidate, and in files like this one."""
        context, habits, size = scene.context, scene.habits, len(libraries)
        others = habits.others(context.file)
        scale = min(1, _LARGEST_PROJECT / max(others, 1))
        uses = scene.uses[libraries]
        slots = np.full(len(self.catalogue), size)  # The last slot takes all that are not listed.
        slots[libraries] = np.arange(size)
        signals = [
            uses > 0,
            np.log1p(uses * scale),
            np.sqrt(uses / max(others, 1)),
            np.log1p(others * scale),
            np.log1p(np.count_nonzero(uses)),
            np.mean(scene.uses[ids(scene.query.libraries)] > 0) if scene.query.libraries else 0.5,
            np.isin(libraries, scene.declared),
            np.log1p(len(scene.declared)),
        ]
        for likeness in habits.neighbours(context.usage, context.file):
            files = best(likeness, _NEAREST_FILES, 0)
            places, found, _ = habits.libraries.gather(files)
            alike, top = likeness[files], likeness.max(initial=1e-6)
            weights = (alike / top) ** 4
            votes = np.bincount(slots[found], weights[places], size + 1)[:size]
            nearest = _largest(slots[found], alike[places], size + 1)[:size]
            signals += np.sqrt(votes / (weights.sum() + 1e-6)), nearest / top, np.log1p(nearest)
        found, held, share, counts = habits.mentions(unexplained, context.file)
        whole = share == 1
        signals += (
            np.log1p(_largest(slots[found], values, size + 1)[:size])
            for values in (share, held * whole, counts * scale * whole)
        )
        signals.append(np.log1p(np.bincount(slots[found], whole, size + 1)[:size]))
        return signals


def _largest(places: Ids, values: NDArray[Any], size: int) -> NDArray[Any]:
    largest = np.zeros(size, values.dtype)
    np.maximum.at(largest, places, values)
    return largest
