"""Each language's customs about dependencies: its package managers, and what needs declaring."""

import json
import re
import shlex
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path, PurePath
from typing import Any

from alongside.manifest.manifest import Manifest
from alongside.reading import is_file


def manager_of(language: str, manifests: Sequence[Manifest], folders: Sequence[Path]) -> str:
    """The package manager that the nearest of `folders` gives away, or else the usual one."""
    table = _tables()[language]
    managers = table["managers"]

    def by_files(folder: Path, kind: str) -> list[str]:
        return [
            name
            for name, manager in managers.items()
            if any(is_file(folder / file) for file in manager.get(kind, "").split())
        ]

    for folder in folders:
        named = [m.manager for m in manifests if m.path.parent == folder and m.manager in managers]
        locked = by_files(folder, "locks")
        if found := [name for name in named if name in locked] or locked or named:
            return str(found[0])
    configured = (name for folder in folders for name in by_files(folder, "settings"))
    return next(configured, str(table["default"]))


def command_obeys(language: str, manager: str, manifest: Manifest) -> bool:
    """Whether the manager's command takes its sources from where `manifest` does."""
    name = manifest.path.name.lower()
    return bool(_tables()[language]["managers"][manager].get("reads", name) == name)


def add_command(language: str, chosen: str, package: str, dev: bool, source: str = "") -> str:
    """The chosen manager's command. Empty if it cannot bind the package to `source`.

    Where the language's managers have none, it is the lines to write by hand.
    """
    managers = _tables()[language]["managers"]
    option = managers[chosen].get("source")
    if source and not option:
        return ""
    if not has_commands(language):
        lines: str = managers[chosen]["dev" if dev else "add"]
        return lines.format(*package.partition(":")[::2])
    bound = source and shlex.quote(f"{option}={source}")
    words = managers[chosen]["add"], managers[chosen]["dev"] * dev, bound, shlex.quote(package)
    return " ".join(filter(None, words))


def has_commands(language: str) -> bool:
    return bool(_tables()[language].get("commands", True))


def script_command(language: str, script: Path, package: str) -> str:
    """Empty where no tool adds to a script's own list."""
    add = _tables()[language].get("add_to_script")
    return f"{add} {shlex.join([f'--script={script.name}', package])}" if add else ""


def is_tooling(language: str, path: PurePath) -> bool:
    """Whether a file, given from its project's root, only builds or documents the project."""
    return re.fullmatch(_tables()[language]["tooling"], path.as_posix().lower()) is not None


def has_development_lists(language: str) -> bool:
    return bool(_tables()[language].get("development_lists", True))


def holds_only_types(language: str, path: PurePath) -> bool:
    return re.fullmatch(_tables()[language]["types_only"], path.name.lower()) is not None


def frameworks_bringing(language: str, package: str) -> list[str]:
    """The packages that install `package` and expect their users to import it."""
    frameworks: str = _tables()[language]["comes_with"].get(package, "")
    return frameworks.split()


def matches(name: str, patterns: str) -> bool:
    """The tables give patterns as the shell writes them, parted by spaces."""
    return any(fnmatchcase(name, pattern) for pattern in patterns.split())


def family_of(language: str, package: str) -> str:
    """Patterns for the packages that break unless they have the same major release as this."""
    families: list[str] = _tables()[language]["families"]
    return next((patterns for patterns in families if matches(package, patterns)), "")


def from_conda(package: str) -> str:
    """A conda package's name in Python's own registry, which is not always the same."""
    return _conda_names().get(package, package)


@cache
def _conda_names() -> dict[str, str]:
    return dict(
        json.loads(
            (Path(__file__).parents[1] / "ecosystems/python/data/conda_names.json").read_bytes()
        )
    )


@cache
def _tables() -> Any:
    return json.loads(Path(__file__).with_name("package_managers.json").read_bytes())
