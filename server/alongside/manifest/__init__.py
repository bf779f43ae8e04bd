"""Files that declare dependencies: what they declare, and where one more goes.

A format's module, and so its parser, is imported only when a file of that format is read.
"""

import os
import re
from collections.abc import Callable
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from alongside.limits import LONGEST_MANIFEST
from alongside.manifest.manifest import Dependency, Manifest, ManifestError, Slot
from alongside.reading import is_file, read_text

__all__ = [
    "Dependency",
    "Manifest",
    "Slot",
    "is_manifest",
    "language_of_manifest",
    "manifests_in",
    "parse_buffer",
    "parse_manifest",
    "read_manifest",
    "script_manifest",
]


class _Format(NamedTuple):
    language: str
    module: str
    reader: str
    mark: str  # A part of every such name, which spares most files the pattern's compilation.
    names: str  # A pattern for "folder/file", in any letter case.


# In a folder that has several, the earlier is the better place for a new dependency.
_FORMATS = (
    _Format("python", "pyproject", "Pyproject", "pyproject", r".*/pyproject\.toml"),
    _Format("python", "pipfile", "Pipfile", "pipfile", r".*/pipfile"),
    _Format(
        "python",
        "requirements",
        "Requirements",
        "requirements",
        r".*/(.*[-_.])?requirements([-_.].*)?\.(txt|in)|requirements/.*\.(txt|in)",
    ),
    _Format("python", "ini", "SetupCfg", "setup.cfg", r".*/setup\.cfg"),
    _Format("python", "setup_py", "SetupPy", "setup.py", r".*/setup\.py"),
    _Format(
        "python", "conda", "CondaEnvironment", "environment", r".*/environment([-_.].*)?\.ya?ml"
    ),
    _Format("python", "ini", "ToxIni", "tox.ini", r".*/tox\.ini"),
    _Format("javascript", "package_json", "PackageJson", "package.json", r".*/package\.json"),
    _Format("javascript", "npm_settings", "NpmSettings", "pnpm-", r".*/pnpm-workspace\.yaml"),
    _Format("javascript", "npm_settings", "NpmSettings", ".yarnrc", r".*/\.yarnrc\.yml"),
    _Format("java", "java.pom", "Pom", "pom.xml", r".*/pom\.xml"),
    _Format("java", "java.gradle", "GradleBuild", ".gradle", r".*/build\.gradle(\.kts)?"),
    _Format("java", "java.gradle", "GradleSettings", ".gradle", r".*/settings\.gradle(\.kts)?"),
    _Format(
        "java", "java.version_catalogue", "VersionCatalogue", ".versions", r".*/.+\.versions\.toml"
    ),
    _Format("csharp", "csharp.msbuild", "CsProject", ".csproj", r".*/.+\.csproj"),
    _Format("csharp", "csharp.nuget", "PackagesConfig", ".config", r".*/packages\.config"),
    _Format(
        "csharp", "csharp.msbuild", "CentralPackages", ".props", r".*/directory\.packages\.props"
    ),
    _Format("csharp", "csharp.msbuild", "MsBuildFile", ".props", r".*/.+\.props"),
    _Format("csharp", "csharp.msbuild", "MsBuildFile", ".targets", r".*/.+\.targets"),
    _Format("php", "composer_json", "ComposerJson", "composer", r".*/composer\.json"),
    _Format("ruby", "gemspec", "Gemspec", ".gemspec", r".*/.+\.gemspec"),
    _Format(
        "ruby",
        "gemfile",
        "Gemfile",
        "gem",
        r".*/(gems\.rb|.+\.gemfile|gemfile([._-](?!lock|bak|orig)\w+)?)",
    ),
)
_INNER_FOLDERS = {"python": "requirements", "java": "gradle"}
# An included file of no known name is read as this one would be, and else as pip's.
_READ_LIKE = {
    ".rb": "Gemfile",
    ".gradle": "build.gradle",
    ".kts": "build.gradle.kts",
    ".json": "composer.json",
}
_REQUIREMENTS = _FORMATS[2]


def is_manifest(path: Path) -> bool:
    return _format_of(path.parent.name, path.name) is not None


def language_of_manifest(path: Path) -> str | None:
    found = _format_of(path.parent.name, path.name)
    return found.language if found else None


def manifests_in(folder: Path, language_name: str) -> list[Path]:
    """The manifests of the project in `folder`, those in its folder of lists included."""
    found: list[tuple[int, int, Path]] = []
    inner = _INNER_FOLDERS.get(language_name)
    for parent in (folder, folder / inner) if inner else (folder,):
        for name in _file_names(parent):
            kind = _format_of(parent.name, name)
            if kind and kind.language == language_name:
                found.append((_FORMATS.index(kind), len(name), parent / name))
    return [path for *_, path in sorted(found)]


def parse_manifest(path: Path, text: str) -> Manifest:
    """Read `text` in the format that `path` names. An included file may have any name."""
    like = _READ_LIKE.get(path.suffix.lower(), "")
    kind = _format_of(path.parent.name, path.name) or _format_of("", like) or _REQUIREMENTS
    reader: type[Manifest] = getattr(
        import_module(
            f"alongside.ecosystems.{kind.language}.manifests.{kind.module.rpartition('.')[2]}"
        ),
        kind.reader,
    )
    return reader(path, text)


def parse_buffer(path: Path, text: str) -> Manifest:
    """For an open file, about which each request and each new layout ask. Do not change it."""
    return _parser_of(path)(text)


@lru_cache(maxsize=16)
def _parser_of(path: Path) -> Callable[[str], Manifest]:
    """A file's earlier texts are not kept, since each may hold a megabyte of syntax tree."""
    return lru_cache(maxsize=1)(partial(parse_manifest, path))


def read_manifest(path: Path) -> Manifest:
    """Read a manifest from disk. One that cannot be read has a `problem`."""
    try:
        text, encoding = read_text(path, 4 * LONGEST_MANIFEST + 4)
    except OSError as error:
        manifest = parse_manifest(path, "")
        manifest.error = ManifestError(str(error.strerror).lower())
        return manifest
    manifest = parse_manifest(path, text)
    manifest.encoding = encoding
    return manifest


@lru_cache(maxsize=2)  # One request asks many times about the same long text.
def script_manifest(path: Path, source_text: str) -> Manifest | None:
    """A script's own PEP 723 or `gemfile` block. Offsets are those of `source_text`."""
    if "bundler/inline" in source_text and path.suffix.lower() in (".rb", ""):
        from alongside.ecosystems.ruby.manifests.gemfile import read_inline_gemfile

        return read_inline_gemfile(path, source_text)
    if "# /// script" not in source_text:
        return None
    from alongside.ecosystems.python.manifests.script import read_script

    return read_script(path, source_text)


def _format_of(folder: str, name: str) -> _Format | None:
    place = f"{folder}/{name}".lower()
    for kind in _FORMATS:
        if kind.mark in place and re.fullmatch(kind.names, place):
            return kind
    return None


def _is_file(entry: os.DirEntry[str]) -> bool:
    """Asked directly, a link that leads to itself would raise, and hide the other files."""
    return is_file(entry) if entry.is_symlink() else entry.is_file()


def _file_names(folder: Path) -> list[str]:
    try:
        with os.scandir(folder) as entries:
            return [entry.name for entry in entries if _is_file(entry)]
    except (OSError, ValueError):
        return []
