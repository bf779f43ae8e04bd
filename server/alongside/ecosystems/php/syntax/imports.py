"""Reading PHP's imports. A trait's `use` and a closure's are none."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from alongside.ecosystems.php.names import GLOBAL
from alongside.source.chunk import Chunk, span_of
from alongside.source.imports import Import
from alongside.source.source import ImportSite, Span

# PHP takes a keyword in any letter case, but a pattern that does so is slow to search for.
KEYWORDS = [
    re.compile(rf"{use}(?<![\w$>:\\]...)(?<![\w,.*#] ...)(?<!// ...)\s++(?=[\w\\/])")
    for use in ("use", "Use", "USE")
]
STATEMENT = "namespace_use_declaration"


def read_import(chunk: Chunk, keyword: re.Match[str]) -> list[ImportSite]:
    start = keyword.start()
    path = chunk.path_to(start, start + len("use"))
    if len(path) < 3 or path[-2].type != STATEMENT:
        return []
    statement = path[-2]
    is_sound = len(path) == 3 and not statement.has_error
    return [
        # A class without a namespace is mostly an alias that a framework registers as it starts.
        ImportSite(imported, span, span_of(statement), is_sound, optional=imported.name == GLOBAL)
        for imported, span, _ in clauses(chunk, statement)
    ]


def clauses(chunk: Chunk, statement: Node) -> Iterator[tuple[Import, Span, str]]:
    """Yield each import, with where its module is written and its keyword, if it has one."""
    group = statement.child_by_field_name("body")
    prefix = next((n for n in statement.named_children if n.type == "namespace_name"), None)
    keyword = _keyword(statement)
    for clause in (group or statement).named_children:
        names = [node for node in clause.named_children if node.type != "comment"]
        if clause.type != "namespace_use_clause" or not names:
            continue
        own_keyword = _keyword(clause)
        if not group:
            keyword = keyword or own_keyword  # In `use function a, b` it holds for both.
        written = "\\".join(chunk.text_of(node) for node in (prefix, names[0]) if node)
        module, _, name = "".join(written.split()).removeprefix("\\").rpartition("\\")
        if not name:
            continue
        alias = clause.child_by_field_name("alias")
        imported = Import(module, name) if module else Import(name, GLOBAL)
        yield (
            imported._replace(alias=chunk.text_of(alias) if alias else ""),
            span_of(prefix or names[0]),
            own_keyword or keyword,
        )


def _keyword(node: Node) -> str:
    return next((child.type for child in node.children if child.type in ("function", "const")), "")
