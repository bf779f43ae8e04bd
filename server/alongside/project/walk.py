"""Finds and reads the files that are a project's own."""

import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from alongside.project.ecosystem import Ecosystem
from alongside.project.file_system import Listing, list_folder, settled_stamp
from alongside.project.folders import (
    AMBIGUOUS,
    COPIED,
    SOURCES,
    ancestors,
    installed_beside,
    is_skipped,
)
from alongside.project.gitignore import IgnoreFile

_MOST_FOLDERS = 60_000  # docs/limits.md states this limit.
_OTHER_INSTALL_MARKERS = [("vendor", "modules.txt")]  # Of ecosystems that are not supported.


class Folder(NamedTuple):
    """The names in a folder that are worth a look. They hold for as long as `stamp` does."""

    stamp: str
    files: list[str]
    folders: list[str]
    has_manifest: bool
    hidden: Sequence[str] = ()
    """Its hidden folders, which no walk enters. Only a walk for `everything` lists them."""


class Walker:
    """Finds the source files and manifests of some ecosystems, and skips what they installed."""

    def __init__(self, ecosystems: Sequence[Ecosystem]) -> None:
        patterns = (each.pattern for ecosystem in ecosystems for each in ecosystem.formats)
        self._is_manifest = re.compile("|".join(patterns)).fullmatch
        self._suffixes = tuple(suffix for each in ecosystems for suffix in each.language.suffixes)
        self._package_markers = [each.package_marker for each in ecosystems if each.package_marker]
        markers = (marker for each in ecosystems for marker in each.install_markers)
        self._install_markers = [*markers, *_OTHER_INSTALL_MARKERS]
        self._install_records = [*filter(None, (each.install_record for each in ecosystems))]

    def walk(
        self,
        root: Path,
        known: Mapping[str, Folder],
        enter: Callable[[Path, Folder], bool],
        everything: bool = False,
    ) -> Iterator[tuple[Path, Folder]]:
        """Yield the project's own folders, the shallowest first. Links are not followed.

        `known` holds an earlier walk's answers. `enter` can shut out a folder below `root`.
        With `everything`, files of any kind are listed, vendored and generated folders are entered,
        and `has_manifest` is not worked out.
        """
        above = ancestors(root)
        places = [
            *((folder, ".gitignore") for folder in above[1:]),
            (above[-1], ".git/info/exclude"),
        ]
        inherited = [IgnoreFile(at, name) for at, name in places if os.access(at / name, os.F_OK)]
        # Rules that ignore the root were overruled when the user opened it.
        for opened in above[:-1]:
            parent, name = opened.parent, f"{opened.name}/"
            inherited = [
                rules
                for rules in inherited
                if not (rules.covers(parent) and rules.verdicts(parent, [name]).get(name))
            ]
        pending = deque([(root, inherited)])
        while pending:
            path, ignores = pending.popleft()
            if os.access(f"{path}{os.sep}.gitignore", os.F_OK):
                ignores = [IgnoreFile(path, ".gitignore"), *ignores]
            stamps = [settled_stamp(path), *(rules.stamp for rules in ignores)]
            stamp = " ".join(stamps) if all(stamps) else ""
            folder = known.get(str(path))
            if not (folder and stamp and folder.stamp == stamp):
                folder = Folder(stamp, *self._own_names(path, above[-1], ignores, everything))
            if path == root or enter(path, folder):
                yield path, folder
                pending.extend((path / name, ignores) for name in folder.folders)

    def walk_repository(
        self, top: Path, known: Mapping[str, Folder]
    ) -> Iterator[tuple[str, Folder]]:
        """Yield each folder that could supply an import, with its files of any kind."""
        found = self.walk(top, known, lambda *_: True, everything=True)
        return ((str(path), names) for path, names in islice(found, _MOST_FOLDERS))

    def entered_folders(self, folder: Path) -> frozenset[str]:
        """Return the names of the folders in `folder` that `walk_repository` enters."""
        return frozenset(next(self.walk_repository(folder, {}))[1].folders)

    def manifests_among(self, folder: str, names: Iterable[str]) -> set[str]:
        """Return the names in a folder that are those of manifests."""
        parent = folder.rpartition(os.sep)[2]
        return {name for name in names if self._is_manifest(f"{parent}/{name}".lower())}

    def _own_names(
        self, path: Path, top: Path, ignores: list[IgnoreFile], everything: bool
    ) -> tuple[list[str], list[str], bool, list[str]]:
        """Return the fields of a `Folder` after its stamp."""
        listing = list_folder(path)
        if self._holds_installed(path, listing):
            return [], [], False, []
        if not everything:
            listing = self._without_installed(path, listing)
        manifests = set() if everything else self.manifests_among(str(path), listing.files)
        files = manifests.union(
            n for n in listing.files if everything or n.lower().endswith(self._suffixes)
        )
        folders = [
            f"{name}/"
            for name in listing.folders - listing.links
            if not is_skipped(name)
            or (everything and name.lower() in COPIED)
            or (name.lower() in AMBIGUOUS and self._is_source(path / name, top))
        ]
        ignored: dict[str, bool] = {}
        for rules in reversed(ignores):
            ignored |= rules.verdicts(path, [*files, *folders])
        kept = sorted(name for name in files if not ignored.get(name))
        entered = sorted(name[:-1] for name in folders if not ignored.get(name))
        hidden = sorted(name for name in listing.folders if everything and name.startswith("."))
        return kept, entered, not manifests.isdisjoint(kept), hidden

    def _holds_installed(self, path: Path, listing: Listing) -> bool:
        """Whether a package manager has filled a folder."""
        names = listing.files | listing.folders
        return any(
            name in ("*", path.name) and names.issuperset(held)
            for name, *held in self._install_markers
        )

    def _without_installed(self, path: Path, listing: Listing) -> Listing:
        """Return the listing less the packages that were installed among the project's files."""
        installed = {
            name
            for ending, record in self._install_records
            for folder in listing.folders
            if folder.endswith(ending)
            for name in installed_beside(path / folder, record)
        }
        return listing._replace(
            files=listing.files - installed, folders=listing.folders - installed
        )

    def _is_source(self, folder: Path, top: Path) -> bool:
        """Whether a folder with a name like `build` is in or is a package, and not output."""
        if not SOURCES.isdisjoint(folder.parts[len(top.parts) :]):
            return True
        files = list_folder(folder).files
        markers = (at / name for at in (folder, folder.parent) for name in self._package_markers)
        is_package = any(os.access(marker, os.F_OK) for marker in markers)
        return is_package or bool(self.manifests_among(str(folder), files))
