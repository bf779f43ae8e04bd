"""The user's Python environment, of which only listings and metadata files are read."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from alongside.ecosystems.python.project.licence import licence_in
from alongside.limits import LARGEST_RECORD_BYTES
from alongside.project.file_system import CachedFileSystem
from alongside.project.platform import Installed
from alongside.reading import text_or_nothing
from alongside.source.language import Language

_USUAL_NAMES = (".venv", "venv", "env", ".env", ".conda")
_IS_EDITABLE = re.compile(r'"editable"\s*:\s*true')
_UV = re.compile(r"^uv\s*=", re.MULTILINE)


class Editable(NamedTuple):
    """What editable installs add: folders on `sys.path`, and top-level names."""

    folders: list[Path]
    names: set[str]


def find_environment(fs: CachedFileSystem, chosen: list[Path], ancestors: list[Path]) -> list[Path]:
    """The site-packages folders of the first environment that exists."""
    for prefix in _prefixes(fs, chosen, ancestors):
        places = ("Lib/site-packages", "lib/*/site-packages")
        found = [f for place in places for f in fs.glob(prefix, place) if fs.list(f).folders]
        if found:
            return found
    return []


def _prefixes(fs: CachedFileSystem, chosen: list[Path], ancestors: list[Path]) -> Iterator[Path]:
    for path in chosen:
        # The setting may name the interpreter, which lies in the prefix or in its bin folder.
        yield from (path, path.parent, path.parent.parent) if fs.is_file(path) else (path,)
    if active := os.environ.get("VIRTUAL_ENV"):
        yield Path(active)
    for folder in ancestors:
        yield from (folder / name for name in _USUAL_NAMES if name in fs.list(folder).folders)
    # Conda's base environment is often active without anyone having chosen it, so it comes last.
    if active := os.environ.get("CONDA_PREFIX"):
        yield Path(active)


class Environment:
    def __init__(self, fs: CachedFileSystem, site_packages: list[Path], language: Language) -> None:
        self._fs = fs
        self._site_packages = site_packages
        self._language = language

    def has_module(self, top: str) -> bool:
        return top in self._top_names

    @cached_property
    def editable(self) -> Editable:
        found = Editable([], set())
        for site in self._site_packages:
            for name in self._fs.list(site).files:
                if name.endswith((".pth", ".egg-link")):
                    lines = map(str.strip, self._fs.text(site / name).splitlines())
                    paths = (
                        site / line
                        for line in lines
                        if line and not line.startswith(("#", "import "))
                    )
                    found.folders.extend(p for p in paths if not p.name.endswith("-packages"))
        for package, folder in self._distributions.items():
            if _IS_EDITABLE.search(text_or_nothing(folder / "direct_url.json")):
                found.names.add(package.replace("-", "_"))
                found.names.update(text_or_nothing(folder / "top_level.txt").split())
        return found

    def interpreter(self) -> Path | None:
        places = (
            prefix / name
            for prefix in self._prefixes
            for name in ("bin/python", "Scripts/python.exe", "python.exe")
        )
        return next(filter(Path.is_file, places), None)

    def is_made_by_uv(self) -> bool:
        return any(_UV.search(text_or_nothing(prefix / "pyvenv.cfg")) for prefix in self._prefixes)

    def installed(self, package: str) -> Installed | None:
        folder = self._distributions.get(self._language.normalise_package(package))
        if folder is None:
            return None
        from packaging.metadata import parse_email

        text = self._fs.text(folder / "METADATA") or self._fs.text(folder / "PKG-INFO")
        fields, _ = parse_email(text)
        return Installed(fields.get("version", ""), fields.get("summary", ""), licence_in(fields))

    def provider(self, module: str) -> str | None:
        """The package whose record of installed files holds the module."""
        path = self._installed_path(module.split("."))
        if path is None:
            return None
        # Records run to megabytes, so those of the packages with a like name are read first.
        top = self._language.normalise_package(module.partition(".")[0])
        for package in sorted(self._distributions, key=lambda package: top not in package):
            if f"\n{path}" in "\n" + self._record(self._distributions[package]):
                return package
        return None

    def _installed_path(self, parts: list[str]) -> str | None:
        """How a record's line for the module begins. A namespace, like google/, is passed by."""
        for folder in self._site_packages:
            for depth, part in enumerate(parts, 1):
                if any(name.startswith(f"{part}.") for name in self._fs.list(folder).files):
                    return "/".join(parts[:depth]) + "."
                if part not in self._fs.list(folder).folders:
                    break
                folder /= part
                if "__init__.py" in self._fs.list(folder).files:
                    return "/".join(parts[:depth]) + "/__init__.py"
        return None

    @staticmethod
    def _record(folder: Path) -> str:
        return text_or_nothing(folder / "RECORD", LARGEST_RECORD_BYTES)

    @property
    def _prefixes(self) -> list[Path]:
        return [site.parents[1 if site.parent.name == "Lib" else 2] for site in self._site_packages]

    @cached_property
    def _top_names(self) -> set[str]:
        listings = map(self._fs.list, self._site_packages)
        return {name.partition(".")[0] for at in listings for name in at.files | at.folders}

    @cached_property
    def _distributions(self) -> dict[str, Path]:
        return {
            self._language.normalise_package(Path(name).stem.partition("-")[0]): folder / name
            for folder in self._site_packages
            for name in sorted(self._fs.list(folder).folders)
            if name.endswith((".dist-info", ".egg-info"))
        }
