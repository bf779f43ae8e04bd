"""The homes of names that `name_hints.toml` states, where counting imports would mislead."""

import re
from typing import Any

from alongside.advice.context import Context
from alongside.source.imports import Import
from alongside.source.source import Unbound


def certain_homes(context: Context, use: Unbound) -> list[Import]:
    """Return the imports that the member in use, or the file's name, leaves to choose from."""
    by_member = [
        _statement(row, use.name)
        for row in _rows(context, use.name)
        if "members" in row and re.fullmatch(row["members"], use.member)
    ]
    return by_member or _for_configuration(context, use.name)


def usual_homes(context: Context, name: str) -> list[Import]:
    """Return the imports through which the declared packages give a name."""
    return [
        _statement(row, name)
        for row in _rows(context, name)
        if "members" not in row and ("folders" not in row or _lies_in(context, row["folders"]))
    ]


def _lies_in(context: Context, folders: list[str]) -> bool:
    root, path = context.project and context.project.root, context.path
    return bool(root and path and any(path.is_relative_to(root / folder) for folder in folders))


def _rows(context: Context, name: str) -> list[dict[str, Any]]:
    return [
        row
        for row in context.language.name_hints.get("homes", ())
        if name in row["names"]
        if "packages" not in row or not context.inputs.declared.isdisjoint(row["packages"])
    ]


def _statement(row: dict[str, Any], name: str) -> Import:
    if "as" in row:
        return Import(row["module"], row["as"], name)
    return Import(row["module"], name)


def _for_configuration(context: Context, name: str) -> list[Import]:
    """Return the helper of the tool that a file such as `wxt.config.ts` configures."""
    table, declared = context.language.name_hints.get("configuration"), context.inputs.declared
    if not table or not context.path or name not in table["names"]:
        return []
    if not (found := re.search(table["file"], context.path.as_posix())):
        return []
    tool = found[found.lastindex or 0]
    modules = table["modules"].get(tool, [tool] if tool in declared else [])
    at_hand = [m for m in modules if not declared.isdisjoint(context.language.library_names(m))]
    return [Import(module, name) for module in at_hand or modules[:1]]
