"""A rule that gives the project's own files names that look like those of packages."""

import os
from pathlib import Path
from typing import NamedTuple

from alongside.project.file_system import CachedFileSystem


class Alias(NamedTuple):
    """`pattern` may hold one `*`, whose match takes the place of that in each target."""

    pattern: str
    folder: Path
    targets: tuple[str, ...] = ()

    @property
    def is_specific(self) -> bool:
        """False for a catch-all, like "*" or "@*", which packages' names match as well."""
        return self.pattern.partition("*")[0] not in ("", "@")

    def resolve(self, module: str) -> list[Path] | None:
        """The paths that `module` may stand for, or None if the rule is not about it."""
        prefix, star, suffix = self.pattern.partition("*")
        if not (
            module.startswith(prefix) and module.endswith(suffix) if star else module == prefix
        ):
            return None
        matched = module.removeprefix(prefix).removesuffix(suffix)
        return [joined(self.folder, target.replace("*", matched)) for target in self.targets]


def joined(folder: Path, relative: str) -> Path:
    return Path(os.path.normpath(folder / relative))


def read_json(fs: CachedFileSystem, path: Path) -> object:
    """A configuration file, comments and trailing commas allowed. A broken one is None."""
    text = fs.text(path)
    if not text:
        return None
    import pyjson5

    try:
        return pyjson5.decode(text)
    except pyjson5.Json5Exception:
        return None
