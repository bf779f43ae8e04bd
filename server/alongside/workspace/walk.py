"""Finds and reads the files that are a project's own."""

import errno
import os
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from alongside.ecosystems import LANGUAGES
from alongside.limits import LARGEST_SOURCE_BYTES
from alongside.manifest import is_manifest
from alongside.reading import read_text
from alongside.workspace.disk import Listing, list_folder, settled_stamp
from alongside.workspace.folders import AMBIGUOUS, COPIED, SOURCES, is_foreign, lineage
from alongside.workspace.gitignore import IgnoreFile

_SUFFIXES = tuple(suffix for language in LANGUAGES for suffix in language.suffixes)


class Folder(NamedTuple):
    """The names in a folder that are worth a look. They hold for as long as `stamp` does."""

    stamp: str
    files: list[str]
    folders: list[str]
    has_manifest: bool


def walk(
    root: Path,
    known: Mapping[str, Folder],
    enter: Callable[[Path, Folder], bool],
    everything: bool = False,
) -> Iterator[tuple[Path, Folder]]:
    """Each folder of the project's own, the shallowest first. Links to folders are not followed.

    `known` holds an earlier walk's answers, by path. `enter` can shut out a folder below `root`.
    With `everything`, files of any kind are listed, vendored and generated folders are entered,
    and `has_manifest` is not worked out.
    """
    above = lineage(root)
    places = [*((folder, ".gitignore") for folder in above[1:]), (above[-1], ".git/info/exclude")]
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
            folder = Folder(stamp, *_own_names(path, above[-1], ignores, everything))
        if path == root or enter(path, folder):
            yield path, folder
            pending.extend((path / name, ignores) for name in folder.folders)


def source_files(folder: Path, most_folders: int | None = None) -> Iterator[Path]:
    """Every source file and manifest below `folder`, those of nested projects included."""
    for path, found in islice(walk(folder, {}, lambda *_: True), most_folders):
        yield from (path / name for name in found.files)


def read_source(path: Path) -> str:
    """A source file's text, with its line ends and any byte order mark. Raises OSError."""
    if path.stat().st_size > LARGEST_SOURCE_BYTES:
        raise OSError(
            errno.EFBIG, f"over the limit of {LARGEST_SOURCE_BYTES // 10**6} MB", str(path)
        )
    return read_text(path, LARGEST_SOURCE_BYTES)[0]


def _own_names(
    path: Path, top: Path, ignores: list[IgnoreFile], everything: bool
) -> tuple[list[str], list[str], bool]:
    """The files and the folders to keep, and whether one of the files is a manifest."""
    listing = list_folder(path)
    if _holds_installed(path, listing):
        return [], [], False
    manifests = {name for name in listing.files if not everything and is_manifest(path / name)}
    files = manifests.union(n for n in listing.files if everything or n.lower().endswith(_SUFFIXES))
    folders = [
        f"{name}/"
        for name in listing.folders - listing.links
        if not is_foreign(name)
        or (everything and name.lower() in COPIED)
        or (name.lower() in AMBIGUOUS and _is_source(path / name, top))
    ]
    ignored: dict[str, bool] = {}
    for rules in reversed(ignores):
        ignored |= rules.verdicts(path, [*files, *folders])
    kept = sorted(name for name in files if not ignored.get(name))
    entered = sorted(name[:-1] for name in folders if not ignored.get(name))
    return kept, entered, not manifests.isdisjoint(kept)


def _holds_installed(path: Path, listing: Listing) -> bool:
    """Whether a folder is a Python environment, or is filled by Composer, Go or Bundler."""
    if "pyvenv.cfg" in listing.files or "conda-meta" in listing.folders:
        return True
    if path.name == "vendor":
        return not listing.files.isdisjoint(("autoload.php", "modules.txt"))
    return {"gems", "specifications"} <= listing.folders


def _is_source(folder: Path, top: Path) -> bool:
    """Whether a folder with a name like `build` is a package or a part of one, and not output."""
    if not SOURCES.isdisjoint(folder.parts[len(top.parts) :]):
        return True
    files = list_folder(folder).files
    is_python = "__init__.py" in files or os.access(folder.with_name("__init__.py"), os.F_OK)
    return is_python or any(is_manifest(folder / name) for name in files)
