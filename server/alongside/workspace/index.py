"""Keeps up with what each of a project's files uses."""

import os
from collections.abc import Callable, Generator, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from alongside.ecosystems import ecosystem_of
from alongside.project.file_system import settled_stamp
from alongside.project.folders import is_general_purpose, is_repository
from alongside.project.state import ProjectState
from alongside.project.walk import Folder
from alongside.source.companion_table import table_checksum
from alongside.source.handmade_patterns import patterns_checksum
from alongside.source.language import Language
from alongside.workspace import index_cache
from alongside.workspace.contents import Contents
from alongside.workspace.files import WALKER
from alongside.workspace.records import FORMAT, Record, read_record, record_of


class ScanLimit(NamedTuple):
    files: int
    folders: int


# docs/limits.md states these limits. A command stops at the first, and so is always quick.
QUICK_SCAN = ScanLimit(files=5_000, folders=10_000)
FULL_SCAN = ScanLimit(files=60_000, folders=60_000)
MANY_FILES = 200
"""From this many on, it is worth starting a process to read them."""

# A file that the cache has missed is only read again, which is cheaper than storing all anew.
_UNSAVED_SHARE = 0.01
_FILES_PER_STEP = 16


class Index:
    """Its work comes in steps, as generators, so that a caller can pause or drop it at any file."""

    def __init__(self, language: Language, root: Path, recursive: bool, background: bool) -> None:
        self._language = language
        self._root = root
        self._recursive = recursive
        self.background = background
        # The nearest files come first only where the rest would take long.
        self._limit = (
            FULL_SCAN if background and index_cache.holds(self._key(FULL_SCAN)) else QUICK_SCAN
        )
        self._scan = index_cache.Scan({}, {})
        self._loaded_key = ""
        self._unsaved = 0
        self._state: ProjectState | None = None
        self._buffer_records: dict[str, tuple[str, Record]] = {}

    def refresh(
        self, new_state: Callable[[], ProjectState], buffers: Mapping[Path, str], scan: bool
    ) -> Iterator[Contents | None]:
        """Read the buffers and, if `scan`, the disk. Yield None at each step, or new contents."""
        if scan or self._state is None:
            if not is_general_purpose(self._root):
                yield from self._rescan()
            self._state = new_state()
        contents = Contents()
        yield from contents.gather(self._state, self._records(dict(buffers)))
        yield contents
        is_cut_short = (
            len(self._scan.files) == QUICK_SCAN.files
            or len(self._scan.folders) == QUICK_SCAN.folders
        )
        if self.background and self._limit is QUICK_SCAN and is_cut_short:
            self._limit = FULL_SCAN
            yield from self.refresh(new_state, buffers, scan=True)

    def _key(self, limit: ScanLimit) -> str:
        kind = f"{FORMAT}.{patterns_checksum(self._language)}.{table_checksum(self._language)}"
        return f"{self._language.name} {kind} {self._recursive} {limit.files} {self._root}"

    def _rescan(self) -> Iterator[None]:
        """Read the files that have changed since the last look."""
        old, key = self._scan, self._key(self._limit)
        if key != self._loaded_key:
            old = yield from index_cache.load(key)
            old.files.update(self._scan.files)
            self._loaded_key = key
        new = index_cache.Scan({}, {})
        unread = yield from self._compare(old, new)
        for path, record in zip(unread, self._read(unread), strict=True):
            new.files[path] = new.files[path][0], record
            yield
        self._scan = new
        self._unsaved += sum(1 for path in unread if new.files[path][0])
        self._unsaved += len(old.files.keys() - new.files.keys())
        self._unsaved += sum(
            1 for p, f in new.folders.items() if f.stamp and f != old.folders.get(p)
        )
        if self._unsaved > _UNSAVED_SHARE * len(new.files):
            yield from index_cache.save(key, new)
            self._unsaved = 0

    def _compare(
        self, old: index_cache.Scan, new: index_cache.Scan
    ) -> Generator[None, None, list[str]]:
        """Fill `new` with what is on disk now, and return the files that must be read."""
        unread: list[str] = []
        suffixes = self._language.suffixes
        for place, folder in WALKER.walk(self._root, old.folders, self._belongs):
            new.folders[str(place)] = folder
            above = f"{place}{os.sep}"
            yield
            for path in (above + name for name in folder.files if name.lower().endswith(suffixes)):
                stamp, entry = settled_stamp(path), old.files.get(path)
                if not (entry and stamp and entry[0] == stamp):
                    entry = stamp, ""
                    unread.append(path)
                new.files[path] = entry
                if len(new.files) == self._limit.files:
                    return unread
                if not len(new.files) % _FILES_PER_STEP:
                    yield
            if len(new.folders) == self._limit.folders or not self._recursive:
                break
        return unread

    def _belongs(self, path: Path, folder: Folder) -> bool:
        """Whether a folder below the root is not another project."""
        if is_repository(path):
            return False
        return not (folder.has_manifest and ecosystem_of(self._language).manifests_in(path))

    def _read(self, paths: list[str]) -> Iterator[Record]:
        if self.background and len(paths) >= MANY_FILES:
            from alongside.workspace.parser_process import read_in_subprocess

            return read_in_subprocess(self._language, paths)
        return (read_record(self._language, Path(path)) for path in paths)

    def _records(self, buffers: Mapping[Path, str]) -> Iterator[tuple[str, Record]]:
        """Yield each file's record from the last scan or, if it is open, from its buffer."""
        texts = {str(path): text for path, text in buffers.items()}
        known, self._buffer_records = self._buffer_records, {}
        for key, (_, record) in self._scan.files.items():
            if (text := texts.get(key)) is not None:
                is_known = key in known and known[key][0] is text
                record = known[key][1] if is_known else record_of(self._language, Path(key), text)
                self._buffer_records[key] = text, record
            if record:
                yield key, record
