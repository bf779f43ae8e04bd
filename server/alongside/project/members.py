"""The packages of a monorepo, which are read once for all of them."""

from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from alongside.manifest import Manifest
from alongside.project.file_system import CachedFileSystem

T = TypeVar("T")


class Members:
    """`read` gives a folder's manifests as they are saved."""

    def __init__(
        self, fs: CachedFileSystem, folders: Iterable[Path], read: Callable[[Path], list[Manifest]]
    ) -> None:
        self.fs = fs
        self.folders = dict.fromkeys(folders)
        self._read = read
        self._derived: dict[object, Any] = {}

    @cached_property
    def manifests(self) -> list[Manifest]:
        return [manifest for folder in self.folders for manifest in self._read(folder)]

    @cached_property
    def named(self) -> dict[str, list[Manifest]]:
        found: dict[str, list[Manifest]] = {}
        for manifest in self.manifests:
            if manifest.name:
                found.setdefault(manifest.name, []).append(manifest)
        return found

    @cached_property
    def declared(self) -> frozenset[str]:
        return frozenset(d.package for manifest in self.manifests for d in manifest.dependencies)

    def derived(self, work_out: Callable[["Members"], T]) -> T:
        """Return what `work_out` gives for these members, computed once."""
        if work_out not in self._derived:
            self._derived[work_out] = work_out(self)
        found: T = self._derived[work_out]
        return found
