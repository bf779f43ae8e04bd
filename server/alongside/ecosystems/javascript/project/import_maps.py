"""The specifiers that Deno or Rails provides with no package.json."""

import re
from collections.abc import Iterator
from pathlib import Path

from alongside.ecosystems.javascript.project.aliases import read_json
from alongside.project.file_system import CachedFileSystem
from alongside.project.lock_file import table_at

_JSON_MAPS = "deno.json", "deno.jsonc", "import_map.json", "importmap.json"
_IN_TAILWINDS_PROGRAM = (
    "tailwindcss",
    *map("@tailwindcss/{}".format, ("aspect-ratio", "container-queries", "forms", "typography")),
)
_PIN = re.compile(r"""^[ \t]*pin[ (]+["']([^"'\n]+)|\bunder: *["']([^"'\n]+)""", re.MULTILINE)


def mapped_specifiers(fs: CachedFileSystem, folder: Path) -> Iterator[str]:
    for name in _JSON_MAPS:
        yield from table_at(read_json(fs, folder / name), "imports")
    if "config" in fs.list(folder).folders:
        yield from map("".join, _PIN.findall(fs.text(folder / "config" / "importmap.rb")))
    if "tailwindcss-r" in fs.text(folder / "Gemfile"):
        yield from _IN_TAILWINDS_PROGRAM
