"""Adding one name to the list in an import statement, in that list's order and layout."""

from collections.abc import Callable, Sequence

from alongside.source.source import Span
from alongside.text import (
    Insertion,
    indentation,
    line_above,
    line_break,
    line_end,
    line_start,
    next_line,
)


def _by_kind(name: str) -> tuple[int, str]:
    """Return a sort key that puts constants first, then classes, then the rest."""
    return 0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2, name.lower()


_ORDERS: Sequence[Callable[[str], tuple[int, str]]] = (
    lambda name: (0, name.lower()),
    _by_kind,
    lambda name: (0, name),
)


def join(
    text: str, items: Sequence[Span], end: int, item: str, *, by_kind: bool = False
) -> list[Insertion]:
    """Return the insertions that add `item` to a list, whose closing bracket if any is at `end`."""
    names = [_sort_name(text[start:stop]) for start, stop in items]
    index = len(items)
    for order in (_by_kind, *_ORDERS) if by_kind else _ORDERS:
        if names == sorted(names, key=order):
            index = sum(order(name) <= order(_sort_name(item)) for name in names)
            break

    neighbour = items[max(0, index - 1)]
    indent, newline = indentation(text, neighbour.start), line_break(text, neighbour.start)
    stacked = text[end] in ")}" and all(
        not text[line_start(text, start) : start].strip() for start, _ in items
    )
    if index == 0:
        if stacked and not _is_commented(text, neighbour):
            return [Insertion(neighbour.start, f"{item},{newline}{indent}")]
        if not stacked:
            return [Insertion(neighbour.start, f"{item}, ")]
    if not stacked:
        return [Insertion(neighbour.end, f", {item}")]

    # What follows the neighbour on its line is kept there: it may be a comment about it.
    stop = line_end(text, neighbour.end)
    rest = text[neighbour.end : stop].strip()
    has_comma = rest.startswith(",")
    if stop >= end or "/*" in rest or not (has_comma or neighbour == items[-1]):
        return [Insertion(neighbour.end, f",{newline}{indent}{item}")]
    below = next_line(text, stop)
    if has_comma:
        return [Insertion(below, f"{indent}{item},{newline}")]
    if text[below:end].lstrip().startswith(","):
        return [Insertion(neighbour.end, f",{newline}{indent}{item}")]
    return [Insertion(neighbour.end, ","), Insertion(below, f"{indent}{item}{newline}")]


def _sort_name(item: str) -> str:
    return item.removeprefix("type ").replace(":", " ").split()[0]


def _is_commented(text: str, item: Span) -> bool:
    above = text[line_above(text, item.start) : line_start(text, item.start)]
    return above.lstrip().startswith(("#", "/", "*"))
