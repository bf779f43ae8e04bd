"""Versions and ranges of versions, as closely as advice needs them: numbers only."""

import re
from typing import NamedTuple

Version = tuple[int, ...]

_NUMBERS = r"\d{1,9}(?:\.\d{1,9}){0,4}"
_VERSION = re.compile(rf"\s*[vV]?({_NUMBERS})")
_CONSTRAINT = re.compile(
    rf"(?P<operator>~[=>]|[<>!=]=?=?|[~^])?\s*[vV]?(?P<numbers>{_NUMBERS})[\w.*+@-]*"
)
_INTERVAL = re.compile(r"\s*[\[(]([^,]*),([^,]*)([\])])\s*")
_LONGEST_RANGE = 200


def version_of(text: str) -> Version | None:
    """Return the numbers that `text` begins with: (1, 2, 0) for `v1.2.0-rc1`."""
    found = _VERSION.match(text)
    return tuple(map(int, found[1].split("."))) if found else None


def is_before(version: Version, other: Version) -> bool:
    """Return whether `version` is the earlier one. 3 and 3.0 are the same."""
    return version + (0,) * (len(other) - len(version)) < other + (0,) * (len(version) - len(other))


class VersionRange(NamedTuple):
    """From `lowest` up to `below`, which is left out. None is a bound that is not stated."""

    lowest: Version | None = None
    below: Version | None = None

    def allows(self, version: Version) -> bool:
        return self.reaches(version) and not (self.lowest and is_before(version, self.lowest))

    def reaches(self, version: Version) -> bool:
        """Return whether it includes `version` or a later one, which lack what that removed."""
        return self.below is None or is_before(version, self.below)

    def is_at_least(self, version: Version) -> bool:
        """Return whether all of it has what `version` added. With no bounds, it is current."""
        if self.lowest is None:
            return self.reaches(version)
        return not is_before(self.lowest, version)

    @property
    def highest_major(self) -> int | None:
        if self.below is None:
            return None
        return self.below[0] if any(self.below[1:]) else self.below[0] - 1

    @property
    def only_major(self) -> int | None:
        return self.lowest[0] if self.lowest and self.lowest[0] == self.highest_major else None


def range_of(text: str) -> VersionRange:
    """Return the span of a range such as `^1 || ^2`, `>=3.9,<4`, `~> 7.1`, `8.x` or `[1,2)`.

    `~1.2` means 1.2.x. Gaps are ignored, and a path or an address has no bounds.
    """
    if len(text) > _LONGEST_RANGE or "/" in text or ":" in text:
        return VersionRange()
    if interval := _INTERVAL.fullmatch(text):
        lowest, last = version_of(interval[1]), version_of(interval[2])
        return VersionRange(lowest, _after(last) if last and interval[3] == "]" else last)
    return spanning([_common_range(choice) for choice in text.split("|") if choice.strip()])


def spanning(ranges: list[VersionRange]) -> VersionRange:
    """Return the least range that holds them all."""
    lowest = [each.lowest for each in ranges if each.lowest]
    below = [each.below for each in ranges if each.below]
    return VersionRange(
        min(lowest, default=None), max(below, default=None) if len(below) == len(ranges) else None
    )


def _common_range(text: str) -> VersionRange:
    first, dash, last = text.partition(" - ")
    constraints = _CONSTRAINT.finditer(f">={first} <={last}" if dash else text)
    ranges = [_bounds(c["operator"], v) for c in constraints if (v := version_of(c["numbers"]))]
    return VersionRange(
        max((each.lowest for each in ranges if each.lowest), default=None),
        min((each.below for each in ranges if each.below), default=None),
    )


def _bounds(operator: str | None, version: Version) -> VersionRange:
    match operator:
        case ">" | ">=":
            return VersionRange(version)
        case "<":
            return VersionRange(None, version)
        case "<=":
            return VersionRange(None, _after(version))
        case "!=":
            return VersionRange()
        case "^":
            first = next((place for place, number in enumerate(version) if number), len(version))
            return VersionRange(version, _after(version[: first + 1]))
        case "~":
            return VersionRange(version, _after(version[:2]))
        case "~=" | "~>":
            return VersionRange(version, _after(version[:-1] or version))
    return VersionRange(version, _after(version))


def _after(version: Version) -> Version:
    return (*version[:-1], version[-1] + 1)
