"""Tells the scripts that a browser loads as they are written, in which no import works."""

import re
from pathlib import Path

from alongside.advice.context import Context
from alongside.project.file_system import list_folder
from alongside.reading import text_or_nothing

_MOST_PAGES = 20
_SCRIPT_TAG = re.compile(r"<script\b[^<>]*+>", re.IGNORECASE)
_MODULE_TYPE = re.compile(r"""\btype\s*+=\s*+["']?module""", re.IGNORECASE)
_SOURCE = re.compile(r"""\bsrc\s*+=\s*+["']?/?([^"'\s?#>]++)""", re.IGNORECASE)


def is_loaded_as_written(context: Context) -> bool:
    """Return whether the file is no module, and is served, named by a page or has no bundler."""
    table, source, path = (
        context.language.name_hints.get("plain_scripts"),
        context.source,
        context.path,
    )
    root = context.project.root if context.project else None
    if not (table and source and path and root and source.is_plain_script()):
        return False
    if not set(path.parts[len(root.parts) : -1]).isdisjoint(table["folders"]):
        return True
    if any(re.fullmatch(table["build_tools"], name) for name in context.inputs.declared):
        return False
    return _is_named_by_a_page(path) or (
        context.is_production_code
        and context.project is not None
        and context.project.module_system != "esm"
        and re.search(table["page"], source.text) is not None
    )


def _is_named_by_a_page(script: Path) -> bool:
    """Return whether a page in its folder, or up to two above, loads it as a classic script."""
    pages = [
        folder / name
        for folder in script.parents[:3]
        for name in sorted(list_folder(folder).files)
        if name.lower().endswith((".htm", ".html"))
    ]
    return any(
        page.parent / source == script
        for page in pages[:_MOST_PAGES]
        for tag in _SCRIPT_TAG.findall(text_or_nothing(page))
        if not _MODULE_TYPE.search(tag)
        for source in _SOURCE.findall(tag)
    )
