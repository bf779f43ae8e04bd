"""Identifiers as tokens: split as the corpus's words are, and then stemmed."""

from functools import lru_cache

from Stemmer import Stemmer

from alongside.languages.words import subtokens

_STEMMER = Stemmer("english")


def stem(word: str) -> str:
    return str(_STEMMER.stemWord(word))


@lru_cache(maxsize=2**16)
def split(identifier: str) -> tuple[tuple[str, str], ...]:
    """Each part's stem and spelling: `openFiles` is (open, open) and (file, files)."""
    return tuple((stem(word), word) for word in subtokens(identifier))
