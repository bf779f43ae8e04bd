"""Corrects typos: a typo is spelled almost like a much commoner word, and has a similar vector."""

from bisect import bisect_right
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from alongside_trainer.methods.swivel.stems import split, stem
from alongside_trainer.papers.id2vec.embedding import Embedding

_TIMES_COMMONER = 10
_LEAST_COSINE = 0.3
_LONG_WORD = 8
"""From this length, a word may be two edits from its correction."""

_SHORTEST_SUSPECT = 6
"""Shorter tokens are nearly all an edit from a common one."""


class Correction(NamedTuple):
    """`score` is the correction's cosine with the word's context, or None if it has none."""

    misprint: str
    correction: str
    edits: int
    score: float | None


def corrections(embedding: Embedding, identifier: str, count: int) -> list[Correction]:
    """Return up to `count` corrections for each part of the identifier that looks wrong.

    Few typos are common enough to have vectors, so corrections are ranked by the other parts.
    """
    speller, parts = _Speller(embedding), split(identifier)
    context = [embedding.rows[token] for token, _ in parts if token in embedding.rows]
    return [found for _, word in parts for found in speller.correct(word, context)[:count]]


def suspects(embedding: Embedding, count: int) -> list[Correction]:
    """The vocabulary's own likeliest misprints."""
    speller = _Speller(embedding)
    found = (speller.correct(word, [row]) for row, word in enumerate(embedding.words))
    return sorted((ranked[0] for ranked in found if ranked), key=_rank)[:count]


class _Speller:
    def __init__(self, embedding: Embedding) -> None:
        self._embedding = embedding
        self._spellings = list(embedding.tokens.spellings)
        self._rarities = [-files for files in embedding.tokens.spellings.values()]

    def correct(self, word: str, context: list[int]) -> list[Correction]:
        embedding = self._embedding
        row = embedding.rows.get(stem(word))
        if row is not None and len(word) < _SHORTEST_SUSPECT:
            return []
        least = 0 if row is None else _TIMES_COMMONER * embedding.files[row]
        commoner = self._spellings[: bisect_right(self._rarities, -least)]
        most_edits = 2 if len(word) >= _LONG_WORD else 1
        found = []
        for other, edits, _ in process.extract(
            word, commoner, scorer=OSA.distance, score_cutoff=most_edits, limit=None
        ):
            vector = embedding.vectors[embedding.rows[stem(other)]]
            if row is None or (
                vector @ embedding.vectors[row] >= _LEAST_COSINE and not _is_variant(word, other)
            ):
                score = round(float(vector @ embedding.direction(context)), 3) if context else None
                found.append(Correction(word, other, int(edits), score))
        return sorted(found, key=_rank)


def _is_variant(word: str, other: str) -> bool:
    """Return whether the words differ at an edge, as `zlabel` and `ylabel` do. Typos seldom do."""
    return word[0] != other[0] or word.startswith(other[:-1])


def _rank(correction: Correction) -> tuple[int, bool, float]:
    """Return a sort key: fewer edits first, then swapped or doubled letters, then by score."""
    misprint, word, edits, score = correction
    return edits, set(misprint) != set(word), -(score or 0)
