"""The package names and aliases that any folder of a repository defines."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from alongside.ecosystems.javascript.project.aliases import Alias, read_json
from alongside.ecosystems.javascript.project.tsconfig import tsconfig_aliases
from alongside.project.file_system import CachedFileSystem, lookup, strings
from alongside.project.repository import Repository

BUNDLER_FILE = re.compile(
    r"(.+\.conf(ig)?(\..+)?|webpack\..+|config-overrides)\.[cm]?[jt]s|\.babelrc.*|package\.json"
)
_BUNDLER_SETTING = re.compile(
    r'(?:[aA]lias|modules(?=\W*:))(?![\w-]*+"\s*+:\s*+")|moduleNameMapper'
)
"""A dependency such as "tsc-alias" is no reason to parse package.json again at each key."""
_CONFIGURATION = re.compile(r"(package\.json|[jt]sconfig.*|webpack\..*|.*\.conf(ig)?\..*)")


class SharedNames(NamedTuple):
    packages: set[str]
    aliases: dict[str, dict[str, Alias]]
    """By the text before the first `/` or `*`, and then by pattern. No catch-all is among them."""

    def has_alias(self, module: str) -> bool:
        first = module.partition("/")[0]
        starts = (first[: length + 1] for length in range(len(first)))
        found = (alias for start in starts for alias in self.aliases.get(start, {}).values())
        return any(alias.resolve(module) is not None for alias in found)


def shared_names(repository: Repository) -> SharedNames:
    names, fs = SharedNames(set(), defaultdict(dict)), repository.fs
    for folder in repository.folders_with(_CONFIGURATION):
        names.packages.update(strings(lookup(read_json(fs, folder / "package.json"), "name")))
        for alias in aliases_at(fs, folder):
            if alias.is_specific and not any("node_modules" in each for each in alias.targets):
                names.aliases[re.split("[/*]", alias.pattern)[0]][alias.pattern] = alias
    return names


def aliases_at(fs: CachedFileSystem, folder: Path) -> list[Alias]:
    """Return the aliases in one folder's configuration of TypeScript, bundlers and Jest."""
    aliases = tsconfig_aliases(fs, folder)
    for name in filter(BUNDLER_FILE.fullmatch, fs.list(folder).files):
        if _BUNDLER_SETTING.search(text := fs.text(folder / name)):
            from alongside.ecosystems.javascript.project.bundlers import aliases_in

            aliases += aliases_in(text, folder)
    return aliases
