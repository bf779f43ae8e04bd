"""An editor's buffer: its text, kept in step with the editor's, and positions in it."""

import codecs
import re
from bisect import bisect_right
from functools import cached_property
from pathlib import Path

from pygls.uris import to_fs_path

from alongside.lsp.protocol import Json
from alongside.manifests import is_manifest

# Each position encoding, with the codec that counts in it and the bytes in one of its units.
ENCODINGS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}

# Editors end a line at these alone; `str.splitlines` also does at a form feed or U+2028.
_LINE_END = re.compile(r"\n|\r(?!\n)")
_SCAN_STEP = 500


def path_of(uri: str) -> Path | None:
    """None for a URI that names no file, such as that of an untitled buffer or a cell."""
    path = to_fs_path(uri)
    return Path(path).absolute() if path else None


class Buffer:
    """`version` is None for a file that is not open."""

    def __init__(self, uri: str, text: str, encoding: str, version: int | None = None) -> None:
        self.uri = uri
        self.path = path_of(uri)
        self.version = version
        self._codec, self._unit = ENCODINGS[encoding]
        self.text = text
        # Lines are found only as far as is asked, so an edit costs nothing for those below it.
        self._line_starts = [0]
        self._scanned = 0

    @cached_property
    def is_manifest(self) -> bool:
        return self.path is not None and is_manifest(self.path)

    def change(self, changes: list[Json], version: int) -> None:
        self.version = version
        for change in changes:
            if change.get("range") is None:
                self._replace(0, len(self.text), change["text"])
            else:
                self._replace(*self.span(change["range"]), change["text"])

    def span(self, selection: Json) -> tuple[int, int]:
        start, end = self.offset(selection["start"]), self.offset(selection["end"])
        return min(start, end), max(start, end)

    def offset(self, position: Json) -> int:
        """A position past the end of its line, or of the text, means that end."""
        line: int = position["line"]
        units: int = position["character"]
        while line >= len(self._line_starts):
            if self._scanned == len(self.text):
                return len(self.text)
            self._scan_to(self._scanned + _SCAN_STEP)
        start = self._line_starts[line]
        head = self.text[start : start + units].partition("\n")[0].partition("\r")[0]
        if not head.isascii():
            # An incremental decoder holds back a character that the position cuts in two.
            data = head.encode(self._codec, "surrogatepass")[: units * self._unit]
            head = codecs.getincrementaldecoder(self._codec)("surrogatepass").decode(data)
        return start + len(head)

    def position(self, offset: int) -> Json:
        self._scan_to(offset)
        line = bisect_right(self._line_starts, offset) - 1
        head = self.text[self._line_starts[line] : offset]
        units = len(head.encode(self._codec, "surrogatepass")) // self._unit
        return {"line": line, "character": units}

    def range(self, start: int, end: int) -> Json:
        return {"start": self.position(start), "end": self.position(end)}

    def _replace(self, start: int, end: int, new: str) -> None:
        self.text = "".join((self.text[:start], new, self.text[end:]))
        # One back, since an edit can join a CR to an LF, or part them.
        self._scanned = min(self._scanned, max(0, start - 1))
        del self._line_starts[bisect_right(self._line_starts, self._scanned) :]

    def _scan_to(self, offset: int) -> None:
        offset = min(offset, len(self.text))
        if offset > self._scanned:
            ends = (
                found.end() for found in _LINE_END.finditer(self.text, self._scanned, offset + 1)
            )
            self._line_starts += (end for end in ends if end <= offset)
            self._scanned = offset
