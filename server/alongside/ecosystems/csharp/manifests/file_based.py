"""The `#:package` lines with which a single C# file declares its own dependencies."""

import re
from pathlib import Path

from alongside.ecosystems.csharp.ecosystem import CSHARP
from alongside.manifest.manifest import Manifest
from alongside.source.imports import Import

_PACKAGE = re.compile(r"^[ \t]*#:package[ \t]+([\w.-]+)", re.MULTILINE)
_OTHER_SOURCE = re.compile(r"^[ \t]*#:(?:project|sdk)\b", re.MULTILINE)
_HEAD = 20_000


def read_file_based(path: Path, text: str) -> Manifest | None:
    app = FileBasedApp(path, text[:_HEAD])
    app.text = text
    return app if app.dependencies else None


class FileBasedApp(Manifest):
    """It is read, and never edited."""

    language = CSHARP.language
    package_name = re.compile(r"[\w.-]+", re.ASCII)

    def _read(self) -> None:
        for found in _PACKAGE.finditer(self._view):
            self._declare(*found.span(1), dev=False)

    def may_supply(self, package: str, imported: Import) -> bool:
        """A package passes on the others of its maker, and a project or an SDK may pass on any."""
        makers = {dependency.package.partition(".")[0] for dependency in self.dependencies}
        return package.lower().partition(".")[0] in makers or bool(_OTHER_SOURCE.search(self._view))
