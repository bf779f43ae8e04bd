"""How an import is spelled in a `use` statement."""

from alongside.ecosystems.php.data import DATA
from alongside.source.imports import Import

GLOBAL = "default"
"""The name in the import of something that has no namespace: `use Exception` gives the module."""


def full_name(imported: Import) -> str:
    module, name, _ = imported
    return module if name in ("", GLOBAL) else f"{module}\\{name}"


def clause(imported: Import, keyword: str) -> str:
    """What stands between `use` and the semicolon. `keyword` is "function", "const" or ""."""
    alias = f" as {imported.alias}" if imported.alias else ""
    return f"{keyword} {full_name(imported)}{alias}".lstrip()


def keyword_by_spelling(imported: Import) -> str:
    """A corpus does not record what kind of thing is imported, but naming conventions show it."""
    name = full_name(imported).rpartition("\\")[2]
    if not imported.name or name in DATA.groups("standard.txt")[""]:
        return ""
    if name.isupper() and "_" in name:
        return "const"
    return "function" if name[:1].islower() else ""
