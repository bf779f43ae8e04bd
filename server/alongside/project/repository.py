"""What a whole repository holds, by name: all that could supply an import."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from alongside.project.file_system import CachedFileSystem
from alongside.project.walk import Folder, Walker
from alongside.reading import text_or_nothing

# docs/limits.md states these limits.
_MOST_HEADS = 2_000
_MOST_NAMESAKES = 200
_HEAD_BYTES = 6_000

T = TypeVar("T")


class NamespacePattern(NamedTuple):
    """How a language's files say which namespace they are in. The pattern's group is the name."""

    suffixes: tuple[str, ...]
    pattern: re.Pattern[str]


class Repository:
    """A snapshot that is read at the first question, and shared by all projects and threads.

    `known` holds an earlier snapshot's folders, which are not listed again if they are unchanged.
    """

    def __init__(
        self, top: Path, walker: Walker, known: Mapping[str, Folder] | None = None
    ) -> None:
        self.top = top
        self.fs = CachedFileSystem()
        self.is_outdated = False
        self._walker = walker
        self._known = known or {}
        self._folders: dict[str, Folder] | None = None
        self._derived: dict[object, Any] = {}
        self._heads: dict[str, tuple[NamespacePattern, list[str]]] = {}
        self._declarers: dict[NamespacePattern, dict[str, list[str]]] = {}

    def renewed(self) -> "Repository":
        return Repository(self.top, self._walker, self._folders or self._known)

    def named(self, stem: str) -> list[Path]:
        """The folders and files whose name, up to the first dot, is `stem` in any letter case."""
        return [Path(folder, name) for folder, name in self._by_stem.get(stem.lower(), ())]

    def declaring(self, declaration: NamespacePattern, name: str, stem: str) -> list[Path]:
        """The files that declare `name`.

        A large repository is not read whole: only its shallowest files, those named `stem`, and
        those in folders named `stem`.
        """
        if declaration not in self._declarers:
            declarers = defaultdict(list)
            for file in islice(self.files(declaration.suffixes), _MOST_HEADS):
                for declared in self._declared_in(file, declaration):
                    declarers[declared].append(file)
            self._declarers[declaration] = declarers
        likely = (
            file
            for folder, entry in self._by_stem.get(stem.lower(), ())
            for file in self._files_at(f"{folder}{os.sep}{entry}")
            if file.endswith(declaration.suffixes)
        )
        found = [
            f for f in islice(likely, _MOST_NAMESAKES) if name in self._declared_in(f, declaration)
        ]
        return [*map(Path, [*self._declarers[declaration].get(name, ()), *found])]

    def files(self, suffixes: tuple[str, ...]) -> Iterator[str]:
        """The paths of the files with these endings, the shallowest first."""
        for path, folder in self.folders.items():
            yield from (f"{path}{os.sep}{name}" for name in folder.files if name.endswith(suffixes))

    def folders_with(self, name: re.Pattern[str]) -> list[Path]:
        """The folders that hold a file whose whole name matches."""
        listed = self.folders.items()
        return [Path(path) for path, found in listed if any(map(name.fullmatch, found.files))]

    def derived(self, work_out: Callable[["Repository"], T]) -> T:
        """What `work_out` returns for this snapshot, computed once."""
        return self.shared(work_out, lambda: work_out(self))

    def shared(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """What `work_out` returned when `key` was first given. It must read through `fs`."""
        if key not in self._derived:
            self._derived[key] = work_out()
        found: T = self._derived[key]
        return found

    def is_changed_by(self, path: Path) -> bool:
        """Whether making, saving or removing `path` has changed an answer."""
        if self._folders is None:
            return self.fs.is_stale(path)
        if (head := self._heads.get(str(path))) and head[1] != _read_names(path, head[0]):
            return True
        folder = next((each for each in path.parents if str(each) in self._folders), None)
        if folder and not _is_alike(
            next(self._walker.walk_repository(folder, {}))[1], self._folders[str(folder)]
        ):
            return True
        return path.name == ".gitignore" or self.fs.is_stale(path)

    def verify(self) -> Iterator[None]:
        """Look for changes that nobody reported, a folder at each step, and set `is_outdated`."""
        folders = self._folders or {}
        for path, found in self._walker.walk_repository(self.top, folders) if folders else ():
            if not (path in folders and _is_alike(found, folders[path])):
                self.is_outdated = True
                return
            folders[path] = found
            yield
        self.is_outdated |= self.fs.is_stale()

    @property
    def folders(self) -> dict[str, Folder]:
        """Each folder by its path, the shallowest first."""
        if self._folders is None:
            self._folders = dict(self._walker.walk_repository(self.top, self._known))
        return self._folders

    @cached_property
    def _by_stem(self) -> dict[str, list[tuple[str, str]]]:
        found = defaultdict(list)
        for path, folder in self.folders.items():
            for name in (*folder.files, *folder.folders):
                found[name.partition(".")[0].lower()].append((path, name))
        return found

    def _files_at(self, path: str) -> Sequence[str]:
        folder = self.folders.get(path)
        return [f"{path}{os.sep}{name}" for name in folder.files] if folder else [path]

    def _declared_in(self, file: str, declaration: NamespacePattern) -> list[str]:
        if file not in self._heads:
            self._heads[file] = declaration, _read_names(Path(file), declaration)
        return self._heads[file][1]


def _is_alike(one: Folder, other: Folder) -> bool:
    return one._replace(stamp=other.stamp) == other


def _read_names(file: Path, declaration: NamespacePattern) -> list[str]:
    return declaration.pattern.findall("\n" + text_or_nothing(file, _HEAD_BYTES))
