"""Where a new import statement goes, and the line breaks around it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from alongside.source.import_block import Anchor, ImportBlock
from alongside.source.imports import Import
from alongside.source.language import Language
from alongside.source.source import Span, Style
from alongside.text import Insertion, line_break, line_end, line_start, next_line

Order = Callable[[Import], tuple[str, ...]]

_PART = re.compile(r"\.\.?/|[^./\\]+")


class ImportConventions(NamedTuple):
    """How a language's users lay out their imports."""

    orders: Sequence[Order]
    """The usual ways to sort a group, commonest first."""
    separates_groups: bool
    """Standard, third-party and own imports are parted by blank lines unless a file mixes them."""
    lines_before_definition: int


class Place(NamedTuple):
    """`offset` is a line's start or its end, except where a prologue shares its line."""

    offset: int
    blank_before: int = 0
    blank_after: int = 0


def among_imports(
    anchors: Sequence[Anchor],
    new: Import,
    language: Language,
    conventions: ImportConventions,
    style: Style,
) -> Place:
    def section(imported: Import) -> int:
        if imported.module.startswith("."):
            return 3
        if language.is_standard(imported.module):
            return 0
        is_own = not language.library_names(imported.module)
        return 2 if is_own or style.is_first_party(imported.module) else 1

    def similarity(anchor: Anchor) -> int:
        return common_prefix_length(anchor.site.imported.module, new.module)

    def binds(anchor: Anchor) -> bool:
        return anchor.site.imported.name == "*" or bool(language.bound_name(anchor.site.imported))

    # What leads a file only for its effect is a polyfill or a set-up that must run first.
    leading = list(takewhile(lambda anchor: not binds(anchor), anchors))
    sections = [(section(anchor.site.imported), anchor) for anchor in anchors if binds(anchor)]
    if not sections:
        return Place(leading[-1].end)

    own = section(new)
    if peers := [anchor for number, anchor in sections if number == own]:
        nearest = max(map(similarity, peers))
        closest = [peer for peer in peers if similarity(peer) == nearest]
        sizes = Counter(peer.group for peer in peers)
        # Code between imports often prepares for the later ones, so the last run is the safest.
        best = max(closest, key=lambda peer: (peer.run if own else -peer.run, sizes[peer.group]))
        members = [peer for peer in peers if peer.group == best.group]
        last = [peer for peer in closest if peer.group == best.group][-1]
        return in_order(members, new, conventions.orders) or Place(last.end)

    kinds = {(anchor.group, number) for number, anchor in sections}
    groups = {group for group, _ in kinds}
    mixed = len({(group, min(number, 2)) for group, number in kinds}) > len(groups)
    blank = int(not mixed and (conventions.separates_groups or len(groups) > 1))
    if earlier := [anchor for number, anchor in sections if number < own]:
        return Place(earlier[-1].end, blank_before=blank)
    return Place(sections[0][1].start, blank_after=blank)


def common_prefix_length(module: str, other: str) -> int:
    """Return how many leading parts two modules' names share."""
    pairs = zip(_PART.findall(module), _PART.findall(other), strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def in_order(members: Sequence[Anchor], new: Import, orders: Sequence[Order]) -> Place | None:
    """Return the place that keeps a group sorted, if it is."""
    for order in orders:
        keys = [order(member.site.imported) for member in members]
        if keys == sorted(keys):
            count = sum(key <= order(new) for key in keys)
            # A comment above a group may be its heading or its first line's, so stay below both.
            if count or members[0].commented:
                return Place(members[max(0, count - 1)].end)
            return Place(members[0].start)
    return None


def at_top(text: str, region: Span, block: ImportBlock, conventions: ImportConventions) -> Place:
    """Return the place for a file's first import, set off by blank lines from what is around it."""

    def is_blank(start: int) -> bool:
        return (
            start < region.end and not text[start : min(line_end(text, start), region.end)].strip()
        )

    offset, blank_before = block.top, int(block.after_prologue)
    if offset == line_end(text, offset) != line_start(text, offset) and offset < region.end:
        offset = next_line(text, offset)
        if is_blank(offset) and block.first and block.top > region.start:
            offset, blank_before = next_line(text, offset), 0
    if not block.first:
        return Place(offset, blank_before)
    wanted = conventions.lines_before_definition if block.first.kind == "definition" else 1
    line = offset
    while wanted and is_blank(line):
        wanted, line = wanted - 1, next_line(text, line)
    return Place(offset, blank_before, wanted)


def write(text: str, region: Span, place: Place, statement: str) -> Insertion:
    """Return the insertion that gives `statement` a line of its own."""
    offset, newline = place.offset, line_break(text, place.offset)
    lines = newline * place.blank_before + statement + newline * (1 + place.blank_after)
    if offset == line_start(text, offset):
        return Insertion(offset, lines)
    if offset == line_end(text, offset):
        if offset < region.end:
            return Insertion(next_line(text, offset), lines)
        return Insertion(offset, newline + lines.rstrip("\r\n"))
    if offset in region:
        return Insertion(offset, newline + lines)  # Just inside a tag.
    return Insertion(offset, statement.lstrip() + newline)
