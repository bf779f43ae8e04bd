"""Identifiers as tokens: split as the corpus's words are, and then stemmed."""

from functools import lru_cache
from typing import NamedTuple

from Stemmer import Stemmer

from alongside.source.words import subtokens

_STEMMER = Stemmer("english")


class StemVocabulary(NamedTuple):
    """Each of these goes from common to rare."""

    words: list[str]
    """The commonest spelling of each stem."""
    files: list[int]
    """How many hold each stem."""
    spellings: dict[str, int]
    """All that are in use, with how many files hold each."""


def stem(word: str) -> str:
    return str(_STEMMER.stemWord(word))


@lru_cache(maxsize=2**16)
def split(identifier: str) -> tuple[tuple[str, str], ...]:
    """Each part's stem and spelling: `openFiles` is (open, open) and (file, files)."""
    return tuple((stem(word), word) for word in subtokens(identifier))
