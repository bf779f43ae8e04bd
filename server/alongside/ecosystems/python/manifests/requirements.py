"""pip's requirements files."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from alongside.ecosystems.python.manifests.requirement import (
    PythonManifest,
    name_of,
    names_development,
    validate_requirement,
    written_like,
)
from alongside.manifest.formatting import above_entry, begins_line, place_among
from alongside.manifest.manifest import Slot, within_limits
from alongside.text import (
    Insertion,
    apply,
    indentation,
    line_break,
    line_end,
    line_start,
    text_start,
)

# A backslash continues a line, unless the line is a comment.
_LINE = re.compile(
    r"^[^\S\n]*+(?!#)((?:\\\r?\n|[^\s]|[^\S\r\n]++(?!#))+)(?:[^\r\n\\]|\\\r?\n|\\)*", re.MULTILINE
)
_CONTINUATION = re.compile(r"\\\r?\n")
_OPTIONS = re.compile(r"\s--?[A-Za-z].*")
_GENERATED = re.compile(
    r"^[ \t]*#.*(?:auto-?generated|automatically generated|(?:is|was) generated"
    r"|generated (?:by|from)|do not (?:edit|modify))|#[ \t]via\b",
    re.IGNORECASE | re.MULTILINE,
)
_CONDA_EXPORT = "This file may be used to create an environment using"
_DEVELOPMENT_HEADING = re.compile(
    r"^#[ \t#=*-]*+(?:dev(?:elopment)?|test(?:s|ing)?)\b", re.I | re.M
)


class _Line(NamedTuple):
    """A requirement or an option, without its comment. `text` has its continuations joined."""

    text: str
    start: int
    end: int


class Requirements(PythonManifest):
    def _read(self) -> None:
        self.dev = names_development(self.path.stem)
        self._from_conda = _CONDA_EXPORT in self._view
        self.has_hashes = "--hash=" in self._view
        self.generated = self._from_conda or _GENERATED.search(self._view) is not None
        self._lines = list(_lines(self._view))
        self._requirements = [
            line for line in self._lines if self._read_pip_line(*line, dev=self.dev)
        ]
        if self._from_conda:
            self._entries = [entry._replace(from_registry=False) for entry in self._entries]

    def _validate(self) -> None:
        if self._from_conda:
            return
        for line in self._lines:
            is_option_or_place = re.match(r"[-.~]|\S*[/\\]|.*\$\{|\S+\.(whl|zip|gz)\b", line.text)
            if not is_option_or_place:
                validate_requirement(_OPTIONS.sub("", line.text).strip(" \t\\"), line.start)

    def cursor(self, offset: int) -> Slot | None:
        view = self._view
        start = line_start(view, offset)
        continued = view.endswith(("\\\n", "\\\r\n"), 0, start)
        if view and begins_line(view, line_end(view, offset)) and not continued:
            return Slot("", offset, offset, self.dev)
        return super().cursor(offset) if self.text else Slot("", 0, 0, self.dev)

    def _add(self, package: str, dev: bool, version: str | None) -> list[Insertion] | None:
        # One line without a hash makes pip refuse a file that has hashes.
        if any("--hash" in line.text or "--require-hashes" in line.text for line in self._lines):
            return None
        entry = written_like((line.text for line in self._requirements), package, version)
        insertion = self._place(entry, dev)
        after = [line.text for line in _lines(self._plain(apply(self.text, [insertion])))]
        if entry not in after:
            return None
        after.remove(entry)
        return [insertion] if after == [line.text for line in self._lines] else None

    def _place(self, entry: str, dev: bool) -> Insertion:
        view, ending = self._view, line_break(self.text)
        neighbours = self._requirements
        end = len(view)
        heading = neighbours and _DEVELOPMENT_HEADING.search(view, neighbours[0].end)
        if heading and not dev and not self.dev:
            end = heading.start()
            neighbours = [line for line in neighbours if line.start < end]
        index = place_among([name_of(line.text) for line in neighbours], name_of(entry))
        if index < len(neighbours):
            start = neighbours[index].start
            return Insertion(above_entry(view, start), f"{indentation(view, start)}{entry}{ending}")
        written = len(view[:end].rstrip())
        if not written:
            return Insertion(text_start(self.text), entry + ending)
        return Insertion(line_end(view, written), ending + entry)


def _lines(view: str) -> Iterator[_Line]:
    for match in within_limits(_LINE.finditer(view)):
        start = match.start(1)
        text = _CONTINUATION.sub("", match[1]).strip()
        if text:
            yield _Line(text, start, start + len(match[1].rstrip()))
