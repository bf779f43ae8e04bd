"""A small ReLU network, evaluated in numpy."""

from typing import Any, NamedTuple

import numpy as np

from alongside.model.pack import Pack
from alongside.model.sparse import Floats


class Network(NamedTuple):
    """`x @ skip + relu(x @ inner + inner_bias) @ outer + bias`."""

    skip: Floats
    inner: Floats
    inner_bias: Floats
    outer: Floats
    bias: Floats

    @classmethod
    def read(cls, pack: Pack, name: str) -> "Network":
        return cls._make(pack.array(f"{name}/{part}").astype(np.float32) for part in cls._fields)

    def sections(self, name: str) -> dict[str, Any]:
        parts = zip(self._fields, self, strict=True)
        return {f"{name}/{part}": array.astype(np.float16) for part, array in parts}

    def __call__(self, inputs: Floats) -> Floats:
        hidden = np.maximum(inputs @ self.inner + self.inner_bias, 0)
        outputs: Floats = inputs @ self.skip + hidden @ self.outer + self.bias
        return outputs


def log_softmax(scores: Floats) -> Floats:
    """Normalise the last axis, which must hold a finite score."""
    shifted = scores - scores.max(-1, keepdims=True)
    normalised: Floats = shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
    return normalised
