"""Tells the scripts that a browser loads as they are written, in which no import works."""

import re

from alongside.advice.context import Context


def is_loaded_as_written(context: Context) -> bool:
    """Return whether the file is no module, and lies among served files or has no bundler."""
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
    is_built = any(re.fullmatch(table["build_tools"], name) for name in context.inputs.declared)
    return (
        not is_built
        and context.is_production_code
        and context.project is not None
        and context.project.module_system != "esm"
        and re.search(table["page"], source.text) is not None
    )
