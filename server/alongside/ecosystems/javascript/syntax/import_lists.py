"""Adding a name to a statement that already imports its module."""

from tree_sitter import Node

from alongside.ecosystems.javascript.syntax.imports import DECLARATIONS
from alongside.ecosystems.javascript.syntax.rendering import ImportStyle, is_named, item
from alongside.source.chunk import span_of
from alongside.source.import_block import TopLevelNode
from alongside.source.import_lists import join
from alongside.source.imports import Import
from alongside.text import Insertion


def join_statement(
    text: str, statement: TopLevelNode, imported: Import, file_style: ImportStyle, marker: str
) -> list[Insertion]:
    """Return the insertions, or none if the statement has no room. `marker` is "type " or ""."""
    if statement.node.type in DECLARATIONS:
        return _join_require(text, statement, imported)
    clause = next((c for c in statement.node.children if c.type == "import_clause"), None)
    if not clause or imported.name == "*":
        return []
    parts = {part.type: part for part in clause.named_children}
    start, end = span_of(clause).moved(statement.base)
    if not is_named(imported):
        has_room = imported.alias and "identifier" not in parts
        return [Insertion(start, f"{imported.alias}, ")] if has_room else []
    if "namespace_import" in parts:
        return []
    if braces := parts.get("named_imports"):
        return _join_braces(text, statement, braces, marker + item(imported))
    return [Insertion(end, f", {file_style.braced(marker + item(imported))}")]


def _join_require(text: str, statement: TopLevelNode, imported: Import) -> list[Insertion]:
    declarator = statement.node.named_children[0]
    pattern, value = declarator.child_by_field_name("name"), declarator.child_by_field_name("value")
    if not (pattern and value and is_named(imported) and pattern.type == "object_pattern"):
        return []
    # Anything but the bare call, such as `require("fs").promises`, is another object.
    if value.type != "call_expression" or statement.chunk.text_of(value.children[0]) != "require":
        return []
    if any(entry.type == "rest_pattern" for entry in pattern.named_children):
        return []
    return _join_braces(text, statement, pattern, item(imported, ": "))


def _join_braces(text: str, statement: TopLevelNode, braces: Node, new: str) -> list[Insertion]:
    start, end = span_of(braces).moved(statement.base)
    entries = [entry for entry in braces.named_children if entry.type != "comment"]
    if not entries:
        return [Insertion(start + 1, f" {new}" if text[start + 1].isspace() else new)]
    return join(text, [span_of(entry).moved(statement.base) for entry in entries], end - 1, new)
