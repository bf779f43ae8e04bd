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
from alongside.model.sparse import Floats, Ids, Rows, ids, largest
from alongside.model.vocabulary import RECENT_SET

_POPULARITY_DISCOUNT = 0.25
"""How far discoveries lean from probability (0) to pure lift (1), which favours the obscure."""
_FEW_PROJECTS, _FEW_SHARE = 15, 0.002
_COUNTED_WEIGHT, _LEAST_COUNTED = 1.5, 0.01
_PUBLIC_SHARE, _TEAM_SHARE = 0.15, 0.5
"""What a share of projects counts beside the links, which rare and private libraries lack."""
_PRIVATE_POPULARITY = 0.05
"""Of the commonest library's. A team has few projects, but its libraries are not obscure to it."""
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
        offered = self.input_encoder.offered & ~self.input_encoder.catalogue.private
        offered[self.input_encoder.private_beside(encoded)] = True
        has_file = encoded.query.libraries or encoded.query.words
        if not project and not has_file:
            return among(self.next_imports(encoded), offered, had)
        scores = among(self.in_project(project), offered, had)
        # Each view has its whims, mostly those of one large repository, so all must agree.
        in_file = self.next_imports(encoded) if has_file else scores
        counted = _COUNTED_WEIGHT * np.log(self._counted(project) + _LEAST_COUNTED)
        blend = 0.4 * scores + 0.25 * in_file + counted + self._lift
        return np.asarray(blend, np.float32)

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

    @cached_property
    def _project_links(self) -> Rows:
        return Rows.read(self._pack, "project_links")

    def _counted(self, project: list[int]) -> Floats:
        """For each library, its links from these, and its largest share of the projects of one."""
        given, size = ids(project), len(self.input_encoder.catalogue)
        places, others, together = self.input_encoder.pairs.gather(given)
        shares = together / (self.input_encoder.projects[given][places] + 10)
        linked = np.bincount(*self._project_links.gather(given)[1:], minlength=size)
        counted = np.maximum(linked, 0) + _PUBLIC_SHARE * largest(others, shares, size)
        if self.input_encoder.team_pairs is not None:
            _, private, counts = self.input_encoder.team_pairs.gather(given)
            counted += _TEAM_SHARE * largest(private, counts[:, 0] / (counts[:, 1] + 2), size)
        return np.asarray(counted, np.float32)

    @cached_property
    def _lift(self) -> Floats:
        """What turns probability into lift. Rarity is no merit below a few dozen projects."""
        projects = self.input_encoder.projects.copy()
        projects[self._private] = _PRIVATE_POPULARITY * projects.max()
        few = max(_FEW_PROJECTS, _FEW_SHARE * projects.max())
        obscurity = np.minimum(0, np.log((projects + 1) / few))
        lift: Floats = 0.3 * obscurity - _POPULARITY_DISCOUNT * log_softmax(np.log(projects + few))
        return lift
