"""The word lists that lie beside the code."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path


@cache
def grouped_words(file: str) -> Mapping[str, frozenset[str]]:
    """Read a file of `[heading]` lines, each followed by words. `#` starts a comment line."""
    groups: dict[str, list[str]] = {}
    words: list[str] = []
    for line in (Path(__file__).parent / file).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            words = groups.setdefault(line.strip()[1:-1], [])
        elif not line.startswith("#"):
            words += line.split()
    return {heading: frozenset(words) for heading, words in groups.items()}


@cache
def all_words(file: str) -> frozenset[str]:
    return frozenset().union(*grouped_words(file).values())
