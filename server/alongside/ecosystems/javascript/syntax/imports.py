"""Reading the imports of JavaScript and TypeScript, in both module systems."""

import re
from itertools import pairwise

from tree_sitter import Node

from alongside.source.chunk import Chunk, is_field, span_of
from alongside.source.imports import Import
from alongside.source.roles import Path
from alongside.source.source import ImportSite, Span

FUNCTIONS = {
    *("function_declaration", "generator_function_declaration", "method_definition"),
    *("function_expression", "generator_function", "arrow_function"),
}
DECLARATIONS = {"lexical_declaration", "variable_declaration"}

_LOADERS = {"require", "require.resolve", "import"}
_TYPES = {"type_annotation", "type_alias_declaration", "type_arguments", "type_query"}
_WRAPPERS = {"await_expression", "parenthesized_expression", "as_expression"}
_CHAINS = {*_WRAPPERS, *DECLARATIONS, "variable_declarator", "member_expression", "call_expression"}

_Name = tuple[str, str, bool]
"""What is imported, its alias, and whether it is only a type."""


def read_import(chunk: Chunk, keyword: re.Match[str]) -> list[ImportSite]:
    module, span = keyword["module"], Span(*keyword.span("module"))
    path = chunk.path_to(span.start - 1, span.end + 1)
    if path[-1].type not in ("string", "template_string") or "${" in module:
        return []
    if path[-1].start_byte != span.start - 1:
        return []
    if path[-2].type == "import_require_clause":
        del path[-2]
    owner = path[-2]
    statement, top_level, optional = span_of(owner), len(path) == 3, False
    if owner.type in ("import_statement", "export_statement"):
        names = _static_names(chunk, owner)
    elif owner.type == "arguments" and chunk.text_of(path[-3].children[0]) in _LOADERS:
        path = path[:-2]
        names = _loaded_names(chunk, path)
        top_level = _is_plain_load(chunk, path)
        statement, optional = span_of(path[1 if top_level else -1]), _is_tried(path)
    elif chunk.root.has_error and keyword[0].startswith("from"):
        # The clause is half typed, but its module is already context.
        names, statement, top_level = [], Span(*keyword.span()), False
    else:
        return []
    return [
        ImportSite(
            Import(module, name, "" if alias == name else alias),
            span,
            statement,
            top_level,
            optional,
            type_only,
            relative=module.startswith((".", "/")),
        )
        for name, alias, type_only in names or [("", "", is_type_only(owner))]
    ]


def is_type_only(node: Node) -> bool:
    """Return whether a statement, or one name in its braces, has the `type` keyword."""
    # The grammar lacks `export type *`, and wraps that keyword in an error.
    words = (c.children[0] if c.is_error and c.children else c for c in node.children[:2])
    return any(word.type in ("type", "typeof") for word in words)


def _static_names(chunk: Chunk, statement: Node) -> list[_Name]:
    all_types = is_type_only(statement)
    names: list[_Name] = []
    pending = statement.children[::-1]
    while pending:
        node = pending.pop()
        kind = node.type
        if kind in ("import_clause", "import_require_clause", "named_imports", "export_clause"):
            pending += node.named_children[::-1]
        elif kind == "identifier":
            names.append(("default", chunk.text_of(node), all_types))
        elif kind == "namespace_import":
            names.append(("*", chunk.text_of(node.children[-1]), all_types))
        elif kind in ("*", "namespace_export"):
            names.append(("*", "", all_types))
        elif kind in ("import_specifier", "export_specifier"):
            name = chunk.text_of(node.child_by_field_name("name") or node).strip("\"'")
            alias = chunk.text_of(node.children[-1]) if kind == "import_specifier" else ""
            names.append((name, alias, all_types or is_type_only(node)))
    return names


def _loaded_names(chunk: Chunk, path: Path) -> list[_Name]:
    """Return what the code around a call of `require` or `import` takes from the module."""
    if any(node.type in _TYPES for node in path):
        return [("", "", True)]
    loader = chunk.text_of(path[-1].children[0])
    depth = len(path) - 2
    while path[depth].type in _WRAPPERS:
        depth -= 1
    if loader != "require" and all(node.type != "await_expression" for node in path[depth:]):
        return []  # A promise or a file's path, and not yet the module.
    member = ""
    if path[depth].type == "member_expression":
        member = chunk.text_of(path[depth].children[-1])
        depth -= 1
    if path[depth].type != "variable_declarator":
        return []
    target = path[depth].children[0]
    if target.type == "identifier":
        return [
            (member or ("*" if loader == "import" else "default"), chunk.text_of(target), False)
        ]
    if member or target.type != "object_pattern":
        return []
    names: list[_Name] = []
    for entry in target.named_children:
        if entry.type == "shorthand_property_identifier_pattern":
            names.append((chunk.text_of(entry), "", False))
        elif entry.type == "pair_pattern" and entry.children[-1].type == "identifier":
            key, alias = chunk.text_of(entry.children[0]), chunk.text_of(entry.children[-1])
            names.append((key.strip("\"'"), alias, False))
    return names


def _is_plain_load(chunk: Chunk, path: Path) -> bool:
    """Return whether a top-level statement does nothing but load the module."""
    return chunk.text_of(path[-1].children[0]) == "require" and all(
        node.type in _CHAINS or node.type == "expression_statement" for node in path[1:]
    )


def _is_tried(path: Path) -> bool:
    tried = False
    for parent, child in pairwise(path):
        if parent.type in FUNCTIONS:
            tried = False  # The body runs later, when the `try` around it is over.
        elif parent.type == "try_statement" and not is_field(parent, "finalizer", child):
            tried |= parent.child_by_field_name("handler") is not None
    return tried
