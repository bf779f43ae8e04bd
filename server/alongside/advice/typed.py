"""Finds the libraries that match a half-typed name, in the whole catalogue."""

from __future__ import annotations

import re
import sys
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from alongside.model.catalogue import Catalogue

# Fewer letters than this match the insides of too many names to mean any of them.
_SHORTEST_INNER = 3
# Only the most used libraries are so well known by their packages that people type those.
_KNOWN_BY_PACKAGE = 1500
_SEPARATOR = re.compile(r"[./\\]")
_IN_ARTIFACT = re.compile(r"[.:-]")


class NameIndex:
    """Finds names, by their places in the list given, in any letter case: `pil` finds `PIL`."""

    def __init__(self, names: list[str]) -> None:
        lowered = [name if name.islower() else name.lower() for name in names]  # Without copies.
        self._wholes = _Sorted(lowered, range(len(names)))
        parts = [(part, place) for place, name in enumerate(lowered) for part in _parts(name)]
        self._parts = _Sorted([part for part, _ in parts], [place for _, place in parts])

    def starting_with(self, typed: str) -> array[int]:
        return self._wholes.starting_with(typed.lower())

    def with_part(self, typed: str) -> array[int]:
        """Past a namespace or a scope: `react-q` finds `@tanstack/react-query`."""
        found = self._parts.starting_with(typed.lower())
        return found if len(typed) >= _SHORTEST_INNER else found[:0]


class _Sorted:
    def __init__(self, keys: list[str], places: Sequence[int]) -> None:
        order = sorted(range(len(keys)), key=keys.__getitem__)
        self._keys = [keys[index] for index in order]
        self._places = array("i", (places[index] for index in order))

    def starting_with(self, typed: str) -> array[int]:
        past = typed + chr(sys.maxunicode)
        return self._places[bisect_left(self._keys, typed) : bisect_left(self._keys, past)]


def matching_libraries(catalogue: Catalogue, typed: str) -> Sequence[int]:
    """The libraries that `typed` may be the beginning of, by their name or by their package's."""
    names = _library_names(catalogue)
    found = names.starting_with(typed)
    if len(typed) >= _SHORTEST_INNER:
        found += names.with_part(typed) + _package_names(catalogue).starting_with(typed)
    # `matplotlib.pyp` is on its way to a module of matplotlib.
    if not _is_plain(typed) and (parent := catalogue.find(typed)) is not None:
        found.append(parent)
    return found


def narrows(earlier: str, typed: str) -> bool:
    """Whether whatever matches `typed` matched `earlier` too."""
    return len(earlier) >= _SHORTEST_INNER and typed.startswith(earlier) and _is_plain(typed)


def typed_name(catalogue: Catalogue, library: int, module: str, typed: str) -> str | None:
    """Which of a library's names `typed` begins, if it is to be imported as `module`."""
    name, typed = catalogue.names[library], typed.lower()
    for candidate in (name, module):
        if candidate.lower().startswith(typed):
            return candidate
    if len(typed) < _SHORTEST_INNER:
        return None
    others = (*_parts(name), catalogue.library(library).package or "")
    return next((other for other in others if other.lower().startswith(typed)), None)


def _is_plain(typed: str) -> bool:
    return not _SEPARATOR.search(typed)


def _parts(name: str) -> list[str]:
    """An artifact is also known by its last words: `security` for a starter of Spring Boot's."""
    separator = _IN_ARTIFACT if ":" in name else _SEPARATOR
    return [name[found.end() :] for found in separator.finditer(name)]


@lru_cache(maxsize=8)
def _library_names(catalogue: Catalogue) -> NameIndex:
    return NameIndex(catalogue.names)


@lru_cache(maxsize=8)
def _package_names(catalogue: Catalogue) -> NameIndex:
    """People type `opencv` for `cv2`, and `pillow` for `PIL`."""
    known = range(min(len(catalogue), _KNOWN_BY_PACKAGE))
    return NameIndex([catalogue.library(library).package or "" for library in known])
