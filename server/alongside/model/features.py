"""The shortlist of libraries for a context, and the signals by which the ranker orders it.

A pack's ranker is trained on exactly these signals, in this order: changing them changes the
pack format.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.model.encoded_input import EncodedInput, InputEncoder
from alongside.model.encoder import Encoder, Query
from alongside.model.network import log_softmax, stack_signals
from alongside.model.pack import Pack
from alongside.model.project_features import project_signals
from alongside.model.project_imports import words_of
from alongside.model.sparse import Floats, Ids, Rows, best, ids, largest
from alongside.model.texts import numbers_of
from alongside.model.vocabulary import FILE, RECENT_SET

_FROM_ENCODER = 100
_FROM_WORDS = 25


class Shortlist(NamedTuple):
    """`scores` are the encoder's log-probabilities for the whole catalogue."""

    libraries: Ids
    features: Floats
    scores: Floats


class Features(InputEncoder):
    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.encoder = Encoder(pack)
        self._names = Rows.read(pack, "names")
        self._bindings = Rows.read(pack, "bindings")
        self._links = Rows.read(pack, "links")
        self._hints = Rows.read(pack, "hints")
        self._families = pack.array("families")
        self._traits = pack.array("traits")

    def shortlist(self, encoded: EncodedInput) -> Shortlist:
        """The likeliest libraries that the file lacks."""
        size = len(self.catalogue)
        present = ids(encoded.query.libraries)
        allowed = self.offered.copy()
        allowed[present] = False
        logits = self.encoder.score_all(encoded.query)
        logits -= logits.max()
        logits -= np.log(np.exp(logits) @ allowed + 1e-20)
        scores = np.where(allowed, logits, np.float32(-np.inf))

        # A word that one of the file's imports accounts for is weak evidence for another.
        imports, words = encoded.inputs.usage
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
        chosen[encoded.in_project] = True
        libraries = np.flatnonzero(chosen & allowed)
        features = [
            logits[libraries],
            *self._other_views(encoded, libraries),
            *(np.sqrt(mention[libraries]) for mention in mentions),
            *self._hinted(encoded, libraries),
            *self._company(encoded, present, libraries),
            *project_signals(encoded, unexplained, libraries),
            *self._traits[libraries].T,
            np.log1p(len(present)),
            np.log1p(np.count_nonzero(~self.catalogue.standard[present])),
            np.log1p(len(words)),
        ]
        return Shortlist(libraries, stack_signals(features, len(libraries)), scores)

    def _term_rows(self, words: frozenset[str]) -> Ids:
        return ids(numbers_of(self.terms, words))

    def _other_views(self, encoded: EncodedInput, libraries: Ids) -> Floats:
        """What the encoder makes of parts of the context, and of the project as a whole."""
        in_file = [i for i in encoded.query.libraries if not self.catalogue.standard[i]]
        queries = [
            encoded.query,
            encoded.query._replace(words=()),
            Query(FILE, words=encoded.query.words),
            Query(FILE),
            Query(RECENT_SET, in_file),
            Query(RECENT_SET, self.third_party(encoded)),
        ]
        scores = self.encoder.score_some(queries, libraries)
        return log_softmax(scores) if len(libraries) else scores

    def _hinted(self, encoded: EncodedInput, libraries: Ids) -> Iterator[NDArray[Any]]:
        """How often the file's libraries, details and words have gone with each candidate."""
        for rows in encoded.query[1:]:
            _, found, shares = self._hints.gather(ids(rows))
            shares = shares.astype(np.float32)
            yield largest(found, shares, len(self.catalogue))[libraries]
            yield np.log1p(np.bincount(found, shares, len(self.catalogue))[libraries])

    def _company(self, encoded: EncodedInput, present: Ids, libraries: Ids) -> list[Any]:
        """How the corpus links each candidate to what the file imports."""
        size = len(self.catalogue)
        links = np.bincount(*self._links.gather(present)[1:], minlength=size)[libraries]
        places, others, together = self.pairs.gather(present)
        shares = together / (self.projects[present][places] + 3)
        third_party = present[~self.catalogue.standard[present]]
        kin = (
            np.bincount(self._families[group], minlength=size)[self._families[libraries]]
            for group in (third_party, encoded.in_project)
        )
        return [
            np.cbrt(links),
            np.sqrt(largest(others, shares, size)[libraries]),
            np.sqrt(np.bincount(others, shares, size)[libraries]),
            *map(np.log1p, kin),
        ]
