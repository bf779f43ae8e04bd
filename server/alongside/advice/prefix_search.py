"""Finds the libraries that match a half-typed name, in the whole catalogue."""

from __future__ import annotations

import re
import sys
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from alongside.model.catalogue import Catalogue
from alongside.model.texts import Lines

SEPARATORS = (".", "/", "\\")

# Fewer letters than this match the insides of too many names to mean any of them.
_SHORTEST_INNER = 3
# Only the most used libraries are so well known by their packages that people type those.
_KNOWN_BY_PACKAGE = 1500
_SEPARATOR = re.compile(r"[./\\]")
_IN_ARTIFACT = re.compile(r"[.:-]")
_DIVIDED = re.compile(r"[./\\:]")


class NameIndex:
    """Finds names, by their places in the list given, in any letter case: `pil` finds `PIL`."""

    def __init__(self, names: list[str]) -> None:
        lowered = [name if name.islower() else name.lower() for name in names]  # Without copies.
        order = sorted(range(len(names)), key=lowered.__getitem__)
        self._keys, self._places = [lowered[place] for place in order], array("i", order)
        # A table of all their parts would take megabytes, and stall a keystroke as it is made.
        self._divided = array("i", (n for n, name in enumerate(lowered) if _DIVIDED.search(name)))
        self._lines = Lines("\n".join(lowered[place] for place in self._divided))

    def starting_with(self, typed: str) -> array[int]:
        keys, first = self._keys, typed.lower()
        return self._places[
            bisect_left(keys, first) : bisect_left(keys, first + chr(sys.maxunicode))
        ]

    def with_part(self, typed: str) -> array[int]:
        """Return the places that match past a scope: `react-q` finds `@tanstack/react-query`."""
        lines = self._lines
        found = lines.holding(typed.lower()) if len(typed) >= _SHORTEST_INNER else ()
        return array(
            "i",
            (
                self._divided[line]
                for line, offset in found
                if offset and _separator_in(lines[line]).match(lines.text, offset - 1)
            ),
        )


def matching_libraries(catalogue: Catalogue, typed: str) -> Sequence[int]:
    """The libraries that `typed` may be the beginning of, by their name or by their package's."""
    names = _library_names(catalogue)
    found = names.starting_with(typed)
    if len(typed) >= _SHORTEST_INNER:
        found += names.with_part(typed) + _package_names(catalogue).starting_with(typed)
    # `matplotlib.pyp` is on its way to a module of matplotlib.
    if _SEPARATOR.search(typed) and (parent := catalogue.find(typed)) is not None:
        found.append(parent)
    return found


def typed_name(catalogue: Catalogue, library: int, module: str, typed: str) -> str | None:
    """Which of a library's names `typed` begins, if it is to be imported as `module`."""
    name, typed = catalogue.names[library], typed.lower()
    for candidate in (name, module):
        if candidate.lower().startswith(typed):
            return candidate
    if len(typed) < _SHORTEST_INNER or _SEPARATOR.search(typed):
        return None
    others = (*_parts(name), catalogue.library(library).package or "")
    return next((other for other in others if other.lower().startswith(typed)), None)


def _parts(name: str) -> list[str]:
    return [name[found.end() :] for found in _separator_in(name).finditer(name)]


def _separator_in(name: str) -> re.Pattern[str]:
    """Return the pattern that splits the name. A Maven artifact is split at hyphens too."""
    return _IN_ARTIFACT if ":" in name else _SEPARATOR


@lru_cache(maxsize=8)
def _library_names(catalogue: Catalogue) -> NameIndex:
    return NameIndex(catalogue.names)


@lru_cache(maxsize=8)
def _package_names(catalogue: Catalogue) -> NameIndex:
    """Return an index of the commonest packages, since people type `pillow` for `PIL`."""
    known = range(min(len(catalogue), _KNOWN_BY_PACKAGE))
    return NameIndex([catalogue.library(library).package or "" for library in known])
