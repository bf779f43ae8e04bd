"""A folder as Python's import system sees it."""

import re
from pathlib import Path

from alongside.project.file_system import CachedFileSystem
from alongside.project.folders import installed_beside

_SUFFIXES = (".py", ".pyi", ".pyx", ".so", ".pyd")


class ModuleFolder:
    """What was installed there for one of the `declared` packages is a library, and left out."""

    def __init__(self, fs: CachedFileSystem, path: Path, declared: frozenset[str]) -> None:
        listing = fs.list(path)
        installed = {
            name
            for folder in listing.folders
            if folder.endswith(".dist-info")
            if re.sub(r"[._]+", "-", folder.partition("-")[0]).lower() in declared
            for name in installed_beside(path / folder, "RECORD")
        }
        self.path = path
        self.modules: dict[str, list[str]] = {}
        """The names of the files that give each module."""
        for name in listing.files - installed:
            if name.endswith(_SUFFIXES):
                self.modules.setdefault(name.partition(".")[0], []).append(name)
        self.folders = listing.folders - installed
        self.is_package = "__init__" in self.modules
        self._fs = fs
        self._declared = declared
        self._children: dict[str, ModuleFolder] = {}

    def child(self, name: str) -> "ModuleFolder":
        if name not in self._children:
            self._children[name] = ModuleFolder(self._fs, self.path / name, self._declared)
        return self._children[name]

    def has_name(self, name: str) -> bool:
        return name in self.modules or name in self.folders

    def has_file(self, module: str, importer: Path | None) -> bool:
        """Whether a file here gives `module`. No file supplies its own import."""
        return any(self.path / name != importer for name in self.modules.get(module, ()))

    def has_module(self, name: str, importer: Path | None) -> bool:
        """Whether `name` is a file or a regular package here."""
        return self.has_file(name, importer) or (
            name in self.folders and self.child(name).is_package
        )

    def has_code(self, importer: Path | None) -> bool:
        return any(self.has_file(module, importer) for module in self.modules)

    def has_code_in(self, name: str, importer: Path | None) -> bool:
        """Whether `name` is a module here, or a folder of them."""
        return self.has_file(name, importer) or (
            name in self.folders and self.child(name).has_code(None)
        )
