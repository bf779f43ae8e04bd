"""A project's index as kept on disk, which the command line and the server share.

The cache only saves time: one that is missing, damaged or unwritable is done without. It is gzipped
lines of JSON, each of which is one short step for the indexer.
"""

import gzip
import io
import json
import os
import zlib
from collections.abc import Generator, Iterator
from contextlib import suppress
from itertools import accumulate, islice
from pathlib import Path
from typing import NamedTuple

from alongside import __version__
from alongside.atomic import write_atomically
from alongside.home import cache_folder
from alongside.project.file_system import stamp_of
from alongside.project.walk import Folder
from alongside.workspace.records import Record

# docs/command-line.md states these limits.
MAX_PROJECTS = 64
MAX_BYTES = 200_000_000

_ENTRIES_A_LINE = 50
_WITH_SECRETS = "*.lines.gz*"
"""The files of an earlier format, which kept the words of every string literal."""


class Scan(NamedTuple):
    """What was found on disk, by path. A file has a stamp and a record."""

    folders: dict[str, Folder]
    files: dict[str, tuple[str, Record]]


def holds(key: str) -> bool:
    return stamp_of(_path(key)) is not None


def load(key: str) -> Generator[None, None, Scan]:
    scan = Scan({}, {})
    damage = OSError, EOFError, zlib.error, ValueError, TypeError, StopIteration
    with suppress(*damage), gzip.open(_path(key)) as file:
        lines = map(json.loads, file)
        if next(lines) == [__version__, key]:
            for folders, files in lines:
                for path, *folder in folders:
                    scan.folders[path] = Folder(*folder)
                for path, stamp, record in files:
                    scan.files[path] = stamp, record
                yield
            return scan  # Only at the end has gzip compared its checksum.
    return Scan({}, {})


def save(key: str, scan: Scan) -> Iterator[None]:
    content = io.BytesIO()
    with gzip.open(content, "wt", compresslevel=1, encoding="ascii") as file:
        print(json.dumps([__version__, key]), file=file)
        for line in _lines(scan):
            print(json.dumps(line, separators=(",", ":")), file=file)
            yield
    path = _path(key)
    with suppress(OSError):
        for outdated in path.parent.glob(_WITH_SECRETS):
            outdated.unlink(missing_ok=True)
        write_atomically(path, content.getvalue(), private=True)
        _drop_the_oldest(path.parent)


def _lines(scan: Scan) -> Iterator[object]:
    folders = ((path, *folder) for path, folder in scan.folders.items())
    while some_folders := [*islice(folders, _ENTRIES_A_LINE)]:
        yield some_folders, []
    files = ((path, *entry) for path, entry in scan.files.items())
    while some_files := [*islice(files, _ENTRIES_A_LINE)]:
        yield [], some_files


def _drop_the_oldest(folder: Path) -> None:
    by_age = sorted(folder.iterdir(), key=lambda stored: -stored.stat().st_mtime_ns)
    totals = accumulate(stored.stat().st_size for stored in by_age)
    for stored in by_age[min(MAX_PROJECTS, sum(total <= MAX_BYTES for total in totals)) :]:
        stored.unlink()


def _path(key: str) -> Path:
    return cache_folder() / "projects" / f"{zlib.crc32(os.fsencode(key)):08x}.jsonl.gz"
