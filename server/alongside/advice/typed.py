"""Finds the libraries that match a half-typed name, in the whole catalogue."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from alongside.model.catalogue import Catalogue

# Fewer letters than this match the insides of too many names to mean any of them.
_SHORTEST_INNER = 3
# Only the most used libraries are so well known by their packages that people type those.
_KNOWN_BY_PACKAGE = 1500
_SEPARATORS = list(b"./")


class NameIndex:
    """Names as one array of bytes, which takes a millisecond to build."""

    def __init__(self, names: list[str]) -> None:
        self._bytes = np.frombuffer("\n".join(names).lower().encode() + b"\n", np.uint8)
        ends = np.flatnonzero(self._bytes == ord("\n"))
        self._starts = np.concatenate(([0], ends[:-1] + 1))
        self._inner_starts = np.flatnonzero(np.isin(self._bytes, _SEPARATORS)) + 1

    def starting_with(self, typed: str) -> NDArray[np.intp]:
        """In any letter case: `pil` finds `PIL`."""
        return self._matching(self._starts, typed)

    def with_part(self, typed: str) -> NDArray[np.intp]:
        """Past a namespace or a scope: `react-q` finds `@tanstack/react-query`."""
        starts = self._inner_starts if len(typed) >= _SHORTEST_INNER else self._starts[:0]
        return self._matching(starts, typed)

    def _matching(self, starts: NDArray[np.intp], typed: str) -> NDArray[np.intp]:
        for index, byte in enumerate(typed.lower().encode(errors="replace")):
            starts = starts[self._bytes[starts + index] == byte]
            if not len(starts):
                break
        return self._starts.searchsorted(starts, "right") - 1


def matching_libraries(catalogue: Catalogue, typed: str) -> NDArray[np.intp]:
    """The libraries that `typed` may be the beginning of, by their name or by their package's."""
    names = _library_names(catalogue)
    found = [names.starting_with(typed), names.with_part(typed)]
    if len(typed) >= _SHORTEST_INNER:
        found.append(_package_names(catalogue).starting_with(typed))
    if (parent := catalogue.find(typed)) is not None:  # As of `matplotlib.pyp`.
        found.append(np.array([parent]))
    return np.concatenate(found)


def typed_name(catalogue: Catalogue, library: int, module: str, typed: str) -> str | None:
    """Which of a library's names `typed` begins, if it is to be imported as `module`."""
    name, typed = catalogue.names[library], typed.lower()
    for candidate in (name, module):
        if candidate.lower().startswith(typed):
            return candidate
    if len(typed) < _SHORTEST_INNER:
        return None
    parts = (name[at + 1 :] for at, letter in enumerate(name) if ord(letter) in _SEPARATORS)
    others = (*parts, catalogue.library(library).package or "")
    return next((other for other in others if other.lower().startswith(typed)), None)


@lru_cache(maxsize=8)
def _library_names(catalogue: Catalogue) -> NameIndex:
    return NameIndex(catalogue.names)


@lru_cache(maxsize=8)
def _package_names(catalogue: Catalogue) -> NameIndex:
    """People type `opencv` for `cv2`, and `pillow` for `PIL`."""
    known = range(min(len(catalogue), _KNOWN_BY_PACKAGE))
    return NameIndex([catalogue.library(library).package or "" for library in known])
