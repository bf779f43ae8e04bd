"""The scopes that the settings of npm, pnpm, Yarn or Bun send to a registry of their own."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from alongside.deadline import with_deadline
from alongside.ecosystems.javascript.ecosystem import JAVASCRIPT
from alongside.manifest.manifest import Manifest, ManifestError
from alongside.manifest.outline import Node, outline_toml
from alongside.reading import is_file, text_or_nothing

# `@scope:registry=address` in .npmrc, and `"@scope:registry" "address"` in .yarnrc.
_SETTING = re.compile(r"""(?<![^\r\n])[ \t"']*+(@[\w.-]++):registry[ \t"'=]++([^\s"';#]+)""")


def scope_registries(family: Sequence[Manifest]) -> dict[str, str]:
    """Registries by `@scope`, from only those files that the project's own manager reads."""
    folders = list(dict.fromkeys(manifest.path.parent for manifest in family))
    upwards = [folders[0], *folders[0].parents]
    manager = JAVASCRIPT.package_managers.detect(family, folders).name
    if manager != "yarn":
        names = {"pnpm": ["pnpm-workspace.yaml"], "bun": ["bunfig.toml"]}.get(manager, [])
        paths = [folder / name for folder in folders for name in (*names, ".npmrc")]
    elif any(is_file(folder / ".yarnrc.yml") for folder in folders):  # Yarn 2 or later.
        paths = [folder / ".yarnrc.yml" for folder in upwards]
    else:
        paths = [folder / name for folder in upwards for name in (".npmrc", ".yarnrc")]
    return {scope: found for path in paths[::-1] for scope, found in _registries_in(path).items()}


def _registries_in(path: Path) -> dict[str, str]:
    text = text_or_nothing(path).replace("\r", "\n")
    if not text or path.suffix == "":
        return dict(_SETTING.findall(text))
    if path.suffix == ".toml":
        scopes = _outline(outline_toml, text).fields_at("install", "scopes")
    else:
        from alongside.manifest.yaml_outline import outline_yaml

        root = _outline(outline_yaml, text)
        scopes = root.fields_at("npmScopes") | root.fields_at("registries")
    return {
        "@" + scope.removeprefix("@"): node.text
        or node.text_at("url")
        or node.text_at("npmRegistryServer")
        for scope, node in scopes.items()
    }


def _outline(read: Callable[[str], Node], text: str) -> Node:
    """An empty one if the text is too much to read."""
    empty = Node("missing", (), 0, 0)
    try:
        return with_deadline(lambda: read(text), lambda: empty)
    except ManifestError:
        return empty
