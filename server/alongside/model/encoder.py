"""The context encoder in numpy: a context vector, and its score for each library."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alongside.model.network import Network
from alongside.model.pack import Pack
from alongside.model.sparse import Floats, Ids
from alongside.model.vectors import Vectors


class Query(NamedTuple):
    """A kind of context, and its three groups of rows in the vocabulary."""

    kind: int
    libraries: Sequence[int] = ()
    details: Sequence[int] = ()
    words: Sequence[int] = ()


class Encoder:
    """A library has one vector, whether it stands in the context or is being scored."""

    def __init__(self, pack: Pack) -> None:
        self._codes, self._scales = Vectors.read(pack, "encoder")
        self._kinds: Floats = pack.array("encoder/kinds")
        self._network = Network.read(pack, "encoder")
        self.bias: Floats = pack.array("encoder/library_bias").astype(np.float32)
        size = self.bias.shape[1]
        self.libraries = Vectors(self._codes[:size], self._scales[:size])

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
        scores: Floats = self.libraries.products(self.encode([query])[0]) + self.bias[query.kind]
        return scores

    def score_some(self, queries: Sequence[Query], libraries: Ids) -> Floats:
        """The logits of `libraries`, one row a query."""
        products = self.encode(queries) @ self._codes[libraries].astype(np.float32).T
        bias = self.bias[:, libraries][[query.kind for query in queries]]
        scores: Floats = products * self._scales[libraries] + bias
        return scores
