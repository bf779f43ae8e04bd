"""The interface of a project whose libraries are loaded without an import in each file."""

from collections.abc import Collection
from pathlib import Path
from typing import Protocol

from alongside.source.imports import Import
from alongside.source.source import ImportSite, Source, Unbound


class Autoloader(Protocol):
    """`path` is that of the file that is asked about, or None if it is unsaved."""

    def loads_declared(self, path: Path | None) -> bool:
        """Return whether declaring a package is enough to have it loaded for the file."""

    def runs_with(self, path: Path, other: Path) -> bool:
        """Return whether the file runs in a program that `other` is a part of too."""

    def brings(self, imported: str, module: str) -> bool:
        """Return whether importing the one module loads the other."""

    def may_have(self, module: str) -> bool:
        """Return whether the module can be among those that are installed for the project."""

    def import_of(self, use: Unbound, imported: Collection[str]) -> Import | None:
        """Return the import that a name is spelt like: of an `imported` module, or of a package."""

    def library_uses(
        self, source: Source, path: Path | None, start: int, end: int
    ) -> list[ImportSite]:
        """Return the names in a range that stand for a loaded library, each as an import of it."""
