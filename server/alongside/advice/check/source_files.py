"""The imports of source files, which are kept on disk from one check to the next."""

import json
import re
from collections.abc import Collection, Generator
from pathlib import Path
from typing import NamedTuple

from alongside.advice.check.findings import positions
from alongside.advice.context import own_manifest
from alongside.advice.warnings import is_ignored
from alongside.manifest import Manifest
from alongside.project.file_system import settled_stamp
from alongside.redaction import without_credentials
from alongside.source.imports import Import
from alongside.source.language import Language
from alongside.source.source import ImportSite, Source, Span
from alongside.text import line_start
from alongside.workspace import index_cache, read_source

_INSTALL = re.compile(r'"[ \t]*[%!].{0,40} install (.*)')
"""A command in a notebook's cell."""
_FEWEST_KEPT = 50
"""A check of fewer files is quick enough to need no cache."""


class SourceFile(NamedTuple):
    """`sites` are its imports of other than standard and relative modules.

    Their spans are not offsets: `module_span` holds the line and the column in the saved file.
    """

    path: Path
    sites: list[ImportSite]
    ignored: frozenset[str]
    """The modules whose import has a comment that asks for silence, or that a notebook installs."""
    script: Manifest | None = None


class SourceFiles:
    def __init__(self, paths: Collection[Path]) -> None:
        self._key = f"check {sorted(map(str, paths))}"
        self._known = _result_of(index_cache.load(self._key)).files
        self._read: dict[str, tuple[str, str]] = {}

    def read(self, language: Language, path: Path) -> SourceFile:
        """Return what a file imports. Raises OSError."""
        stamp, script = settled_stamp(path), None
        known_stamp, record = self._known.get(str(path), ("", ""))
        if not stamp or stamp != known_stamp:
            text = read_source(path)
            script = own_manifest(language, path, text)
            record = _record(language, path, text)
        if stamp and not script:
            self._read[str(path)] = stamp, record
        rows, ignored = json.loads(record)
        sites = [
            ImportSite(Import(module, name), Span(line, column), Span(line, column), *flags)
            for module, name, line, column, *flags in rows
        ]
        return SourceFile(path, sites, frozenset(ignored), script)

    def save(self) -> None:
        if len(self._read) >= _FEWEST_KEPT and self._read != self._known:
            list(index_cache.save(self._key, index_cache.Scan({}, self._read)))


def _record(language: Language, path: Path, text: str) -> str:
    source = language.parse(text, path.suffix)
    sites = [s for s in source.imports() if not (s.relative or language.is_standard(s.imported[0]))]
    rows, ignored = [], set()
    commands = _INSTALL.findall(text) if text != source.text else ()
    installed = set(re.findall(r"\w+", " ".join(commands).replace("-", "_")))
    for site, place in zip(sites, positions(text, _offsets(text, source, sites)), strict=True):
        module = without_credentials(site.imported.module)
        flags = site.top_level, site.optional, site.type_only
        rows.append((module, site.imported.name, *place, *flags))
        if is_ignored(source.text, site.module_span.start) or module.partition(".")[0] in installed:
            ignored.add(module)
    return json.dumps([rows, sorted(ignored)], separators=(",", ":"))


def _offsets(text: str, source: Source, sites: list[ImportSite]) -> list[int]:
    """Return the imports' offsets in the file as saved, which for a notebook is JSON."""
    if text == source.text:
        return [site.module_span.start for site in sites]
    offsets = []
    for start, end in (site.module_span for site in sites):
        lead = json.dumps(source.text[line_start(source.text, start) : start])[:-1]
        found = re.search(re.escape(lead) + f"({re.escape(source.text[start:end])})\\b", text)
        offsets.append(found.start(1) if found else 0)
    return offsets


def _result_of(steps: Generator[None, None, index_cache.Scan]) -> index_cache.Scan:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            scan: index_cache.Scan = end.value
            return scan
