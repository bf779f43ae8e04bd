"""Reading a file's indentation and order, so that an addition looks like its neighbours."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence

from alongside.deadline import check_time
from alongside.text import indentation, line_above, line_start

_LINE_BREAK = re.compile(r"\r\n|\r|\n")

# Tools disagree about letter case and punctuation, so a list may be sorted in any of these ways.
_ORDERS: tuple[Callable[[str], str], ...] = (
    lambda name: re.sub(r"[-_.]", "-", name.lower()),
    str.lower,
    lambda name: name.lower() + "=",
    str,
)


def begins_line(view: str, offset: int) -> bool:
    check_time()
    return not view[line_start(view, offset) : offset].strip()


def above_comments(view: str, offset: int) -> int:
    """The start of the line at `offset`, or of the comments that stand directly over it."""
    comment = indentation(view, offset) + "#"
    start = line_start(view, offset)
    while start and view.startswith(comment, above := line_above(view, start)):
        start = above
    return start


def above_entry(view: str, offset: int) -> int:
    """Return `above_comments`, but stay below the comments at the top of the file."""
    start = above_comments(view, offset)
    return start if view[:start].strip() else line_start(view, offset)


def place_among(names: Sequence[str], new: str) -> int:
    """The index for `new`: in order if the names are sorted, and else last."""
    if len(names) > 1:
        for order in _ORDERS:
            keys = [order(name) for name in names]
            if keys == sorted(keys):
                return bisect_right(keys, order(new))
    return len(names)


def line_offset(view: str, number: int) -> int:
    """The start of the line that a parser, counting from one, calls `number`."""
    return line_starts(view)[:number][-1]


def line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in _LINE_BREAK.finditer(text))]
