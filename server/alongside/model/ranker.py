"""A network that scores a list of candidates from their named features."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from alongside.model.network import Network
from alongside.model.pack import Pack, PackError
from alongside.model.sparse import Floats

FeatureValues = Mapping[str, Any]
"""By a feature's name, its value for each candidate, or one value for them all."""

_FIRST_RELEASE = Path(__file__).with_name("first_release_features.json")
"""The features of packs that do not list their own."""


class Ranker(NamedTuple):
    features: list[str]
    network: Network

    @classmethod
    def read(cls, pack: Pack, name: str) -> Self:
        listed = pack.header.get("features") or json.loads(_FIRST_RELEASE.read_bytes())
        return cls(listed[name], Network.read(pack, name))

    def logits(self, values: FeatureValues, count: int) -> Floats:
        """Return the logit of each of `count` candidates."""
        if unknown := sorted(set(self.features) - values.keys()):
            raise PackError(f"the pack needs the unknown feature {unknown[0]}: upgrade Alongside")
        return self.network(feature_matrix(values, self.features, count))[:, 0]


def feature_matrix(values: FeatureValues, names: Sequence[str], count: int) -> Floats:
    """Return a row for each candidate, and a column for each of `names`."""
    table = np.empty((len(names), count), np.float32)
    for row, name in enumerate(names):
        table[row] = values[name]
    return table.T
