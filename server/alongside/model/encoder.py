"""The context encoder in numpy: a context vector, and its score for each library."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alongside.model.network import Network
from alongside.model.pack import Pack
from alongside.model.sparse import Floats, Ids

_BLOCK = 512
"""Vectors are widened to floats a cacheful at a time, which is as quick as keeping them so."""


class Query(NamedTuple):
    """A kind of context, and its three groups of rows in the vocabulary."""

    kind: int
    libraries: Sequence[int] = ()
    details: Sequence[int] = ()
    words: Sequence[int] = ()


class Encoder:
    """A library has one vector, whether it stands in the context or is being scored."""

    def __init__(self, pack: Pack) -> None:
        self._codes = pack.array("encoder/codes")
        self._scales: Floats = pack.array("encoder/scales").astype(np.float32)
        self._kinds: Floats = pack.array("encoder/kinds")
        self._network = Network.read(pack, "encoder")
        self.bias: Floats = pack.array("encoder/library_bias").astype(np.float32)
        self._libraries = self._codes[: self.bias.shape[1]]

    def library_vectors(self) -> Floats:
        vectors: Floats = self._libraries * self._scales[: len(self._libraries), None]
        return vectors

    def encode(self, queries: Sequence[Query]) -> Floats:
        sums = np.zeros((len(queries), 3, self._codes.shape[1]), np.float32)
        for groups, (kind, *rows) in zip(sums, queries, strict=True):
            groups[0] = self._kinds[kind]
            for total, group in zip(groups, rows, strict=True):
                if group:
                    taken = np.array(group)
                    total += self._scales[taken] @ self._codes[taken] / len(group) ** 0.5
        return self._network(sums.reshape(len(queries), -1))

    def score_all(self, query: Query) -> Floats:
        """Each library's logit."""
        context = self.encode([query])[0]
        starts = range(0, len(self._libraries), _BLOCK)
        blocks = (self._libraries[start : start + _BLOCK].astype(np.float32) for start in starts)
        products = np.concatenate([block @ context for block in blocks])
        scores: Floats = products * self._scales[: len(products)] + self.bias[query.kind]
        return scores

    def score_some(self, queries: Sequence[Query], libraries: Ids) -> Floats:
        """The logits of `libraries`, one row a query."""
        products = self.encode(queries) @ self._libraries[libraries].astype(np.float32).T
        bias = self.bias[:, libraries][[query.kind for query in queries]]
        scores: Floats = products * self._scales[libraries] + bias
        return scores
