"""What the use of a name and the project's tools say about its import, by `name_hints.toml`."""

import re

from alongside.advice.context import Context
from alongside.model.model import NameFix
from alongside.source.imports import Import
from alongside.source.source import Unbound

_WHOLE_MODULE = ("", "*")
_VERSION = re.compile(r"/v\d[\w-]*$")
# Factors on an import's probability.
_UNLIKELY = 0.01
_KNOWN_MEMBER = 5.0  # People import the very attribute in use from its library.
# People import a submodule by its whole name, this often at least, when its package may not.
_SUBMODULE_SHARE = 0.05


def with_standard(context: Context, name: str, fixes: list[NameFix]) -> list[NameFix]:
    """Return the fixes with the standard library's, where the corpus leaves those imports out."""
    table = context.language.name_hints.get("standard")
    standard = context.language.standard_imports(name)[:1] if table else []
    if not table or not standard:
        return fixes
    bindings = context.project_bindings(name)
    usually = table["contested_chance" if name in table["contested"] else "chance"]
    chance = (bindings.get(standard[0], 0) + usually) / (sum(bindings.values()) + 1)
    others = [fix for fix in fixes if fix.statement not in standard]
    return [
        NameFix(standard[0], None, chance),
        *(fix._replace(probability=fix.probability * (1 - chance)) for fix in others),
    ]


def is_from_another_tool(context: Context, imported: Import, name: str) -> bool:
    """Return whether the import is of a test runner or a framework other than the chosen one.

    The file's imports make the choice, and failing those, the project's.
    """
    inputs = context.inputs
    for group in context.language.name_hints.get("alternative_tools", ()):
        tools = [tool.split() for tool in group]
        if (own := _tool_of(imported, tools)) is None:
            continue
        if in_file := [*filter(None, (_tool_of(other, tools) for other in inputs.usage.imports))]:
            is_chosen = own in in_file
        else:
            declared = [tool for tool in tools if not inputs.declared.isdisjoint(tool)]
            is_chosen = own in (declared or tools) or imported in context.project_bindings(name)
        if not is_chosen:
            return True
    return False


def _tool_of(imported: Import, tools: list[list[str]]) -> list[str] | None:
    """Return the tool with the longest module that the import's is, or is a part of."""
    owners = (t for t in tools if f"{imported.module}/".startswith((f"{t[0]}/", f"{t[0]}.")))
    return max(owners, key=lambda tool: len(tool[0]), default=None)


def is_auto_imported(context: Context, fix: NameFix, name: str) -> bool:
    """Whether the build supplies the name, as Nuxt does `ref`, so that no file imports it."""
    inputs, table = context.inputs, context.language.name_hints.get("auto_imports")
    if not table or inputs.declared.isdisjoint(table["packages"]):
        return False
    if fix.statement in context.project_bindings(name):
        return False
    if not set(context.language.library_names(fix.statement.module)).isdisjoint(table["modules"]):
        return True
    return bool(re.fullmatch(table["names"], name)) and fix.library not in context.rankings.in_use


def likelihood_of_use(context: Context, fix: NameFix, use: Unbound) -> float:
    """Return how much likelier the use makes the import. Zero if the code would fail."""
    module, name, alias = fix.statement
    catalogue = context.model.catalogue
    if not context.language.suits(fix.statement, use) or _is_misuse(context, fix.statement, use):
        return 0.0
    if not use.attributes:
        as_module = 0.0 if use.called or use.jsx or use.type_position else 1.0
        if name in _WHOLE_MODULE:
            return as_module
        # `from PIL import Image` gives a module, as we know because people `import PIL.Image`.
        of_package = catalogue.statements(module.partition(".")[0])
        is_module = any(seen.statement.module == f"{module}.{name}" for seen in of_package)
        return max(as_module, _UNLIKELY) if is_module else 1.0
    table = context.language.name_hints
    if name not in _WHOLE_MODULE and module in table.get("functions", ()):
        return 0.0
    is_standard_module = qualified_name(fix.statement) == _without_scheme(fix.statement) and (
        context.language.is_standard(module)
    )
    if is_standard_module and use.attributes[0] in table.get("methods", ()):
        return 0.0
    # `glob.glob` wants the module, not its `glob` function, and `tqdm.tqdm` no `tqdm.auto.tqdm`.
    is_repeated = name == use.attributes[0] == module.partition(".")[0]
    if (name == module or is_repeated) and not alias:
        return _UNLIKELY
    members = catalogue.statements(use.attributes[0])
    return _KNOWN_MEMBER if any(seen.library == fix.library for seen in members) else 1.0


def _is_misuse(context: Context, imported: Import, use: Unbound) -> bool:
    """Return whether the code has a member or a keyword that the import is known to lack."""
    lacking = context.language.name_hints.get("lacks", {}).get(qualified_name(imported))
    if not lacking:
        return False
    # In `Logger log = Logger.getLogger()`, it is the second use that tells.
    text = context.source.text if context.source and not use.member else ""
    later = re.findall(rf"(?<![\w$.]){re.escape(use.name)}(?:\.|::)(\w++)\(", text)
    return any(re.fullmatch(lacking, each) for each in (use.member, *use.keywords, *later))


def qualified_name(imported: Import) -> str:
    """Return what the name stands for, which is the same however the import is spelt."""
    module = _without_scheme(imported)
    return module if imported.name in (*_WHOLE_MODULE, "default") else f"{module}.{imported.name}"


def _without_scheme(imported: Import) -> str:
    """Return `fs` for `node:fs`."""
    return imported.module.rpartition(":")[2]


def unversioned_module(imported: Import) -> str:
    """Return `zod` for `zod/v4`."""
    return _VERSION.sub("", _without_scheme(imported))


def with_submodule(context: Context, imported: Import, use: Unbound) -> Import:
    """Return the import of the submodule in use, where the package's own would not load it."""
    callbacks = context.language.name_hints.get("callbacks", {}).get(qualified_name(imported), ())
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
    habits = context.project_bindings(use.name)
    submodules = map(Import, use.dotted_prefixes)
    return next((s for s in submodules if s in habits or counts.get(s, 0) >= least), package)
