"""The description that each package in `alongside.ecosystems` gives of itself."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from alongside.limits import LONGEST_MANIFEST
from alongside.manifest.manifest import Manifest, ManifestError
from alongside.manifest.package_managers import PackageManagers
from alongside.project.check_rules import CheckRules
from alongside.project.file_system import list_folder
from alongside.reading import read_text
from alongside.source.language import Language


class Format(NamedTuple):
    """A kind of manifest."""

    reader: str
    """Its `Manifest` class, as "module:Class" in the ecosystem's `manifests` package."""
    pattern: str
    """A regular expression for "folder/file", in lower case."""
    included: tuple[str, ...] = ()
    """The suffixes of included files that have this format whatever their name. "*" is any."""


class InlineFormat(NamedTuple):
    """A block in which a script declares its own dependencies."""

    reader: str
    """A "module:function" that takes a path and a text, and returns a `Manifest` or None."""
    marker: str
    """Text that every such script holds."""


class EditorFiles(NamedTuple):
    """Which files an editor extension hands to the server, beyond the language's `editor_ids`."""

    title: str
    """The language's name for people."""
    patterns: tuple[str, ...]
    """Globs for files that editors have no language id for."""
    included_ids: tuple[str, ...] = ()
    """The language ids of files that a manifest may include under any name."""
    including: tuple[str, ...] = ()
    """Globs for the names of the manifests that include such files."""


class Ecosystem(NamedTuple):
    """A language with its packaging. Classes are given by name, so that parsers load on use."""

    language: Language
    project: str
    """The name of the `ProjectState` subclass in the ecosystem's `project` package."""
    formats: tuple[Format, ...]
    """In a folder that has several, the earlier is the better place for a new dependency."""
    package_managers: PackageManagers
    watched: tuple[str, ...]
    """Globs for the names of the files, other than source files, that a project is read from."""
    editor: EditorFiles
    manifest_folder: str = ""
    """A subfolder whose manifests belong to the project above it."""
    inline_format: InlineFormat | None = None
    team_config: tuple[str, ...] = ()
    """The manifest that has a place for a tool's settings, then the keys that lead there."""
    tooling: str = ""
    """A regular expression for the paths of files that only build or document a project."""
    type_stubs: str = ""
    """A regular expression for the names of files that hold only types."""
    has_dev_dependencies: bool = True
    install_markers: tuple[tuple[str, ...], ...] = ()
    """What marks a folder of installed packages: its name or "*", then entries that it holds."""
    install_record: tuple[str, str] | None = None
    """The ending of an installed package's folder of metadata, and its list of installed files."""
    package_marker: str = ""
    """The name of a file that makes its folder a package of source files."""
    check: CheckRules = CheckRules()

    def load(self, reference: str) -> Any:
        """Return the object that "module:name" stands for in the ecosystem's package."""
        module, _, name = reference.partition(":")
        return getattr(import_module(f"alongside.ecosystems.{self.language.name}.{module}"), name)

    def is_tooling(self, path: PurePath) -> bool:
        """Whether a file, given from its project's root, only builds or documents the project."""
        return re.fullmatch(self.tooling, path.as_posix().lower()) is not None

    def is_type_stub(self, path: PurePath) -> bool:
        return re.fullmatch(self.type_stubs, path.name.lower()) is not None

    def format_of(self, path: PurePath) -> Format | None:
        """Return the format that a file's name stands for."""
        name = format_key(path)
        return next((each for each in self.formats if re.fullmatch(each.pattern, name)), None)

    def included_format(self, suffix: str) -> Format | None:
        return next((each for each in self.formats if suffix.lower() in each.included), None)

    def manifests_in(self, folder: Path) -> list[Path]:
        """Return the manifests of the project in `folder`, in the order of `formats`."""
        is_manifest = re.compile("|".join(each.pattern for each in self.formats)).fullmatch
        paths = (
            parent / name
            for parent in {folder, folder / self.manifest_folder}
            for name in list_folder(parent).files
            if is_manifest(f"{parent.name}/{name}".lower())
        )
        return sorted(paths, key=lambda p: (self.formats.index(self.format_of(p)), len(p.name), p))

    def starts_project(self, folder: Path) -> bool:
        """Whether `folder` has manifests, and is not the `manifest_folder` of the one above."""
        found = set(self.manifests_in(folder))
        return bool(found and found - set(self.manifests_in(folder.parent)))

    def parse_manifest(self, path: Path, text: str) -> Manifest:
        """Return `text` read in the format that `path` names. An included file has any name."""
        found = self.format_of(path) or self.included_format(path.suffix)
        reader = (found or self.included_format("*") or self.formats[0]).reader
        manifest: Manifest = self.load(f"manifests.{reader}")(path, text)
        return manifest

    def parse_buffer(self, path: Path, text: str) -> Manifest:
        """Like `parse_manifest`, for an open file. The result is shared: do not change it."""
        return _buffer_parser(self, path)(text)

    def read_manifest(self, path: Path) -> Manifest:
        """Return the manifest on disk. One that cannot be read has a `problem`."""
        try:
            text, encoding = read_text(path, 4 * LONGEST_MANIFEST + 4)
        except OSError as error:
            manifest = self.parse_manifest(path, "")
            manifest.error = ManifestError(str(error.strerror).lower())
            return manifest
        manifest = self.parse_manifest(path, text)
        manifest.encoding = encoding
        return manifest

    def inline_manifest(self, path: Path, text: str) -> Manifest | None:
        """Return a script's own list of dependencies. Its offsets are those of `text`."""
        inline = self.inline_format
        if inline is None or inline.marker not in text:
            return None
        return _read_inline(self.load(f"manifests.{inline.reader}"), path, text)


def format_key(path: PurePath) -> str:
    """Return what a format's pattern is matched against."""
    return f"{path.parent.name}/{path.name}".lower()


@lru_cache(maxsize=16)
def _buffer_parser(ecosystem: Ecosystem, path: Path) -> Callable[[str], Manifest]:
    """A file's earlier texts are not kept, since each may hold a megabyte of syntax tree."""
    return lru_cache(maxsize=1)(partial(ecosystem.parse_manifest, path))


@lru_cache(maxsize=2)  # One request asks many times about the same long text.
def _read_inline(
    read: Callable[[Path, str], Manifest | None], path: Path, text: str
) -> Manifest | None:
    return read(path, text)
