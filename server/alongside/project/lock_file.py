"""What a lock file holds, and reading each one once however many projects share it."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from alongside.limits import LARGEST_RECORD_BYTES
from alongside.project.file_system import lookup, settled_stamp
from alongside.reading import text_or_nothing

_reading = Lock()


class Release(NamedTuple):
    """A package at one version. It is `local` if it comes from a folder, as a member does."""

    version: str
    licence: str | None = None
    local: bool = False


class LockFile:
    def __init__(self) -> None:
        self.releases: dict[str, list[Release]] = {}
        """By normalised name. Some package managers lock several versions of one package."""
        self.chosen: dict[tuple[str, str], str] = {}
        """The version that a member has, by its folder below the lock file and the package."""
        self.needs: dict[str, set[str]] = {}
        """What each package depends on, where projects may share the file."""

    def add(
        self,
        name: str,
        version: str,
        licence: str | None = None,
        local: bool = False,
        needs: Iterable[str] | None = None,
    ) -> None:
        if name:
            self.releases.setdefault(name, []).append(Release(version, licence, local))
            if needs is not None:
                self.needs.setdefault(name, set()).update(needs)

    def brought_by(self, packages: frozenset[str]) -> frozenset[str]:
        """Return the locked packages that a project with these has, and no other member's."""
        if not self.needs:
            return frozenset(self.releases)
        found, waiting = set(packages), [*packages]
        while waiting:
            new = self.needs.get(waiting.pop(), set()) - found
            found |= new
            waiting += new
        return frozenset(found & self.releases.keys())


LockParser = Callable[[str], LockFile]
"""It may raise ValueError for a text that is not of its format."""


def read_lock_file(path: Path, parse: LockParser) -> LockFile:
    """Return what is locked. A file that is damaged or too large locks nothing."""
    with _reading:  # The indexer's thread reads ahead, and a request must not start again.
        text = None if settled_stamp(path) else text_or_nothing(path, LARGEST_RECORD_BYTES)
        return _read(path, parse, settled_stamp(path) if text is None else hash(text))


@lru_cache(maxsize=32)
def _read(path: Path, parse: LockParser, stamp: str | int) -> LockFile:
    try:
        return parse(text_or_nothing(path, LARGEST_RECORD_BYTES))
    except (ValueError, RecursionError):
        return LockFile()


def parsed_json(text: str) -> object:
    """Return the data, or None if the text is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def table_at(data: object, *keys: str) -> Mapping[str, object]:
    found = lookup(data, *keys)
    return found if isinstance(found, Mapping) else {}


def list_at(data: object, *keys: str) -> Iterable[object]:
    found = lookup(data, *keys)
    return found if isinstance(found, list) else ()


def text_at(data: object, *keys: str) -> str:
    found = lookup(data, *keys)
    return found if isinstance(found, str) else ""
