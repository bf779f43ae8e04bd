"""Composer's record of what it has installed: `vendor/composer/installed.json`."""

import json
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from alongside.ecosystems.php.manifests.composer_json import Root, root_of
from alongside.limits import LARGEST_RECORD_BYTES
from alongside.project.file_system import lookup, stamp_of, strings


class Package(NamedTuple):
    version: str
    summary: str
    licence: str | None
    roots: list[Root]
    replaces: frozenset[str]


def read_installed(path: Path) -> dict[str, Package]:
    """A record that is damaged, or is being written, lists nothing."""
    stamp = stamp_of(path)
    return _read(path, stamp) if stamp and stamp[1] <= LARGEST_RECORD_BYTES else {}


@lru_cache(maxsize=4)  # Each keystroke in composer.json makes a new state.
def _read(path: Path, stamp: tuple[int, int]) -> dict[str, Package]:
    try:
        data = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    entries = lookup(data, "packages") or data  # Composer 1 wrote the bare list.
    packages = {}
    for entry in entries if isinstance(entries, list) else ():
        name, version, summary = (lookup(entry, key) for key in ("name", "version", "description"))
        if isinstance(name, str) and isinstance(version, str):
            home = path.parent.parent / name
            roots = [
                root_of(standard, prefix, home, folder)
                for standard in ("psr-4", "psr-0")
                for prefix, folders in _object(entry, "autoload", standard).items()
                for folder in strings(folders)
            ]
            packages[name.lower()] = Package(
                version.removeprefix("v"),
                summary if isinstance(summary, str) else "",
                licence_in(entry),
                roots,
                frozenset(_object(entry, "replace")),
            )
    return packages


def licence_in(entry: object) -> str | None:
    """Return a package's licence. Composer lists those that its user may choose from."""
    return " OR ".join(strings(lookup(entry, "license"))) or None


def _object(entry: object, *keys: str) -> dict[str, object]:
    found = lookup(entry, *keys)
    return found if isinstance(found, dict) else {}
