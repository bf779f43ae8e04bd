"""Edits to text. Every offset in the core counts code points of a `str`, BOM included."""

from collections.abc import Iterable
from typing import NamedTuple


class Insertion(NamedTuple):
    """The only kind of change that a fix makes, so no fix can lose what the user wrote."""

    offset: int
    text: str


def apply(text: str, insertions: Iterable[Insertion]) -> str:
    """Return `text` with the insertions made. Those at one offset keep their order."""
    pieces: list[str] = []
    done = 0
    for insertion in sorted(insertions, key=lambda insertion: insertion.offset):
        pieces += text[done : insertion.offset], insertion.text
        done = insertion.offset
    return "".join(pieces) + text[done:]
