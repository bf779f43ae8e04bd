"""An import as a statement."""

from typing import NamedTuple

from alongside.source.imports import Import


class ImportStyle(NamedTuple):
    quote: str = '"'
    semicolon: str = ";"
    padding: str = " "
    """What lies just inside braces."""
    keyword: str = "const"

    def quoted(self, module: str) -> str:
        return f"{self.quote}{module}{self.quote}"

    def braced(self, item: str) -> str:
        return f"{{{self.padding}{item}{self.padding}}}"


def bound_name(imported: Import) -> str:
    return imported.alias or ("" if imported.name in ("default", "*") else imported.name)


def is_named(imported: Import) -> bool:
    """Return whether the import goes between braces."""
    return imported.name not in ("", "default", "*")


def item(imported: Import, renaming: str = " as ") -> str:
    return imported.name + renaming + imported.alias if imported.alias else imported.name


def as_import(imported: Import, file_style: ImportStyle, *, type_only: bool = False) -> str:
    module = file_style.quoted(imported.module) + file_style.semicolon
    if not bound_name(imported):
        return f"import {module}"
    if is_named(imported):
        clause = file_style.braced(item(imported))
    else:
        clause = item(imported) if imported.name == "*" else imported.alias
    return f"import {'type ' * type_only}{clause} from {module}"


def as_require(imported: Import, file_style: ImportStyle) -> str:
    call = f"require({file_style.quoted(imported.module)}){file_style.semicolon}"
    if not bound_name(imported):
        return call
    target = file_style.braced(item(imported, ": ")) if is_named(imported) else imported.alias
    return f"{file_style.keyword} {target} = {call}"
