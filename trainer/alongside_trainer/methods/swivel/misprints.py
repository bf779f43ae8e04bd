"""A misprint is spelled almost like a much commoner token, and is used in the same company."""

from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from alongside_trainer.methods.swivel.embedding import Embedding
from alongside_trainer.methods.swivel.stems import split

_TIMES_COMMONER = 10
_LONG_WORD = 8
"""From this length, a word may be two edits from its correction."""

_SHORTEST_SUSPECT = 6
"""Shorter tokens are nearly all an edit from a common one."""

_LEAST_COSINE = 0.3


class Correction(NamedTuple):
    """`score` is the correction's cosine with the word's company, or None if it has none."""

    misprint: str
    correction: str
    edits: int
    score: float | None


def corrections(embedding: Embedding, identifier: str, count: int) -> list[Correction]:
    """Up to `count` for each part of the identifier that looks wrong.

    Few misprints are common enough to have vectors, so the other parts speak for them.
    """
    parts = [(word, embedding.rows.get(token)) for token, word in split(identifier)]
    company = [row for _, row in parts if row is not None]
    return [
        found for word, row in parts for found in _correct(embedding, word, row, company)[:count]
    ]


def suspects(embedding: Embedding, count: int) -> list[Correction]:
    """The vocabulary's own likeliest misprints."""
    found = [
        correction
        for row, word in enumerate(embedding.words)
        for correction in _correct(embedding, word, row, [row])[:1]
    ]
    return sorted(found, key=_rank)[:count]


def _correct(
    embedding: Embedding, word: str, row: int | None, company: list[int]
) -> list[Correction]:
    if row is not None and len(word) < _SHORTEST_SUSPECT:
        return []
    least = 0 if row is None else _TIMES_COMMONER * embedding.files[row]
    commoner = embedding.words[: np.count_nonzero(embedding.files >= least)]
    most_edits = 2 if len(word) >= _LONG_WORD else 1
    found = []
    for other, edits, other_row in process.extract(
        word, commoner, scorer=OSA.distance, score_cutoff=most_edits, limit=None
    ):
        vector = embedding.vectors[other_row]
        if row is not None and (
            vector @ embedding.vectors[row] < _LEAST_COSINE or _is_extension(word, other)
        ):
            continue
        score = round(float(vector @ embedding.direction(company)), 3) if company else None
        found.append(Correction(word, other, int(edits), score))
    return sorted(found, key=_rank)


def _is_extension(word: str, other: str) -> bool:
    """`ncolumns` and `unbind` are names made from a word, and not slips for it."""
    return word.endswith(other) or word.startswith(other)


def _rank(correction: Correction) -> tuple[int, float]:
    return correction.edits, -(correction.score or 0)
