"""An editor's buffer: its text, kept in step with the editor's, and positions in it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path

from lsprotocol.types import (
    Position,
    Range,
    TextDocumentContentChangeEvent,
    TextDocumentContentChangePartial,
)
from pygls.uris import to_fs_path

from alongside.ecosystems import is_manifest

# Each position encoding, with the codec that counts in it and the bytes in one of its units.
ENCODINGS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}

# Editors end a line at these alone; `str.splitlines` also does at a form feed or U+2028.
_LINE_END = re.compile(r"\n|\r(?!\n)")
_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")
_BLOCK = 512

_Replacement = tuple[int, int, str]


def path_of(uri: str) -> Path | None:
    """Return the URI's path, or None if it names no file, as for an untitled buffer or a cell."""
    path = to_fs_path(uri.replace("file://localhost/", "file:///", 1))
    return Path(path).absolute() if path and "\0" not in path else None


class Buffer:
    """`version` is None for a file that is not open."""

    def __init__(self, uri: str, text: str, encoding: str, version: int | None = None) -> None:
        self.uri = uri
        self.path = path_of(uri)
        self.version = version
        self._codec, self._unit = ENCODINGS[encoding]
        self.text = text
        # The lines that end before each block of the text. They are counted only as far as is
        # asked, so an edit costs nothing for those below it.
        self._lines_before = [0]

    @cached_property
    def is_manifest(self) -> bool:
        return self.path is not None and is_manifest(self.path)

    def change(self, changes: Sequence[TextDocumentContentChangeEvent], version: int) -> None:
        """Apply the changes. A run in descending order, as a formatter sends, costs one copy."""
        self.version = version
        waiting: list[_Replacement] = []
        for change in changes:
            if waiting and self._span_of(change)[1] >= waiting[-1][0]:
                self._replace(waiting)
                waiting = []
            waiting.append((*self._span_of(change), change.text))
        if waiting:
            self._replace(waiting)

    def span(self, selection: Range) -> tuple[int, int]:
        start, end = self.offset(selection.start), self.offset(selection.end)
        return min(start, end), max(start, end)

    def offset(self, position: Position) -> int:
        """Return the position's offset, clamped to the end of its line or of the text."""
        start, units = self._start_of(position.line), position.character
        head = self.text[start : start + units].partition("\n")[0].partition("\r")[0]
        if not head.isascii():
            # What is ignored is a character that the position cuts in two.
            data = _LONE_SURROGATE.sub("\ufffd", head).encode(self._codec)[: units * self._unit]
            head = data.decode(self._codec, "ignore")
        return start + len(head)

    def position(self, offset: int) -> Position:
        text, offset = self.text, min(offset, len(self.text))
        offset -= offset > 0 and text.startswith("\r\n", offset - 1)
        block = offset // _BLOCK
        while len(self._lines_before) <= block:
            self._count_block()
        line = self._lines_before[block] + self._lines_between(block * _BLOCK, offset)
        head = text[self._start_of(line) : offset]
        units = len(head.encode(self._codec, "surrogatepass")) // self._unit
        return Position(line, units)

    def range(self, start: int, end: int) -> Range:
        return Range(self.position(start), self.position(end))

    def _span_of(self, change: TextDocumentContentChangeEvent) -> tuple[int, int]:
        return (
            self.span(change.range)
            if isinstance(change, TextDocumentContentChangePartial)
            else (0, len(self.text))
        )

    def _replace(self, last_first: list[_Replacement]) -> None:
        parts, done = list[str](), 0
        for start, end, new in reversed(last_first):
            parts += self.text[done:start], new
            done = end
        self.text = "".join([*parts, self.text[done:]])
        # One back, since an edit can join a CR to an LF, or part them.
        del self._lines_before[max(0, last_first[-1][0] - 1) // _BLOCK + 1 :]

    def _start_of(self, line: int) -> int:
        counts = self._lines_before
        while counts[-1] < line and len(counts) * _BLOCK <= len(self.text):
            self._count_block()
        if line <= 0:
            return 0
        block = bisect_left(counts, line) - 1
        ends = _LINE_END.finditer(self.text, block * _BLOCK)
        found = next(islice(ends, line - counts[block] - 1, None), None)
        return found.end() if found else len(self.text)

    def _count_block(self) -> None:
        start = (len(self._lines_before) - 1) * _BLOCK
        self._lines_before.append(
            self._lines_before[-1] + self._lines_between(start, start + _BLOCK)
        )

    def _lines_between(self, start: int, end: int) -> int:
        count = self.text.count
        return count("\n", start, end) + count("\r", start, end) - count("\r\n", start, end + 1)
