"""Finds and reads the files that are a project's own."""

import errno
import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from alongside.languages import LANGUAGES
from alongside.limits import LARGEST_SOURCE_BYTES
from alongside.manifests import is_manifest
from alongside.reading import read_text
from alongside.workspace.disk import Disk, list_folder, settled_stamp, stamp_of
from alongside.workspace.folders import is_foreign, lineage

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_SUFFIXES = tuple(suffix for language in LANGUAGES for suffix in language.suffixes)


class Folder(NamedTuple):
    """The names in a folder that are worth a look. They hold for as long as `stamp` does."""

    stamp: str
    files: list[str]
    folders: list[str]
    has_manifest: bool


class _IgnoreFile:
    """Read only when a folder is listed afresh, as loading the matcher takes a while."""

    def __init__(self, folder: Path, name: str) -> None:
        self.folder = folder
        self._path = folder / name
        self.exists = stamp_of(self._path) is not None
        self.stamp = settled_stamp(self._path) if self.exists else ""

    @cached_property
    def _rules(self) -> "GitIgnoreSpec":
        from pathspec import GitIgnoreSpec

        lines = []
        for line in Disk().text(self._path).splitlines():
            try:
                GitIgnoreSpec.from_lines([line])
            except (ValueError, re.error):  # Git, too, passes over a malformed pattern.
                continue
            lines.append(line)
        return GitIgnoreSpec.from_lines(lines)

    def verdict(self, folder: Path, name: str) -> bool | None:
        """Whether the rules ignore `name`, or None if none speaks of it."""
        parts = folder.parts[len(self.folder.parts) :]
        return self._rules.check_file("/".join((*parts, name))).include


def walk(
    root: Path, known: Mapping[str, Folder], enter: Callable[[Path, Folder], bool]
) -> Iterator[tuple[Path, Folder]]:
    """Each folder of the project's own, the shallowest first. Links to folders are not followed.

    `known` holds an earlier walk's answers, by path. `enter` can shut out a folder below `root`.
    """
    above = lineage(root)
    inherited = [_IgnoreFile(folder, ".gitignore") for folder in above[1:]]
    inherited.append(_IgnoreFile(above[-1], ".git/info/exclude"))
    pending = deque([(root, [rules for rules in inherited if rules.exists])])
    while pending:
        path, ignores = pending.popleft()
        if (own := _IgnoreFile(path, ".gitignore")).exists:
            ignores = [own, *ignores]
        stamps = [settled_stamp(path), *(rules.stamp for rules in ignores)]
        stamp = " ".join(stamps) if all(stamps) else ""
        folder = known.get(str(path))
        if not (folder and stamp and folder.stamp == stamp):
            folder = Folder(stamp, *_own_names(path, ignores))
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


def _own_names(path: Path, ignores: list[_IgnoreFile]) -> tuple[list[str], list[str], bool]:
    listing = list_folder(path)
    if "pyvenv.cfg" in listing.files or "conda-meta" in listing.folders:
        return [], [], False
    # Rules that ignore this very folder were overruled when the user opened it.
    ignores = [r for r in ignores if r.folder == path or not r.verdict(path, "")]

    def is_kept(name: str) -> bool:
        verdicts = (rules.verdict(path, name) for rules in ignores)
        return not next((verdict for verdict in verdicts if verdict is not None), False)

    manifests = {name for name in listing.files if is_manifest(path / name)}
    code = (name for name in listing.files if name.lower().endswith(_SUFFIXES))
    files = sorted(filter(is_kept, manifests.union(code)))
    folders = (name for name in listing.folders - listing.links if not is_foreign(name))
    kept = sorted(name for name in folders if is_kept(f"{name}/"))
    return files, kept, not manifests.isdisjoint(files)
