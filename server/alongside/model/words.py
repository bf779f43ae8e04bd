"""Word vectors whose sum stands in for a sentence encoder. All languages share them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import alongside_models
from alongside.model.pack import Pack, map_pack
from alongside.model.sparse import Floats, ids
from alongside.model.terms import with_pairs
from alongside.model.texts import Lexicon
from alongside.model.vectors import Vectors, unit


class WordVectors:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.rows = Lexicon(pack.json("terms").split("\n"))
        self._vectors = Vectors.read(pack, "words")

    def embed(self, terms: Sequence[str]) -> Floats:
        """Return the terms' unit sum, or zero if none is known. Informative terms weigh more."""
        rows = ids(self.rows[term] for term in with_pairs([*terms]) if term in self.rows)
        return unit(self._vectors.rows(rows).sum(0))


@cache
def word_vectors() -> WordVectors:
    return WordVectors(map_pack(Path(alongside_models.__file__).with_name("words.pack")))
