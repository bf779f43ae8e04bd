"""The directives at the top of a file, before its first type or statement."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from alongside.ecosystems.csharp.syntax.declarations import DOTTED, USING

_ITEM = re.compile(
    r"\s*+(?:(?P<directive>#)[^\r\n]*+|(?P<extern>extern\s++alias\s++\w++\s*+;)"
    rf"|(?P<namespace>namespace\s++{DOTTED}\s*+[;{{])"
    rf"|(?P<using>(?:global\s++)?(?:{USING}|using\s++\w++\s*+=\s*+\([^;]*+;))"
    r"|(?P<unfinished>(?:global[ \t]++)?using\b[\w. \t]*+(?![^\r\n])))"
)
_DIRECTIVE = re.compile(r"#[ \t]*+([a-z]++|[!:]|)")
_SPACE = re.compile(r"\s*+")


class Item(NamedTuple):
    """`kind` is `using`, `global`, `extern`, `namespace`, `unfinished` or such as `#define`.

    `depth` counts the conditionals that are open after it.
    """

    kind: str
    start: int
    end: int
    depth: int


class Head(NamedTuple):
    items: list[Item]
    end: int
    """Where the rest of the code starts."""


def read_head(text: str, code: str) -> Head:
    items: list[Item] = []
    offset = depth = 0
    while found := _ITEM.match(code, offset):
        kind, offset = found.lastgroup or "", found.end()
        start = found.start(kind)
        if kind == "directive":
            kind = _directive(text, start)
        elif code.startswith("global", start):
            kind = "global"
        depth += (kind == "#if") - (kind == "#endif")
        items.append(Item(kind, start, offset, depth))
    space = _SPACE.match(code, offset)
    return Head(items, space.end() if space else offset)


def wrapper_of(text: str, code: str, head: Head) -> Item | None:
    """The `#if` that all of the file's code is under, if there is one and it has no `#else`."""
    if not head.items or head.items[-1].depth != 1:
        return None
    opening = [item for item in head.items if item.kind == "#if" and item.depth == 1][-1]
    depth = 0
    for offset, kind in _directives(text, code, opening.start):
        depth += (kind == "#if") - (kind == "#endif")
        if depth == 0:
            return None if code[offset:].strip("# \t\r\n") else opening
        if depth == 1 and kind in ("#else", "#elif"):
            break
    return None


def _directives(text: str, code: str, offset: int) -> Iterator[tuple[int, str]]:
    while (offset := code.find("#", offset)) >= 0:
        yield offset, _directive(text, offset)
        offset += 1


def _directive(text: str, offset: int) -> str:
    found = _DIRECTIVE.match(text, offset)
    return f"#{found[1]}" if found else "#"
