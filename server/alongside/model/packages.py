"""What is known about the names in a registry, whether or not they are in the catalogue."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from alongside.source.language import Language

ReadSection = Callable[[str], Any]

NEWEST = "="
"""In a pack, this starts a version that is known to be the newest."""
_ROWS_IN_BLOCK = 64
_REMEMBERED_PACKAGES = 4096
_MISTAKEN = "mistaken_releases.txt"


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
        self._mistaken = language.data.groups(_MISTAKEN) if language.data.has(_MISTAKEN) else {}
        self._read = read
        self._has_requirements = section.get("has_requirements", False)
        self._requirements_of = lru_cache(_REMEMBERED_PACKAGES)(self._look_up_requirements)

    def exists(self, package: str) -> bool:
        """False does not mean absent: no table holds a whole registry, or any private one."""
        return self._versions.get(self._normalise(package)) is not None

    def spelled(self, package: str) -> str:
        """The name in its maker's letter case, where the registry's users keep to that."""
        return self._spellings.get(package) or package

    def is_private(self, package: str) -> bool:
        """Whether it is a team's own. The other methods then describe a public one of its name."""
        return self._normalise(package) in self._private

    def is_malicious(self, package: str) -> bool:
        return self._malicious.get(self._normalise(package)) is not None

    def retired(self, package: str) -> Retirement | None:
        name = self._normalise(package)
        return Retirement(self._retired[name]) if name in self._retired else None

    def version(self, package: str) -> str | None:
        """Return a stable version that exists, if one is known. See `is_newest`."""
        package = self._normalise(package)
        version = (self._versions.get(package) or "").removeprefix(NEWEST)
        return min(self._mistaken.get(f"{package} {version}", [version])) or None

    def is_newest(self, package: str) -> bool:
        """Return whether `version` is known to have been the newest when the pack was built."""
        return (self._versions.get(self._normalise(package)) or "").startswith(NEWEST)

    def requires(self, package: str) -> list[str]:
        """Return the normalised packages that it is known to bring directly."""
        return self._requirements_of(package)[0].split()

    def peers(self, package: str) -> list[str]:
        """Return the packages that an npm package expects beside it. Some may be optional."""
        return self._requirements_of(package)[2].split()

    def brought_by(self, packages: Iterable[str]) -> set[str]:
        """Return all that the packages require, directly or not, normalised."""
        found: set[str] = set()
        pending = list(packages)
        while pending:
            new = set(self.requires(pending.pop())) - found
            found |= new
            pending += new
        return found

    def _look_up_requirements(self, package: str) -> tuple[str, str, str]:
        return (self._requirements.get(self._normalise(package)) or "").partition("\t")

    @cached_property
    def _requirements(self) -> TextTable:
        return TextTable(self._read("requirements") if self._has_requirements else [])

    @cached_property
    def popular(self) -> list[str]:
        """The maintained packages that a mistyped name is likely to mean, most used first."""
        return self._popular.split()
