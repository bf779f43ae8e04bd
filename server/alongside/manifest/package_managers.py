"""Which package manager a project uses, and the command that adds a package with it."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from alongside.manifest.manifest import Manifest
from alongside.reading import is_file


class PackageManager(NamedTuple):
    name: str
    add: str
    """The command that adds a package."""
    dev: str = ""
    """Its option for a development dependency."""
    lock_files: tuple[str, ...] = ()
    settings_files: tuple[str, ...] = ()
    """Weaker evidence than a lock file that a project uses this manager."""
    source_option: str = ""
    """The option that binds a package to an index."""
    reads: str | None = None
    """The only manifest, in lower case, from which the command takes its indexes. None for any."""
    add_to_script: str = ""
    """The command that adds to a script's inline manifest."""
    has_command: bool = True
    """If not, `add` and `dev` are lines to write by hand, with `{}` for each part of a name."""

    def obeys(self, manifest: Manifest) -> bool:
        """Whether the command takes its indexes from where `manifest` does."""
        return self.reads in (None, manifest.path.name.lower())

    def add_command(self, package: str, dev: bool, source: str = "") -> str:
        """Return the command, or "" if it cannot bind the package to `source`."""
        if source and not self.source_option:
            return ""
        if not self.has_command:
            return (self.dev if dev else self.add).format(*package.partition(":")[::2])
        bound = source and shlex.quote(f"{self.source_option}={source}")
        return " ".join(filter(None, (self.add, self.dev * dev, bound, shlex.quote(package))))

    def script_command(self, script: Path, package: str) -> str:
        """Return the command, or "" if the manager cannot add to a script."""
        arguments = shlex.join([f"--script={script.name}", package])
        return self.add_to_script and f"{self.add_to_script} {arguments}"


class PackageManagers:
    """An ecosystem's managers. Where a folder has the files of several, the earlier wins."""

    def __init__(self, *managers: PackageManager, default: str = "") -> None:
        self.by_name = {manager.name: manager for manager in managers}
        self.default = self.by_name[default] if default else managers[0]

    def detect(self, manifests: Sequence[Manifest], folders: Sequence[Path]) -> PackageManager:
        """Return the manager that the nearest of `folders` uses, or else the default."""
        managers = self.by_name.values()
        for folder in folders:
            names = (manifest.manager for manifest in manifests if manifest.path.parent == folder)
            named = [self.by_name[name] for name in names if name in self.by_name]
            locked = [each for each in managers if _has_any(folder, each.lock_files)]
            if found := [each for each in named if each in locked] or locked or named:
                return found[0]
        configured = (m for at in folders for m in managers if _has_any(at, m.settings_files))
        return next(configured, self.default)


def _has_any(folder: Path, names: tuple[str, ...]) -> bool:
    return any(is_file(folder / name) for name in names)
