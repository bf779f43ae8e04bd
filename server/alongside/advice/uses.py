"""What the way in which a name is used, and the project's tools, say about its import."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from alongside.advice.context import Context
from alongside.advice.trust import is_in_use
from alongside.model.model import NameFix
from alongside.source.imports import Import
from alongside.source.language import Language
from alongside.source.source import Unbound

_WHOLE_MODULE = ("", "*")
_VERSION = re.compile(r"/v\d[\w-]*$")
_MODULE_ALONE = 0.3
_UNLIKELY = 0.01
# The fit of a library from which people import the very attribute in use.
_KNOWN_MEMBER = 5.0
# People import a submodule by its whole name, this often at least, when its package may not.
_SUBMODULE_SHARE = 0.05
# A tool's own global leads, unless the model is fairly sure of another library in use.
_CHANCE_OF_A_GLOBAL = 0.5


def settled_import(language: Language, use: Unbound) -> Import | None:
    """The one import that can serve, as `import urllib.request` does `urllib.request.urlopen`."""
    table = _table(language)
    if use.attributes and use.attributes[0] in table.get("classes", {}).get(use.name, ()):
        return Import(use.name, use.name)
    submodules = table.get("submodules", ())
    return next((Import(path) for path in _paths(use) if path in submodules), None)


def tools_globals(context: Context, name: str) -> list[NameFix]:
    """The import of a name that a declared tool supplies, as Jest does `expect`."""
    catalogue, declared = context.model.catalogue, context.inputs.declared
    habits = context.inputs.habits
    if habits and habits.bindings(name, context.inputs.file):
        return []
    return [
        NameFix(Import(tool["module"], name), catalogue.find(tool["module"]), _CHANCE_OF_A_GLOBAL)
        for tool in _table(context.language).get("globals", ())
        if name in tool["names"] and not declared.isdisjoint(tool["packages"])
    ]


def with_standard(context: Context, name: str, fixes: list[NameFix]) -> list[NameFix]:
    """Give the standard library its due, in a language whose corpus leaves its imports out."""
    table = _table(context.language).get("standard")
    standard = context.language.standard_imports(name)[:1] if table else []
    if not table or not standard:
        return fixes
    inputs = context.inputs
    habits = inputs.habits.bindings(name, inputs.file) if inputs.habits else {}
    usually = table["contested_chance" if name in table["contested"] else "chance"]
    chance = (habits.get(standard[0], 0) + usually) / (sum(habits.values()) + 1)
    others = [fix for fix in fixes if fix.statement not in standard]
    return [
        NameFix(standard[0], None, chance),
        *(fix._replace(probability=fix.probability * (1 - chance)) for fix in others),
    ]


def is_rival(context: Context, imported: Import, name: str) -> bool:
    """Whether the import is of a test runner or a framework other than the project's."""
    inputs = context.inputs
    for group in _table(context.language).get("rivals", ()):
        tools = [tool.split() for tool in group]
        own = next((t for t in tools if f"{imported.module}/".startswith(f"{t[0]}/")), None)
        chosen = [tool for tool in tools if not inputs.declared.isdisjoint(tool)]
        if own and chosen and own not in chosen:
            habits = inputs.habits.bindings(name, inputs.file) if inputs.habits else {}
            in_file = any(other.module == imported.module for other in inputs.usage.imports)
            return not in_file and imported not in habits
    return False


def is_automatic(context: Context, fix: NameFix, name: str) -> bool:
    """Whether the build supplies the name, as Nuxt does `ref`, so that no file imports it."""
    inputs, table = context.inputs, _table(context.language).get("automatic")
    if not table or inputs.declared.isdisjoint(table["packages"]):
        return False
    if inputs.habits and fix.statement in inputs.habits.bindings(name, inputs.file):
        return False
    if not set(context.language.library_names(fix.statement.module)).isdisjoint(table["modules"]):
        return True
    return bool(re.fullmatch(table["names"], name)) and not is_in_use(context, fix)


def fit(context: Context, fix: NameFix, use: Unbound) -> float:
    """How much likelier the use makes the import. Zero if the code could not work with it."""
    module, name, alias = fix.statement
    catalogue = context.model.catalogue
    if not context.language.suits(fix.statement, use):
        return 0.0
    if not use.attributes:
        as_module = 0.0 if use.called or use.jsx or use.type_position else _MODULE_ALONE
        if name in _WHOLE_MODULE:
            return as_module
        # `from PIL import Image` gives a module, as we know because people `import PIL.Image`.
        wholes = catalogue.statements(module.partition(".")[0])
        is_module = any(seen.statement.module == f"{module}.{name}" for seen in wholes)
        return max(as_module, _UNLIKELY) if is_module else 1.0
    table = _table(context.language)
    if name not in _WHOLE_MODULE and module in table.get("functions", ()):
        return 0.0
    is_standard_module = denoted(fix.statement) == plain_module(fix.statement) and (
        context.language.is_standard(module)
    )
    if is_standard_module and use.attributes[0] in table.get("methods", ()):
        return 0.0
    if name == module and not alias:  # `glob.glob` wants the module, not its `glob` function.
        return _UNLIKELY
    members = catalogue.statements(use.attributes[0])
    return _KNOWN_MEMBER if any(seen.library == fix.library for seen in members) else 1.0


def denoted(imported: Import) -> str:
    """What the name stands for, which is the same for all the ways to spell one import."""
    module = plain_module(imported)
    return module if imported.name in (*_WHOLE_MODULE, "default") else f"{module}.{imported.name}"


def plain_module(imported: Import) -> str:
    """Without a scheme, since `node:fs` is `fs`."""
    return imported.module.rpartition(":")[2]


def family(imported: Import) -> str:
    """The module less its version, since `zod/v4` is no rival of `zod`."""
    return _VERSION.sub("", plain_module(imported))


def with_submodule(context: Context, imported: Import, use: Unbound) -> Import:
    """Of the statements that bind a package's name, the one that loads the part in use."""
    callbacks = _table(context.language).get("callbacks", {}).get(denoted(imported), ())
    if use.awaited and use.attributes and use.attributes[0] in callbacks:
        return imported._replace(module=f"{imported.module}/promises")
    if imported.name or imported.alias or not imported.module.startswith(use.name):
        return imported
    package = Import(use.name)
    if context.language.is_standard(use.name):
        return package
    statements = context.model.catalogue.statements(use.name)
    counts = {seen.statement: seen.repositories for seen in statements}
    least = max(1, _SUBMODULE_SHARE * counts.get(package, 0))
    submodules = map(Import, _paths(use))
    return next((each for each in submodules if counts.get(each, 0) >= least), package)


def _paths(use: Unbound) -> list[str]:
    """`a.b.c` and `a.b` for the use `a.b.c`. No module in use is more than four deep."""
    parts = (use.name, *use.attributes[:3])
    return [".".join(parts[:count]) for count in range(len(parts), 1, -1)]


@cache
def _table(language: Language) -> dict[str, Any]:
    tables = tomllib.loads(Path(__file__).with_name("uses.toml").read_text(encoding="utf-8"))
    return dict(tables.get(language.name, {}))
