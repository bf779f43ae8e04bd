"""What is known about the names in a registry, whether or not they are in the catalogue."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from alongside.source.language import Language

ReadSection = Callable[[str], Any]

_ROWS_IN_BLOCK = 64


class TextTable:
    """A sorted map from text to text, kept as blocks of lines.

    A dictionary of 50,000 rows takes tens of milliseconds and several megabytes to build, and
    a request needs one or two of them. Keys hold no tab or line break, values no line break.
    """

    def __init__(self, blocks: list[str]) -> None:
        self._blocks = blocks
        self._first_keys = [block[1 : block.index("\t")] for block in blocks]

    @staticmethod
    def encode(rows: Mapping[str, str]) -> list[str]:
        lines = [f"\n{key}\t{rows[key]}" for key in sorted(rows)]
        starts = range(0, len(lines), _ROWS_IN_BLOCK)
        return ["".join(lines[start : start + _ROWS_IN_BLOCK]) for start in starts]

    def get(self, key: str) -> str | None:
        place = bisect_right(self._first_keys, key)
        if not place or not key.isprintable():
            return None
        _, found, rest = self._blocks[place - 1].partition(f"\n{key}\t")
        return rest.partition("\n")[0] if found else None

    def items(self) -> Iterator[tuple[str, str]]:
        for block in self._blocks:
            yield from (line.partition("\t")[::2] for line in block.split("\n")[1:])


class Retirement(NamedTuple):
    """`successor` is the package to use instead, if one is known."""

    successor: str | None


class Packages:
    """Every method takes a package's name in any spelling that its registry accepts."""

    def __init__(self, language: Language, read: ReadSection) -> None:
        self._normalise = language.normalise_package
        section = read("packages")
        self._versions = TextTable(section["versions"])
        self._malicious = TextTable(section["malicious"])
        self._retired: dict[str, str | None] = section["retired"]
        self._popular: str = section["popular"]
        self._spellings = TextTable(section.get("spellings", []))
        self._private = frozenset(section.get("private", ()))

    def exists(self, package: str) -> bool:
        """False does not mean absent: no table holds a whole registry, or any private one."""
        return self._versions.get(self._normalise(package)) is not None

    def spelled(self, package: str) -> str:
        """The name in its maker's letter case, where the registry's users keep to that."""
        return self._spellings.get(package) or package

    def is_private(self, package: str) -> bool:
        """Whether it is a team's own. The other methods then speak of a stranger's namesake."""
        return self._normalise(package) in self._private

    def is_malicious(self, package: str) -> bool:
        return self._malicious.get(self._normalise(package)) is not None

    def retired(self, package: str) -> Retirement | None:
        name = self._normalise(package)
        return Retirement(self._retired[name]) if name in self._retired else None

    def version(self, package: str) -> str | None:
        """The newest release when the pack was built. Only catalogue packages have one."""
        return self._versions.get(self._normalise(package)) or None

    @cached_property
    def popular(self) -> list[str]:
        """The living packages that a mistyped name is likely to mean, most used first."""
        return self._popular.split()
