"""Reading the data files that lie beside the code."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any


class BundledData:
    """The folder of the module whose `__file__` is given. Each file is parsed once."""

    def __init__(self, module_file: str) -> None:
        self._folder = Path(module_file).parent
        self.groups = cache(self._groups)
        self.words = cache(self._words)
        self.toml = cache(self._toml)

    def has(self, name: str) -> bool:
        return (self._folder / name).exists()

    def text(self, name: str) -> str:
        return (self._folder / name).read_text(encoding="utf-8")

    def _groups(self, name: str) -> Mapping[str, frozenset[str]]:
        """Return the words under each `[heading]` line. `#` starts a comment line."""
        groups: dict[str, list[str]] = {}
        words: list[str] = []
        for line in self.text(name).splitlines():
            if line.startswith("["):
                words = groups.setdefault(line.strip()[1:-1], [])
            elif not line.startswith("#"):
                words += line.split()
        return {heading: frozenset(words) for heading, words in groups.items()}

    def _words(self, name: str) -> frozenset[str]:
        """Return the words under all headings."""
        return frozenset().union(*self.groups(name).values())

    def _toml(self, name: str) -> dict[str, Any]:
        import tomllib

        return tomllib.loads(self.text(name))
