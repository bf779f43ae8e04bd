"""What a project runs on: its language versions, its runtimes, and its packages' versions."""

from __future__ import annotations

import fnmatch
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import ClassVar, NamedTuple, Protocol

from alongside.bundled_data import BundledData
from alongside.manifest import Dependency, Manifest
from alongside.project.file_system import CachedFileSystem
from alongside.project.lock_file import LockFile, LockParser, Release, read_lock_file
from alongside.project.versions import Version, VersionRange, is_before, range_of, version_of
from alongside.source.language import Language

_PIN = re.compile(r"^[ \t]*(?:[a-z]+[-@]?)?(\d+(?:\.\d+)?)", re.MULTILINE)


class Installed(NamedTuple):
    version: str
    summary: str
    licence: str | None = None


class ProjectFiles(Protocol):
    """The part of a `ProjectState` from which its platform is read."""

    language: Language
    root: Path | None
    fs: CachedFileSystem
    ancestors: list[Path]
    manifests: list[Manifest]
    declared: frozenset[str]

    def installed(self, package: str) -> Installed | None: ...


class Platform:
    """Each part is read when it is first asked for. What is not stated counts as current.

    Each ecosystem has a subclass. Packages may be named in any spelling.
    """

    data: ClassVar[BundledData]
    """Its `runtimes.txt` lists the signs of each runtime."""
    lock_formats: ClassVar[Mapping[str, LockParser]] = {}
    """By the file's name. In one folder, the first wins."""

    def __init__(self, state: ProjectFiles) -> None:
        self._state = state
        self._fs = state.fs
        self.waits = True
        """If not, a large lock file counts as empty until another thread has read it."""

    @cached_property
    def language_versions(self) -> VersionRange:
        """Those that the project supports."""
        stated = map(range_of, self._language_ranges())
        return next((each for each in stated if each != VersionRange()), VersionRange())

    @cached_property
    def runtimes(self) -> frozenset[str]:
        """Such as `browser` or `android`: the runtimes that descriptions name as hosts."""
        files = (f"./{name}" for home in self._homes for name in self._fs.list(home).files)
        # What a monorepo's root declares says nothing of where a member runs.
        own = (m for m in self._state.manifests if m.project_folder == self._state.root)
        declared = (dependency.package for manifest in own for dependency in manifest.dependencies)
        signs = {*declared, *files, *self._runtime_signs()}
        return frozenset(
            runtime
            for runtime, patterns in self.data.groups("runtimes.txt").items()
            if not signs.isdisjoint(patterns)
            or any(fnmatch.filter(signs, pattern) for pattern in patterns if "*" in pattern)
        )

    @property
    def lock_path(self) -> Path | None:
        return self._lock[0] if self._lock else None

    @cached_property
    def lock_file(self) -> LockFile:
        """The project's own or its monorepo's. It is empty if there is none."""
        if self._lock is None:
            return LockFile()
        self._fs.depend_on(self._lock[0])
        found = read_lock_file(*self._lock, self.waits)
        if found is None:
            self._fs.expire(self._lock[0])
        return found or LockFile()

    @cached_property
    def locked_packages(self) -> frozenset[str]:
        """Those that are locked for this project, and not just for another of its monorepo."""
        return self.lock_file.brought_by(self._state.declared)

    def locked(self, package: str) -> Release | None:
        """Return the locked release. Of several, it is the one that this project gets."""
        package = self._state.language.normalise_package(package)
        releases = self.lock_file.releases.get(package, [])
        if len(releases) < 2:
            return next(iter(releases), None)
        chosen = (self.lock_file.chosen.get((member, package)) for member in self._members)
        version, wanted = next(filter(None, chosen), None), self.declared_range(package)

        def rank(release: Release) -> tuple[object, ...]:
            numbers = version_of(release.version) or (0,)
            return release.version == version, wanted.allows(numbers), numbers

        return max(releases, key=rank)

    def release(self, package: str) -> Release | None:
        """Return the installed release, or else the locked one."""
        installed, locked = self._state.installed(package), self.locked(package)
        if installed is None:
            return locked
        if locked and locked.version == installed.version:
            return locked._replace(licence=installed.licence or locked.licence)
        return Release(installed.version, installed.licence)

    def declared_range(self, package: str) -> VersionRange:
        """Return the versions that the manifests allow, by their own range or their framework's."""
        stated = map(
            range_of, self._package_ranges(self._state.language.normalise_package(package))
        )
        return next((each for each in stated if each != VersionRange()), VersionRange())

    def major(self, package: str) -> int | None:
        """Return the major version that the project has. None means the current one, or none."""
        wanted = self.declared_range(package)
        if wanted.only_major is not None:  # The usual case, for which no lock file is read.
            return wanted.only_major
        version = self._resolved(package, wanted)
        return version[0] if version else wanted.highest_major

    def is_at_least(self, package: str, version: Version) -> bool:
        """Return whether the project has, or would get, that version or a later one."""
        wanted = self.declared_range(package)
        if not wanted.reaches(version) or (wanted.lowest and wanted.is_at_least(version)):
            return wanted.reaches(version)
        resolved = self._resolved(package, wanted)
        return resolved is None or not is_before(resolved, version)

    def has(self, package: str) -> bool:
        """Return whether the package is declared or locked, or with no lock file, installed."""
        package = self._state.language.normalise_package(package)
        if package in self._state.declared or package in self.locked_packages:
            return True
        return not self.lock_file.releases and self._state.installed(package) is not None

    def fitting_version(self, package: str, newest: str | None) -> str | None:
        """Return the release for a new dependency: the newest, unless the project rules it out."""
        return newest

    def _resolved(self, package: str, wanted: VersionRange) -> Version | None:
        """Return the locked or installed version, unless the manifest has since ruled it out."""
        for source in (self.locked, self._state.installed) if self.has(package) else ():
            found = source(package)
            if found and (version := version_of(found.version)) and wanted.allows(version):
                return version
        return None

    def _language_ranges(self) -> Iterable[str]:
        """Yield what is written of the language's versions, the most reliable first."""
        raise NotImplementedError

    def _package_ranges(self, package: str) -> Iterable[str]:
        """Yield what is written of the package's versions, the most reliable first."""
        raise NotImplementedError

    def _runtime_signs(self) -> Iterable[str]:
        """Yield the signs that are neither a declared package nor a file's name."""
        return ()

    def _written_after(self, package: str, pattern: re.Pattern[str]) -> Iterator[str]:
        """Yield the pattern's `range`, where it follows the package's name in a manifest."""
        for manifest, dependency in self._declarations.get(package, ()):
            if found := pattern.match(manifest.text, dependency.end, dependency.end + 500):
                yield found["range"]

    def _pinned(self, files: tuple[str, ...], tools: str) -> Iterator[str]:
        """Yield the versions in files such as .nvmrc, and those that asdf or mise gives `tools`."""
        tool = re.compile(rf"""^(?:{tools})[ \t=]+["']?(?:[a-z]+-)?(\d+(?:\.\d+)?)""", re.MULTILINE)
        for folder in self._state.ancestors:
            for name in files:
                yield "|".join(_PIN.findall(self._fs.text(folder / name)))
            for name in ".tool-versions", "mise.toml", ".mise.toml":
                yield "|".join(tool.findall(self._fs.text(folder / name)))

    @cached_property
    def _lock(self) -> tuple[Path, LockParser] | None:
        formats = self.lock_formats.items()
        choices = ((home / name, parse) for home in self._homes for name, parse in formats)
        return next((choice for choice in choices if self._fs.is_file(choice[0])), None)

    @cached_property
    def _declarations(self) -> dict[str, list[tuple[Manifest, Dependency]]]:
        found: dict[str, list[tuple[Manifest, Dependency]]] = {}
        for manifest in self._state.manifests:
            for dependency in manifest.dependencies:
                found.setdefault(dependency.package, []).append((manifest, dependency))
        return found

    @cached_property
    def _homes(self) -> list[Path]:
        """The project's folder, and those above it whose manifests it relies on."""
        folders = {manifest.project_folder for manifest in self._state.manifests}
        return [f for f in self._state.ancestors if f == self._state.root or f in folders]

    @cached_property
    def _members(self) -> list[str]:
        """The homes, as the lock file names them."""
        top = self.lock_path.parent if self.lock_path else None
        return [f.relative_to(top).as_posix() for f in self._homes if top and f.is_relative_to(top)]
