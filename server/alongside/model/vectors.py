"""A table of vectors, each kept as bytes and a scale."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.model.pack import Pack
from alongside.model.sparse import Floats

_BLOCK = 512
"""Vectors are converted to floats this many at a time, so that they fit the CPU's cache."""


class Vectors(NamedTuple):
    codes: NDArray[np.int8]
    scales: Floats

    @classmethod
    def of(cls, vectors: Floats) -> "Vectors":
        scales = np.maximum(np.abs(vectors).max(1) / 127, 1e-4).astype(np.float16)
        codes = np.round(vectors / scales[:, None]).clip(-127, 127)
        return cls(codes.astype(np.int8), scales.astype(np.float32))

    @classmethod
    def read(cls, pack: Pack, name: str) -> "Vectors":
        return cls(pack.array(f"{name}/codes"), pack.array(f"{name}/scales").astype(np.float32))

    def sections(self, name: str) -> dict[str, NDArray[Any]]:
        return {f"{name}/codes": self.codes, f"{name}/scales": self.scales.astype(np.float16)}

    def rows(self, rows: Any) -> Floats:
        vectors: Floats = self.codes[rows] * self.scales[rows, None]
        return vectors

    def products(self, vector: Floats) -> Floats:
        """Each row's inner product with `vector`."""
        starts = range(0, len(self.codes), _BLOCK)
        blocks = (self.codes[start : start + _BLOCK].astype(np.float32) for start in starts)
        products: Floats = np.concatenate([block @ vector for block in blocks]) * self.scales
        return products


def unit(vectors: Floats) -> Floats:
    """Return the vectors scaled to length one. A zero vector stays zero."""
    units: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return units
