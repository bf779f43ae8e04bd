"""Trained token vectors: how they are stored, and what can be asked of them."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from alongside.model.pack import PackError, pack_bytes, read_pack
from alongside.model.vectors import unit
from alongside_trainer.errors import TrainerError
from alongside_trainer.methods.swivel.stems import StemVocabulary, split, stem

_METHOD = "id2vec"


class Neighbour(NamedTuple):
    """`score` is a cosine, and `files` how many files hold the token."""

    token: str
    score: float
    files: int


class Embedding:
    """Unit vectors, for tokens that go from common to rare."""

    def __init__(self, tokens: StemVocabulary, vectors: NDArray[np.floating]) -> None:
        self.tokens = tokens
        self.words, self.files, _ = tokens
        self.vectors = unit(vectors.astype(np.float32))
        self.rows = {stem(word): row for row, word in enumerate(self.words)}

    def nearest(self, identifier: str, count: int) -> list[Neighbour]:
        rows = self.rows_of(identifier)
        return self._best(self.direction(rows), rows, count)

    def analogy(self, first: str, second: str, third: str, count: int) -> list[Neighbour]:
        """Return the tokens that are to `third` as `second` is to `first`."""
        rows = [self.rows_of(identifier) for identifier in (first, second, third)]
        start, end, other = map(self.direction, rows)
        return self._best(unit(end - start + other), set[int]().union(*rows), count)

    def rows_of(self, identifier: str) -> list[int]:
        parts = split(identifier)
        if not parts:
            raise TrainerError(
                f"{identifier!r} has no token: one has 3 to 17 letters, and is not a keyword"
            )
        for token, word in parts:
            if token not in self.rows:
                alike = process.extract(word, self.words, scorer=OSA.distance, score_cutoff=2)
                hint = f" (it has {', '.join(match[0] for match in alike)})" if alike else ""
                raise TrainerError(f"the vocabulary lacks {word!r}{hint}")
        return [self.rows[token] for token, _ in parts]

    def direction(self, rows: list[int]) -> NDArray[np.float32]:
        return unit(self.vectors[rows].sum(axis=0))

    def _best(
        self, wanted: NDArray[np.float32], given: Collection[int], count: int
    ) -> list[Neighbour]:
        scores = self.vectors @ wanted
        order = np.argsort(-scores, kind="stable")[: count + len(given)].tolist()
        return [
            Neighbour(self.words[row], round(float(scores[row]), 3), self.files[row])
            for row in order
            if row not in given
        ][:count]


def embedding_bytes(embedding: Embedding) -> bytes:
    sections = {
        "tokens": embedding.tokens._asdict(),
        "vectors": embedding.vectors.astype(np.float16),
    }
    return pack_bytes({"method": _METHOD}, sections)


def read_embedding(path: Path) -> Embedding:
    pack = read_pack(path)
    if pack.header.get("method") != _METHOD:
        raise PackError(f"{path} holds no identifier vectors: `identifiers fit` makes them")
    return Embedding(StemVocabulary(**pack.json("tokens")), pack.array("vectors"))
