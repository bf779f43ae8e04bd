"""Where a new `using` goes: below what must come first, and where every build will see it."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence

from alongside.ecosystems.csharp.syntax.declarations import declared_namespaces
from alongside.ecosystems.csharp.syntax.header import Directive, Header, read_header
from alongside.source.chunk import Chunk
from alongside.source.import_block import ABOUT_THE_NEXT_LINE
from alongside.source.placement import Place, common_prefix_length
from alongside.source.source import ImportSite
from alongside.text import indentation, line_above, line_end, line_start, next_line, text_start

_MUST_LEAD = {"#define", "#undef", "#!", "#:", "extern", "global"}
_BLANK = "\ufeff \t\r\n"
_NOTICE = re.compile(r"copyright|\(c\)|©|spdx-|licen[cs]e|auto-?generated", re.IGNORECASE)
_ORDERS: tuple[Callable[[str], list[str]], ...] = (
    lambda module: ["" if part == "system" else part for part in module.lower().split(".")],
    lambda module: module.lower().split("."),
)


def find_place(chunk: Chunk, module: str) -> tuple[Place, str] | None:
    """Return the place for a `using`, and what goes before it: its indent, and maybe `global`."""
    text, header = chunk.text, read_header(chunk)
    code, enclosing = header.code, header.enclosing_if
    items = header.directives
    # These are in every build that has the file's code.
    unconditional = [i for i in items if i.depth == bool(enclosing and i.start >= enclosing.start)]
    by_start = {site.statement_span.start: site for site in chunk.sites}

    def usings(items: Sequence[Directive], kind: str = "using") -> list[ImportSite]:
        return [by_start[i.start] for i in items if i.kind == kind and i.start in by_start]

    if (
        header.end == len(code)
        and not usings(items)
        and (shared := usings(unconditional, "global"))
    ):
        return _among(text, code, shared, module, "global ")
    floor = None
    if leading := [item for item in items if item.kind in _MUST_LEAD]:
        floor = next((item for item in unconditional if item.start >= leading[-1].start), None)
        if floor is None:
            return None
    opening = next((item.start for item in items if item.kind == "namespace"), header.end)
    if floor and floor.start > opening:
        return None
    allowed = [item for item in unconditional if not floor or item.start > floor.start]
    peers = usings([item for item in allowed if item.start < opening])
    if not peers and len(namespaces := declared_namespaces(chunk)) == 1:
        # Inside `namespace Shop.Serilog`, `using Serilog` would mean that namespace itself.
        is_hidden = module.partition(".")[0] in namespaces[0].split(".")[1:]
        peers = [] if is_hidden else usings(allowed)
    if peers:
        return _among(text, code, peers, module, "")
    above = [item for item in (floor, enclosing) if item and item.start < opening]
    offset = _below(code, max(item.end for item in above)) if above else _top(text, code, header)
    return _with_blank_lines(text, offset), ""


def _among(
    text: str, code: str, sites: list[ImportSite], module: str, keyword: str
) -> tuple[Place, str]:
    """Return the place among other directives. Plain ones come before static ones and aliases."""
    plain = [site for site in sites if not any(site.imported[1:])]
    modules = [site.imported.module for site in plain]
    similarity = [common_prefix_length(other, module) for other in modules]
    index = max(range(len(plain)), key=lambda place: (similarity[place], place), default=-1) + 1
    for order in _ORDERS:
        if (keys := [*map(order, modules)]) == sorted(keys):
            index = bisect_right(keys, order(module))
            break
    # Between two groups, it joins the one that its name belongs to.
    if index and (index == len(plain) or similarity[index - 1] >= similarity[index]):
        start, end = plain[index - 1].statement_span
        offset = _below(code, end)
    else:
        start = (plain or sites)[index].statement_span.start
        offset = _above(code, start)
    return Place(offset), indentation(text, start) + keyword


def _above(code: str, start: int) -> int:
    line = line_start(code, start)
    return start if code[line:start].strip() else line


def _below(code: str, end: int) -> int:
    return end if code[end : line_end(code, end)].strip() else next_line(code, end)


def _top(text: str, code: str, header: Header) -> int:
    """Return the offset below the file's notice, and above its first declaration's comments."""
    stops = ("#if", "using", "namespace")
    first = next((item.start for item in header.directives if item.kind in stops), header.end)
    if first == len(code):
        return first
    offset = _above(code, first)
    if any(item.kind in stops[1:] for item in header.directives):
        above = line_above(code, offset) if offset else 0
        is_pragma = ABOUT_THE_NEXT_LINE.search(text, above, offset)
        return above if is_pragma and not code[above:offset].strip() else offset
    if (documentation := text.find("///", 0, offset)) >= 0:
        offset = line_start(code, documentation)
    start = offset
    while start > 0:
        above = line_above(code, start)
        if code[above:start].strip() or not text[above:start].strip(_BLANK):
            break
        start = above
    return offset if _NOTICE.search(text, start, offset) else start


def _with_blank_lines(text: str, offset: int) -> Place:
    """Return the place for a file's first `using`, with a blank line on either side."""
    before = text[:offset].removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not before.strip():
        offset = text_start(text)
    blank_before = bool(before.strip()) and not before.rstrip(" \t").endswith("\n\n")
    if blank_before and offset < len(text) and not text[offset : line_end(text, offset)].strip():
        offset, blank_before = next_line(text, offset), False
    return Place(offset, blank_before, bool(text[offset : line_end(text, offset)].strip(_BLANK)))
