"""The interface of a project whose libraries are loaded without an import in each file."""

from pathlib import Path
from typing import Protocol

from alongside.source.source import ImportSite, Source


class Autoloader(Protocol):
    """`path` is that of the file that is asked about, or None if it is unsaved."""

    def loads_declared(self, path: Path | None) -> bool:
        """Return whether declaring a package is enough to have it loaded for the file."""

    def library_uses(
        self, source: Source, path: Path | None, start: int, end: int
    ) -> list[ImportSite]:
        """Return the names in a range that stand for a loaded library, each as an import of it."""
