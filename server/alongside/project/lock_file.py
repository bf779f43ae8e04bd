"""What a lock file holds, and reading each one once however many projects share it."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from alongside.limits import LARGEST_AWAITED_LOCK_BYTES, LARGEST_RECORD_BYTES
from alongside.project.file_system import lookup, settled_stamp, stamp_of
from alongside.reading import text_or_nothing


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
        self.providers: dict[str, set[str]] = {}
        """The packages that fill each namespace, where the file says so."""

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


_parsed: dict[Path, tuple[str | int, LockFile]] = {}
"""Each file's last reading, after the stamp or the hash that it had then."""


def read_lock_file(path: Path, parse: LockParser, waits: bool) -> LockFile | None:
    """Return what is locked, or None for a large file that is unread, unless the caller `waits`."""
    size = (stamp_of(path) or (0, 0))[1]
    version = settled_stamp(path) or hash(text_or_nothing(path, LARGEST_RECORD_BYTES))
    known = _parsed.get(path)
    if known is None or known[0] != version:
        if size > LARGEST_AWAITED_LOCK_BYTES and not waits:
            return None
        known = _parsed[path] = version, _parse(path, parse)
    return known[1]


def _parse(path: Path, parse: LockParser) -> LockFile:
    """A file that is damaged or too large locks nothing."""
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
