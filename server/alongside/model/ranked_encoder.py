"""The default method: the encoder scores every library, and rankers order the best few."""

from functools import cached_property

import numpy as np

from alongside.model.encoded_input import EncodedInput
from alongside.model.encoder import Query
from alongside.model.features import Features
from alongside.model.method import among
from alongside.model.name_features import NameCandidate, name_features
from alongside.model.network import log_softmax
from alongside.model.pack import Pack
from alongside.model.ranker import Ranker
from alongside.model.sparse import Floats, Ids
from alongside.model.vocabulary import RECENT_SET

_OUT_OF_PLACE = 2
"""What a private library's log-probability loses where none of its companions is in use."""


class RankedEncoder:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self.input_encoder = Features(pack)
        self._private = np.flatnonzero(self.input_encoder.catalogue.private)

    def next_imports(self, encoded: EncodedInput) -> Floats:
        libraries, features, scores = self.input_encoder.shortlist(encoded)
        # The ranker takes a private library's small counts for obscurity, so where the team's
        # imports speak for one, the ranker may only add to the encoder's score.
        private = self.input_encoder.private_beside(encoded)
        floor = scores[private]
        if len(libraries):
            ranked = log_softmax(self._ranker.logits(features, len(libraries)))
            # The rest keep the encoder's order, on the scale of the ranker's usual verdict.
            scores += np.sort(ranked - scores[libraries])[len(ranked) // 2]
            scores[libraries] = ranked
        welcome = np.maximum(scores[private], floor)
        scores[self._private] -= _OUT_OF_PLACE
        scores[private] = welcome
        return scores

    def in_project(self, project: list[int]) -> Floats:
        return self.input_encoder.encoder.score_all(Query(RECENT_SET, project))

    def discoveries(self, encoded: EncodedInput, project: list[int], had: list[int]) -> Floats:
        catalogue = self.input_encoder.catalogue
        allowed = catalogue.advisable & ~catalogue.private
        allowed[self.input_encoder.private_beside(encoded)] = True
        logits = self.in_project(project) if project else self.next_imports(encoded)
        return among(logits, allowed, had)

    def name_logits(
        self, name: str, candidates: list[NameCandidate], encoded: EncodedInput
    ) -> Floats:
        if not self._pack.has("name_ranker"):  # No import in its corpus named what it gives.
            return np.log1p([c.repositories + c.files for c in candidates], dtype=np.float32)
        features = name_features(name, candidates, self.input_encoder, encoded)
        return self._name_ranker.logits(features, len(candidates))

    def library_vectors(self, libraries: Ids) -> Floats:
        return self.input_encoder.encoder.libraries.rows(libraries)

    @cached_property
    def _ranker(self) -> Ranker:
        return Ranker.read(self._pack, "ranker")

    @cached_property
    def _name_ranker(self) -> Ranker:
        return Ranker.read(self._pack, "name_ranker")
