"""The folders that hold a build's code, in which a package's name is a path."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from pathlib import Path

from alongside.project.file_system import CachedFileSystem

SUFFIXES = ".java", ".kt", ".groovy", ".scala"
_LANGUAGE_FOLDERS = "java", "kotlin", "groovy", "scala"
# Below a package of the project's that is this deep, generated code is the project's too.
_OWNED_DEPTH = 3


class SourceTree:
    def __init__(self, fs: CachedFileSystem, roots: Sequence[Path]) -> None:
        self.roots = frozenset(roots)
        self._fs = fs
        self._children: dict[str, dict[str, list[Path]]] = {}
        self._files: dict[str, list[Path]] = {}

    @classmethod
    def of_modules(cls, fs: CachedFileSystem, modules: Iterable[Path]) -> "SourceTree":
        """Return the tree of the roots that Maven and Gradle assume, such as `src/test/java`."""
        roots = [
            source_set / name
            for module in modules
            for source_set in fs.glob(module, "src/*")
            for name in _LANGUAGE_FOLDERS
            if name in fs.list(source_set).folders
        ]
        return cls(fs, roots)

    def holds(self, file: Path) -> bool:
        return not self.roots.isdisjoint(file.parents)

    def has_package(self, package: str, importer: Path | None) -> bool:
        parts = package.split(".")
        above = (".".join(parts[:count]) for count in range(_OWNED_DEPTH, len(parts)))
        return any(file != importer for file in self._code_in(package)) or any(
            map(self._code_in, above)
        )

    def files_of(self, package: str, name: str, beside: Sequence[Path]) -> list[Path]:
        """Return the files of a class, in its package's folders and in those of `beside`."""
        return [
            folder / (name + suffix)
            for folder in (*beside, *self._folders_of(package))
            for suffix in SUFFIXES
            if name + suffix in self._fs.list(folder).files
        ]

    def _code_in(self, package: str) -> list[Path]:
        """Two of the package's files, so that one is not the importer."""
        if package not in self._files:
            files = (
                folder / name
                for folder in self._folders_of(package)
                for name in self._fs.list(folder).files
                if name.endswith(SUFFIXES)
            )
            self._files[package] = [*islice(files, 2)]
        return self._files[package]

    def _folders_of(self, package: str) -> Collection[Path]:
        found: Collection[Path] = self.roots
        above = ""
        for part in package.split("."):
            if above not in self._children:
                children = defaultdict(list)
                for folder in found:
                    for name in self._fs.list(folder).folders:
                        children[name].append(folder / name)
                self._children[above] = children
            found, above = self._children[above].get(part, []), f"{above}.{part}"
        return found
