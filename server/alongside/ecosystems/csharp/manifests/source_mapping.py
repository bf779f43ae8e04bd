"""The `packageSourceMapping` of the nuget.config files above a project."""

import os
from contextlib import suppress
from pathlib import Path

from alongside.manifest.bindings import SourceBinding
from alongside.manifest.manifest import ManifestError
from alongside.manifest.xml_outline import Element, outline_xml
from alongside.reading import text_or_nothing

_PUBLIC_KEY = "nuget"
"""How the key that NuGet gives its default source begins."""


def mapped_sources(project: Path) -> dict[str, SourceBinding]:
    """Bindings by pattern, in lower case. What is mapped only by `*` has none."""
    patterns_by_key: dict[str, list[str]] = {}
    for folder in reversed(project.parents):
        for element in _mapping_in(folder):
            if element.is_named("clear"):
                patterns_by_key.clear()
            else:
                patterns = (package.attribute("pattern") for package in element.children)
                patterns_by_key[element.attribute("key").lower()] = [*map(str.lower, patterns)]
    keys_by_pattern: dict[str, set[str]] = {}
    for key, listed in patterns_by_key.items():
        for pattern in listed:
            keys_by_pattern.setdefault(pattern, set()).add(key)
    default = keys_by_pattern.pop("*", set())
    return {
        pattern: SourceBinding(" ".join(sorted(keys)), not _includes_default(keys, default))
        for pattern, keys in keys_by_pattern.items()
    }


def _includes_default(keys: set[str], default: set[str]) -> bool:
    is_named = any(key in (_PUBLIC_KEY, f"{_PUBLIC_KEY}.org") for key in keys)
    return is_named or (bool(default) and default <= keys)


def _mapping_in(folder: Path) -> list[Element]:
    with suppress(OSError, ValueError, ManifestError):
        for name in os.listdir(folder):  # noqa: PTH208 (a Path for each name would cost more)
            if name.lower() == "nuget.config":
                mapping = outline_xml(text_or_nothing(folder / name)).find("packageSourceMapping")
                return mapping.children if mapping else []
    return []
