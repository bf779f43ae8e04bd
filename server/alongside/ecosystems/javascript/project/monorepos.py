"""Where pnpm and Lerna, which keep the list outside package.json, say that packages are."""

import re
from functools import lru_cache
from pathlib import Path

from alongside.deadline import with_deadline
from alongside.ecosystems.javascript.project.aliases import read_json
from alongside.project.file_system import CachedFileSystem, lookup, strings

_LINKING = re.compile(
    r"(?<![^\r\n\ufeff])(?:link-workspace-packages *=|linkWorkspacePackages *:)[ \"']*(?:true|deep)"
)


def pnpm_links_members(fs: CachedFileSystem, folder: Path) -> bool:
    """Return whether the folder's settings make pnpm take a member for a plain range."""
    return any(_LINKING.search(fs.text(folder / n)) for n in (".npmrc", "pnpm-workspace.yaml"))


def tool_globs(fs: CachedFileSystem, folder: Path) -> list[str]:
    lerna = strings(lookup(read_json(fs, folder / "lerna.json"), "packages"))
    pnpm = fs.text(folder / "pnpm-workspace.yaml")
    return lerna + (with_deadline(lambda: _pnpm_globs(pnpm), list) if pnpm else [])


@lru_cache(maxsize=4)  # Each member asks.
def _pnpm_globs(text: str) -> list[str]:
    import tree_sitter_yaml

    from alongside.manifest.syntax import descendants, parse_tree, text_of

    return [
        text_of(item).strip("'\"")
        for node in descendants(parse_tree(tree_sitter_yaml.language(), text))
        if text_of(node.child_by_field_name("key")) == "packages"
        for item in descendants(node.children[-1])
        if item.type.endswith(("plain_scalar", "quote_scalar"))
    ]
