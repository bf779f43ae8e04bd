"""The imports of source files. Each is scanned, and only one with a doubtful module is parsed."""

import json
import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from alongside.advice.check.file_cache import FileCache
from alongside.advice.check.findings import positions
from alongside.advice.context import own_manifest
from alongside.advice.warnings import is_ignored
from alongside.ecosystems import ecosystem_of
from alongside.limits import LONGEST_MODULE
from alongside.manifest import Manifest
from alongside.redaction import without_credentials
from alongside.source.imports import Import
from alongside.source.language import Language
from alongside.source.source import ImportSite, Source, Span
from alongside.text import line_start
from alongside.workspace import read_source

UNCLEAR = "?"
"""Among a file's modules, this stands for what only parsing can tell."""

_INSTALL = re.compile(r'"[ \t]*[%!].{0,40} install (.*)')
"""A command in a notebook's cell."""


class SourceFile(NamedTuple):
    """`sites` are its imports of other than standard and relative modules.

    Their spans are not offsets: `module_span` holds the line and the column in the saved file.
    """

    path: Path
    sites: list[ImportSite]
    ignored: frozenset[str]
    """The modules whose import has a comment that asks for silence, or that a notebook installs."""
    script: Manifest | None = None


def scanned_modules(files: FileCache, language: Language, path: str) -> list[str]:
    """Return every library's module that a file imports, and perhaps more. Raises OSError."""
    return files.get("modules", path, lambda: _scanned(language, Path(path))).split()


def parsed(files: FileCache, language: Language, path: Path) -> SourceFile:
    """Return what a file imports. Raises OSError."""
    record = files.get("imports", str(path), lambda: _record(language, path))
    rows, ignored, is_script = json.loads(record)
    sites = [
        ImportSite(Import(module, name), Span(line, column), Span(line, column), *flags)
        for module, name, line, column, *flags in rows
    ]
    script = own_manifest(language, path, read_source(path)) if is_script else None
    return SourceFile(path, sites, frozenset(ignored), script)


def _scanned(language: Language, path: Path) -> str:
    text, inline = read_source(path), ecosystem_of(language).inline_format
    modules = {_as_kept(language, module) for module in _scanner(language)(text)}
    if path.suffix.lower() == ".ipynb" or (inline and inline.marker in text):
        modules.add(UNCLEAR)
    return " ".join(modules)


@cache
def _scanner(language: Language) -> Callable[[str], Iterable[str]]:
    """A scanner yields "" for an import that is not written in a usual form."""
    scan: Callable[[str], Iterable[str]] = ecosystem_of(language).load("syntax.scan:modules_in")
    return scan


@lru_cache(maxsize=1 << 13)  # A project's files repeat their imports.
def _as_kept(language: Language, module: str) -> str:
    if not module:
        return UNCLEAR
    if len(module) > LONGEST_MODULE or language.is_standard(module):
        return ""
    return without_credentials(module) if language.library_names(module) else ""


def _record(language: Language, path: Path) -> str:
    text = read_source(path)
    if ".min." in path.name or any(mark in text for mark in ecosystem_of(language).check.built):
        return json.dumps([[], [], False])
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
    is_script = own_manifest(language, path, text) is not None
    return json.dumps([rows, sorted(ignored), is_script], separators=(",", ":"))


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
