"""A project's index as kept on disk, which the command line and the server share.

The cache only saves time: one that is missing, damaged or unwritable is done without.
"""

import json
import os
import sys
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from alongside import __version__
from alongside.atomic import write_atomically
from alongside.home import cache_folder
from alongside.languages.usage import Import, Usage
from alongside.workspace.walk import Folder

_MAX_PROJECTS = 64


class Scan(NamedTuple):
    """What was found on disk, by path. A file has a stamp, and no usage if it was passed over."""

    folders: dict[str, Folder]
    files: dict[str, tuple[str, Usage | None]]


def load(key: str) -> Scan:
    try:
        version, stored_key, folders, files = json.loads(_path(key).read_bytes())
        if (version, stored_key) == (__version__, key):
            return Scan(
                {path: Folder(*folder) for path, folder in folders.items()},
                {path: (stamp, usage and _usage(*usage)) for path, (stamp, usage) in files.items()},
            )
    except (OSError, ValueError, TypeError, AttributeError):
        pass
    return Scan({}, {})


def save(key: str, scan: Scan) -> None:
    path = _path(key)
    text = json.dumps([__version__, key, *scan], separators=(",", ":"), default=" ".join)
    with suppress(OSError):
        # It holds words from the user's code, so it is no one else's to read.
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, text.encode("ascii"))
        by_age = sorted(path.parent.iterdir(), key=lambda stored: -stored.stat().st_mtime)
        for stored in by_age[_MAX_PROJECTS:]:
            stored.unlink()


def shared_usage(imports: Iterable[tuple[str, ...]], words: Iterable[str]) -> Usage:
    """A project's files repeat their imports and words, and one copy of each saves megabytes."""
    return Usage(tuple(map(_shared_import, imports)), frozenset(map(sys.intern, words)))


_shared_import = lru_cache(maxsize=1 << 14)(Import._make)


def _usage(imports: list[list[str]], words: str) -> Usage:
    return shared_usage(map(tuple, imports), words.split())


def _path(key: str) -> Path:
    return cache_folder() / "projects" / f"{zlib.crc32(os.fsencode(key)):08x}.json"
