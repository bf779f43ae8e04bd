"""Edits to text. Every offset in the core counts code points of a `str`, BOM included."""

from collections.abc import Iterable
from typing import AnyStr, NamedTuple


class Insertion(NamedTuple):
    """The only kind of change that a fix makes, so no fix can lose what the user wrote."""

    offset: int
    text: str


def apply(text: str, insertions: Iterable[Insertion]) -> str:
    """Return `text` with the insertions made. Those at one offset keep their order."""
    chunks: list[str] = []
    done = 0
    for insertion in sorted(insertions, key=lambda insertion: insertion.offset):
        chunks += text[done : insertion.offset], insertion.text
        done = insertion.offset
    return "".join(chunks) + text[done:]


def compose(first: Iterable[Insertion], second: Iterable[Insertion]) -> list[Insertion]:
    """Return the insertions that have the effect of `first`, and then of `second` on the result."""
    made = sorted(first, key=lambda insertion: insertion.offset)
    # Going backwards leaves the offsets that are still to come valid.
    for offset, text in sorted(second, key=lambda insertion: insertion.offset)[::-1]:
        index = 0
        while index < len(made) and offset > made[index].offset + len(made[index].text):
            offset -= len(made[index].text)
            index += 1
        if index < len(made) and offset >= made[index].offset:
            start, outer = made[index]
            made[index] = Insertion(start, apply(outer, [Insertion(offset - start, text)]))
        else:
            made.insert(index, Insertion(offset, text))
    return made


def text_start(text: str) -> int:
    """Return where the first line starts, after any BOM."""
    return int(text.startswith("\ufeff"))


def line_start(text: str, offset: int) -> int:
    """Return where the line that holds `offset` starts, after any BOM."""
    start = text.rfind("\n", 0, offset) + 1
    start = max(start, text.rfind("\r", start, offset) + 1)
    return start + text.startswith("\ufeff", start, offset)


def line_end(text: str, offset: int) -> int:
    """Return where the line that holds `offset` ends, before its line break."""
    end = text.find("\n", offset)
    end = len(text) if end < 0 else end
    carriage_return = text.find("\r", offset, end)
    return end if carriage_return < 0 else carriage_return


def next_line(text: str, offset: int) -> int:
    """Return where the line after the one that holds `offset` starts, or else the text's end."""
    end = line_end(text, offset)
    return min(len(text), end + (2 if text.startswith("\r\n", end) else 1))


def line_above(text: str, offset: int) -> int:
    """Return where the line before the one that holds `offset` starts."""
    start = line_start(text, offset)
    return line_start(text, start - (2 if text.endswith("\r\n", 0, start) else 1))


def line_break(text: str, offset: int = 0) -> str:
    """Return the line break in use at `offset`, or else on the first line, or else LF."""
    for place in offset, 0:
        if found := text[line_end(text, place) : next_line(text, place)]:
            return found
    return "\n"


def indentation(text: str, offset: int) -> str:
    """Return the spaces and tabs that open the line that holds `offset`."""
    line = text[line_start(text, offset) : line_end(text, offset)]
    return line[: len(line) - len(line.lstrip(" \t"))]


def common_affixes(old: AnyStr, new: AnyStr) -> tuple[int, int]:
    """Return how much two texts have in common at their start, and how much more at their end."""
    # Bisecting compares whole slices, which is far quicker than a loop over characters.
    shortest = min(len(old), len(new))
    start, most = 0, shortest
    while start < most:
        middle = (start + most + 1) // 2
        if new.startswith(old[start:middle], start):
            start = middle
        else:
            most = middle - 1
    end, most = 0, shortest - start
    while end < most:
        middle = (end + most + 1) // 2
        if new.startswith(old[-middle : len(old) - end], len(new) - middle):
            end = middle
        else:
            most = middle - 1
    return start, end
