"""The two jobs of an extraction's workers: to list an origin's files, and to read some of them."""

import json
import os
import zlib
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from alongside import __version__
from alongside.ecosystems import LANGUAGES, is_manifest
from alongside.project.file_system import stamp_of
from alongside_trainer.corpus import git
from alongside_trainer.corpus.history import read_changes
from alongside_trainer.corpus.origins import Origin, OriginError, Problem
from alongside_trainer.corpus.repositories import Checkout, open_origin
from alongside_trainer.corpus.rows import FileRow, SetRow, read_rows
from alongside_trainer.corpus.sources import own_files

# Small enough to spread one repository over the cores, and large enough to repay its manifests.
_BATCH_FILES = 400
_ROWS_VERSION = 3
"""Raise this to have `extract` read every repository again, as when the rule for words changes."""


class FileBatch(NamedTuple):
    repository: Checkout
    paths: list[str]
    reads_history: bool


class OriginListing(NamedTuple):
    stamp: str
    """It changes whenever reading the origin again could give another result."""
    batches: list[FileBatch]
    problems: list[Problem]


class Part(NamedTuple):
    """One language's share of a batch. Rows are compressed JSON lines, which Arrow reads fast."""

    language: str
    files: bytes
    digests: bytes
    """Those of `files`, end to end."""
    sets: bytes
    history: bytes
    raw_imports: set[tuple[str, str]]


def list_origin(origin: Origin, known_stamp: str | None, scratch: Path) -> OriginListing | None:
    """Return an origin's files in batches, or None if it is unchanged. Raises OriginError."""
    stamp = _stamp(_version_of(origin))
    if origin.kind != "folder" and stamp == known_stamp:
        return None
    repositories, refused = open_origin(origin, scratch)
    problems = [Problem(f"{origin.name}/{name}", "cannot be unpacked") for name in refused]
    batches: list[FileBatch] = []
    for repository in repositories:
        found: list[Problem] = []
        paths = list(own_files(repository.root, found.append))
        batches += _batches(repository, paths)
        problems += _named(repository, found)
        if origin.kind == "folder":
            stamp = _stamp(
                [
                    repository.commit,
                    found,
                    *((p, stamp_of(p), os.access(p, os.R_OK)) for p in paths),
                ]
            )
    if stamp == known_stamp:
        return None
    if not batches:
        raise OriginError("it has no source file or manifest, outside any nested repository")
    return OriginListing(stamp, batches, problems)


def read_batch(batch: FileBatch) -> tuple[list[Part], list[Problem]]:
    root = batch.repository.root
    if not root.is_dir():
        raise OriginError("it is gone, or is not on every worker's machine")
    rows = read_rows(root, map(Path, batch.paths))
    git_folder, history = batch.repository.git_folder, {}
    if batch.reads_history and git_folder:
        try:
            history = read_changes(git_folder, batch.repository.commit, root)
        except OriginError as error:
            rows.problems.append(Problem(str(root), f"its history cannot be read: {error}"))
    parts = [
        Part(
            language,
            _json_lines(map(_file_record, rows.files[language])),
            b"".join(row.digest for row in rows.files[language]),
            _json_lines(map(_set_record, rows.sets[language])),
            _json_lines(row._asdict() for row in history.get(language, ())),
            rows.raw_imports[language],
        )
        for language in sorted({*rows.raw_imports, *rows.sets})
    ]
    return parts, _named(batch.repository, rows.problems)


def _version_of(origin: Origin) -> object:
    """What tells one state of an origin from another without opening it."""
    if origin.kind == "url":
        return git.remote_head(origin.location)
    path = Path(origin.location)
    return git.head(path) if origin.kind == "bare" else stamp_of(path)


def _stamp(version: object) -> str:
    # Another release may read the same files differently, or in more languages.
    reader = __version__, _ROWS_VERSION, [language.suffixes for language in LANGUAGES]
    return sha256(ascii((reader, version)).encode()).hexdigest()


def _batches(repository: Checkout, paths: list[Path]) -> Iterator[FileBatch]:
    # A project's manifests make one row together, so the first batch takes all of them.
    manifests = dict.fromkeys(map(str, filter(is_manifest, paths)))
    ordered = [*manifests, *(path for path in map(str, paths) if path not in manifests)]
    start, end = 0, max(_BATCH_FILES, len(manifests))
    while start < len(ordered):
        yield FileBatch(repository, ordered[start:end], reads_history=start == 0)
        start, end = end, end + _BATCH_FILES


def _named(repository: Checkout, problems: list[Problem]) -> list[Problem]:
    """Return the problems with the repository's name in place of its scratch folder."""
    root = str(repository.root)
    return [p._replace(place=repository.name + p.place.removeprefix(root)) for p in problems]


def _file_record(row: FileRow) -> dict[str, object]:
    imports = [
        {"module": module, "name": name or None, "alias": alias or None}
        for module, name, alias in row.usage.imports
    ]
    words = sorted(row.usage.words)
    return {"project": row.project, "suffix": row.suffix, "imports": imports, "words": words}


def _set_record(row: SetRow) -> dict[str, object]:
    return {**row._asdict(), "source": "repositories"}


def _json_lines(records: Iterable[dict[str, object]]) -> bytes:
    text = "\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    return zlib.compress(text.encode(errors="replace"), 1)
