"""What CPython says of a file."""

import ast
import symtable
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from restore_judges import Judge, Reading

IMPORTS = (ast.Import, ast.ImportFrom)


@contextmanager
def judge() -> Iterator[Judge]:
    yield lambda text, suffix: read_python(text)


def read_python(text: str) -> Reading:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
            compile(tree, "file", "exec")  # Only this refuses a late `from __future__`.
            # Postponed annotations are missing from the symbol table, so do not postpone them.
            table = symtable.symtable(
                text.replace("from __future__", "from future"), "file", "exec"
            )
    except (SyntaxError, ValueError, RecursionError):
        return Reading(errors=1)
    lines = text.split("\n")
    imports, late, mentioned = [], [], set()
    last_import = max((node.lineno for node in tree.body if isinstance(node, IMPORTS)), default=0)
    for node in tree.body:
        if isinstance(node, IMPORTS):
            imports += [f"{getattr(node, 'module', '')} {a.name} {a.asname}" for a in node.names]
            late += mentioned & {a.asname or a.name.partition(".")[0] for a in node.names}
        elif node.lineno < last_import:
            mentioned |= {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
    symbols = list(_global_symbols(table))
    bound = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    return Reading(
        errors=0,
        prologue=[
            lines[0] if text.startswith("#!") else "",
            *[line for line in lines[:2] if line.startswith("#") and "coding" in line],
            ast.get_docstring(tree) or "",
        ],
        code=[
            "\n".join(lines[node.lineno - 1 : node.end_lineno])
            for node in tree.body
            if not isinstance(node, IMPORTS)
        ],
        comments=[line[line.index("#") :] for line in lines if "#" in line],
        imports=imports,
        undefined=[s.get_name() for s in symbols if s.get_name() not in bound],
        late=late,
    )


def _global_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if symbol.is_global())
    for child in table.get_children():
        yield from _global_symbols(child)
