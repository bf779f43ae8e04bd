"""Reading a file's habits of layout and order, so that an addition looks like its neighbours."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence

_LINE_BREAK = re.compile(r"\r\n|\r|\n")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_INDENT = re.compile(r"[ \t]*")

# Tools disagree about letter case and punctuation, so a list may be sorted in any of these ways.
_ORDERS: tuple[Callable[[str], str], ...] = (
    lambda name: re.sub(r"[-_.]", "-", name.lower()),
    str.lower,
    lambda name: name.lower() + "=",
    str,
)


def line_ending(text: str) -> str:
    first = _LINE_BREAK.search(text)
    return first[0] if first else "\n"


def line_start(view: str, offset: int) -> int:
    return view.rfind("\n", 0, offset) + 1


def line_end(view: str, offset: int) -> int:
    return match_end(_REST_OF_LINE, view, offset)


def indent_at(view: str, offset: int) -> str:
    start = line_start(view, offset)
    return view[start : match_end(_INDENT, view, start)]


def begins_line(view: str, offset: int) -> bool:
    return not view[line_start(view, offset) : offset].strip()


def above_comments(view: str, offset: int) -> int:
    """The start of the line at `offset`, or of the comments that stand directly over it."""
    comment = indent_at(view, offset) + "#"
    start = line_start(view, offset)
    while start and view.startswith(comment, above := line_start(view, start - 1)):
        start = above
    return start


def place_among(names: Sequence[str], new: str) -> int:
    """The index for `new`: in order if the names are sorted, and else last."""
    if len(names) > 1:
        for order in _ORDERS:
            keys = [order(name) for name in names]
            if keys == sorted(keys):
                return bisect_right(keys, order(new))
    return len(names)


def match_end(pattern: re.Pattern[str], view: str, offset: int) -> int:
    match = pattern.match(view, offset)
    return match.end() if match else offset


def line_offset(view: str, number: int) -> int:
    """The start of the line that a parser, counting from one, calls `number`."""
    return sum(len(line) + 1 for line in view.split("\n")[: number - 1])
