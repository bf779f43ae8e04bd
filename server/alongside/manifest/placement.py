"""The insertions that give a TOML or JSON container one more entry.

They are written with LF, and each new line starts with its line break and then its indent.
"""

import re
from collections.abc import Sequence

from alongside.manifest.formatting import above_comments, begins_line
from alongside.manifest.outline import Node
from alongside.text import Insertion, indentation, line_above, line_end

_COMMENT = re.compile(r"[ \t]*#")


def insert_entry(view: str, container: Node, index: int, entry: str) -> list[Insertion]:
    """Return the insertions that put `entry` at `index` of a section or a non-empty container."""
    entries = container.entries
    if container.kind == "section":
        return [_in_section(view, container, index, entry)]
    if index < len(entries):
        start = entries[index].entry_start
        if begins_line(view, start):
            return [_line_above(view, start, f"{entry},")]
        return [Insertion(start, f"{entry},{_gap(view, entries)}")]
    last = entries[-1]
    after = last.end if last.comma is None else last.comma + 1
    first_on_line = [e.entry_start for e in entries if begins_line(view, e.entry_start)]
    commented = _COMMENT.match(view, after)
    if last.entry_start not in first_on_line[-1:] and not commented:
        return [Insertion(last.end, f",{_gap(view, entries)}{entry}")]
    indent = indentation(view, last.entry_start) + ("" if first_on_line else "    ")
    end = line_end(view, after)
    place = end if commented or not view[after:end].strip() else after
    if last.comma is None:
        return [Insertion(last.end, ","), Insertion(place, f"\n{indent}{entry}")]
    return [Insertion(place, f"\n{indent}{entry},")]


def fill_empty(view: str, container: Node, entry: str, unit: str) -> list[Insertion]:
    """Return the insertion of `entry` on its own line in empty brackets, indented by `unit`."""
    indent = indentation(view, container.start)
    closing = container.end - 1
    if not begins_line(view, closing):
        return [Insertion(closing, f"\n{indent}{unit}{entry}\n{indent}")]
    above = _end_of_line_above(view, closing)
    inner = indentation(view, above)
    return [Insertion(above, f"\n{inner if len(inner) > len(indent) else indent + unit}{entry}")]


def _in_section(view: str, section: Node, index: int, entry: str) -> Insertion:
    if index < len(section.entries):
        return _line_above(view, section.entries[index].entry_start, entry)
    last = section.entries[-1] if section.entries else section
    indent = indentation(view, last.entry_start)
    return Insertion(line_end(view, last.end), f"\n{indent}" + entry.replace("\n", f"\n{indent}"))


def _line_above(view: str, offset: int, line: str) -> Insertion:
    place = _end_of_line_above(view, above_comments(view, offset))
    return Insertion(place, f"\n{indentation(view, offset)}{line}")


def _end_of_line_above(view: str, offset: int) -> int:
    return line_end(view, line_above(view, offset))


def _gap(view: str, entries: Sequence[Node]) -> str:
    comma = entries[0].comma
    return "" if comma is not None and not view[comma + 1].isspace() else " "
