"""Turns prose and names into the terms that search compares."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path

import Stemmer

_WORD = re.compile(r"[^\W_]+[+#]*")
_LOGIN = re.compile(r"\b(?:log|logs|sign|signs|signing)[ -]in\b")
"""Without its filler word, "log in" would be about logging."""
_stem = Stemmer.Stemmer("english").stemWords


def words_in(text: str) -> list[str]:
    """Return its lower-case words, without filler."""
    filler = _filler()
    return [
        word for word in _WORD.findall(_LOGIN.sub("login", text.casefold())) if word not in filler
    ]


def stems(words: list[str]) -> list[str]:
    found: list[str] = _stem(words)
    return found


def with_pairs(terms: list[str]) -> list[str]:
    """A pair such as "time seri" can mean what neither of its terms does."""
    return [*terms, *map(" ".join, pairwise(terms))]


@cache
def _filler() -> frozenset[str]:
    lines = Path(__file__).with_name("filler_words.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
