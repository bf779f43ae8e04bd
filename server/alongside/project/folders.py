"""What a folder's name and place say about it."""

import os
import re
from functools import lru_cache
from pathlib import Path

from alongside.bundled_data import BundledData
from alongside.limits import LARGEST_RECORD_BYTES
from alongside.reading import text_or_nothing

_INSTALLED, COPIED, _BUILT, AMBIGUOUS, SOURCES, AUXILIARY, SAMPLES = map(
    frozenset, BundledData(__file__).groups("folders.txt").values()
)
FOREIGN = _INSTALLED | COPIED | _BUILT | AMBIGUOUS

_VERSION_CONTROL = (".git", ".hg", ".jj")
_FIRST_PART = re.compile(r"^[^/\\,\r\n]++", re.MULTILINE)


def is_skipped(name: str) -> bool:
    """Whether a folder of this name is hidden, or holds installed, copied or built code."""
    return name.startswith(".") or name.lower() in FOREIGN


def installed_beside(metadata: Path, record: str) -> set[str]:
    """Return the names that a package was installed under, beside its folder of metadata."""
    return set(_FIRST_PART.findall(text_or_nothing(metadata / record, LARGEST_RECORD_BYTES)))


def is_general_purpose(folder: Path) -> bool:
    """Whether a folder holds unrelated things, so that it is no project for all that is below."""
    shared = _paths("/tmp", *map(os.environ.get, ("HOME", "USERPROFILE", "TMPDIR", "TEMP")))
    return len(folder.parts) <= bool(folder.anchor) or folder in shared


@lru_cache(maxsize=1)  # Each folder of a project is asked about, with those above it.
def _paths(*names: str | None) -> frozenset[Path]:
    return frozenset(Path(name) for name in names if name)


def is_repository(folder: Path) -> bool:
    return any(os.access(f"{folder}{os.sep}{name}", os.F_OK) for name in _VERSION_CONTROL)


def ancestors(folder: Path) -> list[Path]:
    """`folder` and those above it that may belong to the same work, nearest first."""
    found = [folder]
    if not is_general_purpose(folder):
        while not (is_repository(folder) or is_general_purpose(folder := folder.parent)):
            found.append(folder)
    return found
