"""Reads of the file system that are remembered, and that can tell when they are out of date."""

import os
import time
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from alongside.limits import DEEPEST_NESTING
from alongside.project.folders import AMBIGUOUS, is_skipped
from alongside.project.globs import Glob, expand_braces, has_wildcard
from alongside.reading import text_or_nothing

MAX_FOLDER_ENTRIES = 50_000
_MAX_GLOB_DEPTH = 4
# Some file systems keep times to two seconds, and a second change within them would go unseen.
_SETTLING_NANOSECONDS = 2_000_000_000


class Listing(NamedTuple):
    files: frozenset[str] = frozenset()
    folders: frozenset[str] = frozenset()
    links: frozenset[str] = frozenset()
    """Those of `folders` that are symbolic links."""


def list_folder(folder: Path) -> Listing:
    """The regular files and the folders in `folder`. One that cannot be read is empty."""
    stamp = settled_stamp(folder)
    return _listed_once(folder, stamp) if stamp else _listed(folder)


@lru_cache(maxsize=32)  # Each package of a monorepo asks about the folder that holds them all.
def _listed_once(folder: Path, stamp: str) -> Listing:
    return _listed(folder)


def _listed(folder: Path) -> Listing:
    files, folders, links = set(), set(), set()
    try:
        with os.scandir(folder) as entries:
            for entry in islice(entries, MAX_FOLDER_ENTRIES):
                try:
                    if entry.is_file():
                        files.add(entry.name)
                    elif entry.is_dir():
                        folders.add(entry.name)
                        if entry.is_symlink():
                            links.add(entry.name)
                except OSError:  # A link that leads to itself.
                    continue
    except (OSError, ValueError):
        return Listing()
    return Listing(frozenset(files), frozenset(folders), frozenset(links))


def stamp_of(path: Path) -> tuple[int, int] | None:
    """A file's or a folder's time of change and size, or None if it is not there."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def settled_stamp(path: Path | str) -> str:
    """A stamp to keep work under, or "" if `path` is missing or may still be changing."""
    try:
        status = os.stat(path)  # noqa: PTH116 (making a Path would cost more than the call)
    except (OSError, ValueError):
        return ""
    if abs(time.time_ns() - status.st_mtime_ns) < _SETTLING_NANOSECONDS:
        return ""
    # Unpacking or copying can keep a file's time and size, but not the time of its status.
    return f"{status.st_mtime_ns}:{status.st_size}:{status.st_ctime_ns}"


class CachedFileSystem:
    """Whatever is worked out from these reads stays true until `is_stale`."""

    def __init__(self) -> None:
        self._stamps: dict[Path, tuple[int, int] | None] = {}
        self._listings: dict[Path, Listing] = {}

    def depend_on(self, path: Path) -> None:
        if path not in self._stamps:
            self._stamps[path] = stamp_of(path)

    def expire(self, path: Path) -> None:
        """Count a file as changed, since what was worked out from it is incomplete."""
        self._stamps[path] = None

    def has_read(self, path: Path) -> bool:
        return path in self._stamps

    def is_stale(self, changed: Path | None = None) -> bool:
        """Whether a read would now give another answer. With `changed`, only it is looked at."""
        if changed is not None:
            return any(map(self._differs, self._stamps.keys() & {changed, *changed.parents[:2]}))
        moved = [path for path, stamp in [*self._stamps.items()] if stamp_of(path) != stamp]
        return any(map(self._differs, moved))

    def _differs(self, path: Path) -> bool:
        # Saving a file often renews its folder's time, and leaves the names in it as they were.
        self._stamps[path] = stamp_of(path)
        return self._listings.get(path) != list_folder(path)

    def list(self, folder: Path) -> Listing:
        listing = self._listings.get(folder)
        if listing is None:
            self.depend_on(folder)
            listing = self._listings[folder] = list_folder(folder)
        return listing

    def is_file(self, path: Path) -> bool:
        return path.name in self.list(path.parent).files

    def text(self, path: Path) -> str:
        """A configuration file's text, or "" if it cannot be read."""
        if not self.is_file(path):
            return ""
        self.depend_on(path)
        return text_or_nothing(path)

    def glob(
        self, folder: Path, pattern: str, is_last: Callable[[Path], object] = lambda _: False
    ) -> Iterable[Path]:
        """The folders that match. `**` stays out of node_modules, and stops where `is_last`."""
        choices = (Path(choice).parts for choice in expand_braces(pattern))
        found = (each for parts in choices for each in self._matching(folder, parts, is_last))
        return [*dict.fromkeys(found)]

    def _matching(
        self, folder: Path, parts: tuple[str, ...], is_last: Callable[[Path], object]
    ) -> Iterable[Path]:
        if len(parts) > DEEPEST_NESTING:
            return []
        found = [folder]
        for part in parts:
            if part == "**":
                level = found
                for _ in range(_MAX_GLOB_DEPTH):
                    level = [*self._children(level, "*")]
                    found = list(dict.fromkeys(found + level))
                    level = [child for child in level if not is_last(child)]
            elif has_wildcard(part):
                found = [*self._children(found, part)]
            else:
                # Without this, each `*/..` would multiply the ways to reach a folder.
                found = [*dict.fromkeys(Path(os.path.normpath(each / part)) for each in found)]
        return found

    def _children(self, folders: Iterable[Path], pattern: str) -> Iterable[Path]:
        glob, found = Glob(pattern), dict[Path, Path]()
        for folder in folders:
            listing = self.list(folder)
            for name in sorted(filter(glob.matches, listing.folders)):
                child, is_link = folder / name, name in listing.links
                may_be_member = not is_skipped(name) or name in AMBIGUOUS
                # A link may stand for a member, but several ways to one folder would multiply.
                if may_be_member and not (is_link and _leads_up(child)):
                    found.setdefault(Path(os.path.realpath(child)) if is_link else child, child)
        return found.values()


def _leads_up(link: Path) -> bool:
    return Path(os.path.realpath(link.parent)).is_relative_to(os.path.realpath(link))


def lookup(data: object, *keys: str) -> object:
    """A value nested in parsed configuration, whose shape is the user's to get wrong."""
    for key in keys:
        data = data.get(key) if isinstance(data, Mapping) else None
    return data


def strings(value: object) -> list[str]:
    """The strings of a setting that may be one string or a list."""
    return [item for item in (value if isinstance(value, list) else [value]) if type(item) is str]
