"""The shortlist of libraries for a file, and the features by which the ranker orders it."""

from typing import NamedTuple

import numpy as np

from alongside.model.encoded_input import EncodedInput, InputEncoder
from alongside.model.encoder import Encoder, Query
from alongside.model.network import log_softmax
from alongside.model.pack import Pack
from alongside.model.project_features import project_features
from alongside.model.project_imports import words_of
from alongside.model.ranker import FeatureValues
from alongside.model.sparse import Floats, Ids, Rows, best, ids, largest
from alongside.model.texts import numbers_of
from alongside.model.vocabulary import FILE, RECENT_SET

_FROM_ENCODER = 100
_FROM_WORDS = 25
# The columns of a pack's `traits`.
_TRAITS = "importers", "repositories", "projects", "downloads", "is_development", "name_words"


class Shortlist(NamedTuple):
    """`scores` are the encoder's log-probabilities for the whole catalogue."""

    libraries: Ids
    features: FeatureValues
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
        """Return the likeliest libraries that the file lacks."""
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
        features = {
            "encoder": logits[libraries],
            **self._partial_scores(encoded, libraries),
            "name_in_unexplained_words": np.sqrt(mentions[0][libraries]),
            "imported_names_in_unexplained_words": np.sqrt(mentions[1][libraries]),
            "name_in_words": np.sqrt(mentions[2][libraries]),
            "imported_names_in_words": np.sqrt(mentions[3][libraries]),
            **self._hint_features(encoded, libraries),
            **self._cooccurrence_features(encoded, present, libraries),
            **project_features(encoded, unexplained, libraries),
            **dict(zip(_TRAITS, self._traits[libraries].T, strict=True)),
            "file_libraries": np.log1p(len(present)),
            "file_third_party": np.log1p(np.count_nonzero(~self.catalogue.standard[present])),
            "file_words": np.log1p(len(words)),
        }
        return Shortlist(libraries, features, scores)

    def _term_rows(self, words: frozenset[str]) -> Ids:
        return ids(numbers_of(self.terms, words))

    def _partial_scores(self, encoded: EncodedInput, libraries: Ids) -> FeatureValues:
        """Return the encoder's scores for parts of the file, and for the project as a whole."""
        in_file = [i for i in encoded.query.libraries if not self.catalogue.standard[i]]
        queries = {
            "encoder_file": encoded.query,
            "encoder_imports": encoded.query._replace(words=()),
            "encoder_words": Query(FILE, words=encoded.query.words),
            "encoder_prior": Query(FILE),
            "encoder_file_as_project": Query(RECENT_SET, in_file),
            "encoder_project": Query(RECENT_SET, self.third_party(encoded)),
        }
        scores = self.encoder.score_some(list(queries.values()), libraries)
        return dict(zip(queries, log_softmax(scores) if len(libraries) else scores, strict=True))

    def _hint_features(self, encoded: EncodedInput, libraries: Ids) -> FeatureValues:
        """Return how often the file's libraries, details and words went with each candidate."""
        size, features = len(self.catalogue), {}
        for group, rows in zip(("libraries", "details", "words"), encoded.query[1:], strict=True):
            _, found, shares = self._hints.gather(ids(rows))
            shares = shares.astype(np.float32)
            features[f"hint_{group}_max"] = largest(found, shares, size)[libraries]
            features[f"hint_{group}_sum"] = np.log1p(np.bincount(found, shares, size)[libraries])
        return features

    def _cooccurrence_features(
        self, encoded: EncodedInput, present: Ids, libraries: Ids
    ) -> FeatureValues:
        """Return how the corpus links each candidate to what the file imports."""
        size = len(self.catalogue)
        links = np.bincount(*self._links.gather(present)[1:], minlength=size)[libraries]
        places, others, together = self.pairs.gather(present)
        shares = together / (self.projects[present][places] + 3)
        third_party = present[~self.catalogue.standard[present]]
        in_file, in_project = (
            np.bincount(self._families[group], minlength=size)[self._families[libraries]]
            for group in (third_party, encoded.in_project)
        )
        return {
            "ease": np.cbrt(links),
            "project_share_max": np.sqrt(largest(others, shares, size)[libraries]),
            "project_share_sum": np.sqrt(np.bincount(others, shares, size)[libraries]),
            "same_prefix_in_file": np.log1p(in_file),
            "same_prefix_in_project": np.log1p(in_project),
        }
