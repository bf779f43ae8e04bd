"""Which names a `.gitignore` file ignores."""

import os
import re
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from alongside.project.file_system import settled_stamp
from alongside.project.globs import Glob, has_wildcard
from alongside.reading import text_or_nothing

_MOST_PATTERNS = 2_000  # docs/limits.md states this limit.


class _Rule(NamedTuple):
    line: int
    ignores: bool
    only_folders: bool
    is_anchored: bool
    """It is matched against the path from the file's folder, and not against a name."""


class _Rules(NamedTuple):
    plain: dict[str, list[_Rule]]
    """By name, or by `/` and the path if anchored."""
    patterns: list[tuple[Glob, _Rule]]


class IgnoreFile:
    """Its rules are read only when they are needed."""

    def __init__(self, folder: Path, name: str) -> None:
        self._depth = len(folder.parts)
        self._path = folder / name
        self.stamp = settled_stamp(self._path)

    def covers(self, folder: Path) -> bool:
        """Whether the rules hold in `folder`, which is on one path with this file."""
        return len(folder.parts) >= self._depth

    def verdicts(self, folder: Path, names: Collection[str]) -> dict[str, bool]:
        """Whether each name in `folder` is ignored, for those that a rule matches.

        A folder's name ends in `/`.
        """
        above = _bytewise("".join(f"{part}/" for part in folder.parts[self._depth :]))
        everything = above + _bytewise("/".join(names))
        plain, patterns = self._rules
        patterns = [(glob, rule) for glob, rule in patterns if glob.literal in everything]
        verdicts = {}
        for given in names:
            name = _bytewise(given.removesuffix("/"))
            path = above + name
            rules = [*plain.get(name, ()), *plain.get(f"/{path}", ())]
            for glob, rule in patterns:
                if glob.literal in path and glob.matches(path if rule.is_anchored else name):
                    rules.append(rule)
            if rules := [rule for rule in rules if given.endswith("/") or not rule.only_folders]:
                verdicts[given] = max(rules).ignores
        return verdicts

    @cached_property
    def _rules(self) -> _Rules:
        return _parse(text_or_nothing(self._path))


@lru_cache(maxsize=64)
def _parse(text: str) -> _Rules:
    # Beside line feeds, a lone carriage return is part of a name, as in macOS's `Icon\r`.
    lines = re.split(r"\r?\n" if "\n" in text else "\r", _bytewise(text))
    rules = _Rules(defaultdict(list), [])
    last_places = {line: number for number, line in enumerate(lines)}
    for line, number in last_places.items():
        trimmed = line.rstrip(" ")
        if (len(trimmed) - len(trimmed.rstrip("\\"))) % 2:  # A backslash keeps one space.
            trimmed = line[: len(trimmed) + 1]
        pattern = trimmed.removeprefix("!").removesuffix("/")
        if not pattern or line.startswith("#"):
            continue
        rule = _Rule(number, not line.startswith("!"), trimmed.endswith("/"), "/" in pattern)
        pattern = pattern.removeprefix("/")
        if not has_wildcard(pattern):
            rules.plain["/" * rule.is_anchored + pattern].append(rule)
        elif len(rules.patterns) < _MOST_PATTERNS:
            rules.patterns.append((Glob(pattern), rule))
    return rules


def _bytewise(text: str) -> str:
    """`text` with one character for each byte, since git's `?` matches a byte."""
    return text if text.isascii() else os.fsencode(text).decode("latin-1")
