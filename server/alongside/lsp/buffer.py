"""An editor's buffer: its text, kept in step with the editor's, and positions in it."""

import codecs
import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pygls.uris import to_fs_path

from alongside.lsp.protocol import Json

# Each position encoding, with the codec that counts in it and the bytes in one of its units.
ENCODINGS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}

# Editors end a line at these alone; `str.splitlines` also does at a form feed or U+2028.
_LINE_END = re.compile(r"\n|\r(?!\n)")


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
        self._reset(text)

    def change(self, changes: list[Json], version: int) -> None:
        self.version = version
        for change in changes:
            if change.get("range") is None:
                self._reset(change["text"])
            else:
                self._replace(*self.span(change["range"]), change["text"])

    def span(self, selection: Json) -> tuple[int, int]:
        start, end = self.offset(selection["start"]), self.offset(selection["end"])
        return min(start, end), max(start, end)

    def offset(self, position: Json) -> int:
        """A position past the end of its line, or of the text, means that end."""
        line, units = position["line"], position["character"]
        if line >= len(self._line_starts):
            return len(self.text)
        start = int(self._line_starts[line])
        end = int(self._line_starts[line + 1]) if line + 1 < len(self._line_starts) else None
        head = self.text[start : start + units if end is None else min(end, start + units)]
        head = head.rstrip("\r\n")
        if not head.isascii():
            # An incremental decoder holds back a character that the position cuts in two.
            data = head.encode(self._codec, "surrogatepass")[: units * self._unit]
            head = codecs.getincrementaldecoder(self._codec)("surrogatepass").decode(data)
        return start + len(head)

    def position(self, offset: int) -> Json:
        line = int(self._line_starts.searchsorted(offset, "right")) - 1
        head = self.text[int(self._line_starts[line]) : offset]
        units = len(head.encode(self._codec, "surrogatepass")) // self._unit
        return {"line": line, "character": units}

    def range(self, start: int, end: int) -> Json:
        return {"start": self.position(start), "end": self.position(end)}

    def _reset(self, text: str) -> None:
        self.text = text
        self._line_starts = np.concatenate(([0], self._starts_between(0, len(text))))

    def _replace(self, start: int, end: int, new: str) -> None:
        self.text = "".join((self.text[:start], new, self.text[end:]))
        starts = self._line_starts
        before = starts[: max(1, starts.searchsorted(start))]
        after = starts[starts.searchsorted(end, "right") :] + (len(new) - (end - start))
        within = self._starts_between(start, start + len(new))
        self._line_starts = np.concatenate((before, within, after))

    def _starts_between(self, first: int, last: int) -> NDArray[np.int64]:
        """The offsets from `first` to `last` that follow a line's end.

        The search takes in a character on each side, since an edit can join a CR to an LF.
        """
        ends = (found.end() for found in _LINE_END.finditer(self.text, first - 1, last + 1))
        return np.fromiter((end for end in ends if end <= last), np.int64)
