"""The source files that a repository's authors wrote, by the rules that the server indexes by."""

import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from alongside.ecosystems import language_of
from alongside.project.file_system import MAX_FOLDER_ENTRIES
from alongside.project.folders import is_repository
from alongside.source.language import Language
from alongside.source.source import Source
from alongside.workspace.files import WALKER, read_source
from alongside.workspace.records import MAX_BYTES, is_generated
from alongside_trainer.corpus.origins import OriginError, Problem, find_origins
from alongside_trainer.corpus.repositories import open_origin


class SourceText(NamedTuple):
    repo: str
    path: Path
    """From the repository's root."""
    language: Language
    text: str
    """For a notebook, the code of its cells."""


def read_sources(places: Sequence[str], report: Callable[[Problem], None]) -> Iterator[SourceText]:
    """The code in folders, bare repositories, git URLs and archives, one repository at a time."""
    for origin in find_origins(places, report):
        with tempfile.TemporaryDirectory() as scratch:
            try:
                repositories = open_origin(origin, Path(scratch)).repositories
            except (OriginError, OSError) as error:
                report(Problem(origin.name, str(error)))
                continue
            for name, root, *_ in repositories:
                for path in own_files(root, report):
                    language = language_of(path)
                    if language and (source := read_code(path, language, report)):
                        yield SourceText(name, path.relative_to(root), language, source.text)


def own_files(root: Path, report: Callable[[Problem], None]) -> Iterator[Path]:
    """The source files and manifests that are not vendored, ignored or a nested repository's."""
    for folder, found in WALKER.walk(root, {}, lambda path, _: not is_repository(path)):
        # The server passes in silence over what it cannot list. A corpus has to count it.
        try:
            with os.scandir(folder) as listing:
                entries = list(listing)
        except OSError as error:
            report(Problem(str(folder), _reason(error)))
            continue
        if len(entries) > MAX_FOLDER_ENTRIES:
            report(Problem(str(folder), f"only {MAX_FOLDER_ENTRIES:,} of its entries are read"))
        # A link leads to a file that is read anyway, or to one that is not the repository's.
        links = {entry.name for entry in entries if entry.is_symlink()}
        for link in map(folder.joinpath, sorted(links)):
            if language_of(link) and not os.access(link, os.F_OK):
                report(Problem(str(link), "a broken link"))
        yield from (folder / name for name in found.files if name not in links)


def read_code(path: Path, language: Language, report: Callable[[Problem], None]) -> Source | None:
    """A file's code, or None if it is generated, or unreadable and so reported."""
    try:
        if path.stat().st_size > MAX_BYTES:
            report(Problem(str(path), f"over {MAX_BYTES // 10**6} MB"))
            return None
        text = read_source(path)
    except OSError as error:
        report(Problem(str(path), _reason(error)))
        return None
    source = language.parse(text, path.suffix)
    if "\0" in text or (text and not source.text):
        report(Problem(str(path), f"not {language.name} code"))
        return None
    return None if is_generated(path.name, source.text) else source


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
