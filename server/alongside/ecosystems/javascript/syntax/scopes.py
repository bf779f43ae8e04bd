"""The rules of JavaScript and TypeScript for where a name is bound and where it is looked up."""

import re
from collections.abc import Container

from tree_sitter import Node

from alongside.ecosystems.javascript.data import DATA
from alongside.ecosystems.javascript.syntax.imports import FUNCTIONS
from alongside.source.chunk import Chunk, is_field, span_of
from alongside.source.roles import MODULE, Binding, NameUse, Path, ancestor
from alongside.source.source import Span

_NAMES = {
    *("identifier", "type_identifier"),
    *("shorthand_property_identifier", "shorthand_property_identifier_pattern"),
}
_NAMESPACES = {"internal_module", "module"}
_VAR_SCOPES = {*FUNCTIONS, *_NAMESPACES, "class_static_block"}
_BLOCKS = {"statement_block", "switch_body", "for_statement"}
_DECLARATIONS = {
    *("class_declaration", "abstract_class_declaration", "interface_declaration"),
    *("type_alias_declaration", "enum_declaration", *_NAMESPACES),
}
# Outside strict mode these leak from their block, and silence is the safer mistake.
_HOISTED = {"function_declaration", "generator_function_declaration", "function_signature"}
_SELF_NAMED = {"function_expression", "generator_function", "class"}
_IMPORTS = {"import_clause", "namespace_import", "import_require_clause"}
_PATTERNS = {"object_pattern", "array_pattern", "rest_pattern", "pair_pattern"}
_DEFAULTS = {"assignment_pattern", "object_assignment_pattern"}
_ASSIGNMENTS = {"assignment_expression", "augmented_assignment_expression", "update_expression"}
_TAGS = {"jsx_opening_element", "jsx_self_closing_element"}
_CALLS = {"call_expression", "new_expression", "decorator"}
_NOT_NAMES = {"jsx_namespace_name", "namespace_export", "jsx_closing_element"}
_GLOBALS_COMMENT = re.compile(r"/\*\s*globals?\s")


def is_builtin(name: str) -> bool:
    """Return whether the name is a global. Browser classes are not, as JSX reuses their names."""
    return name in DATA.groups("globals.txt")["the language and its hosts"]


def role(chunk: Chunk, span: Span) -> Binding | NameUse | None:
    path = chunk.path_to(*span)
    node = path[-1]
    if node.type == "comment":
        return Binding(MODULE) if _GLOBALS_COMMENT.match(chunk.text, node.start_byte) else None
    if node.type == "property_identifier" and path[-2].type in ("enum_body", "enum_assignment"):
        return Binding(_nearest(path, {"enum_body"}))
    if node.type not in _NAMES or span_of(node) != span:
        return None
    if binding := _declared(path) or _in_pattern(path):
        return binding
    return _use(path) if _is_reference(chunk, path) else None


def _declared(path: Path) -> Binding | None:
    node, parent = path[-1], path[-2]
    kind = parent.type
    if kind in _IMPORTS or (kind == "import_specifier" and node.end_byte == parent.end_byte):
        return Binding(_nearest(path, _BLOCKS))
    if kind in ("import_alias", "infer_type") and parent.named_children[0] == node:
        return Binding(_nearest(path, _BLOCKS) if kind == "import_alias" else _condition(path))
    if kind == "arrow_function" and is_field(parent, "parameter", node):
        return Binding(parent.id)
    if not is_field(parent, "name", node):
        return None
    if kind in _DECLARATIONS:
        return Binding(_nearest(path[:-2], _BLOCKS))
    if kind in _HOISTED:
        return Binding(_nearest(path[:-2], _VAR_SCOPES))
    if kind in _SELF_NAMED or kind == "index_signature":
        return Binding(parent.id)
    if kind == "type_parameter":
        return Binding(ancestor(path, 3).id)
    return Binding(path[-3].id) if kind == "mapped_type_clause" else None


def _in_pattern(path: Path) -> Binding | None:
    depth = len(path) - 1
    while path[depth - 1].type in _PATTERNS or (
        path[depth - 1].type in _DEFAULTS and is_field(path[depth - 1], "left", path[depth])
    ):
        depth -= 1
    target, owner = path[depth], path[depth - 1]
    kind = owner.type
    if kind == "variable_declarator" and is_field(owner, "name", target):
        is_var = path[depth - 2].type == "variable_declaration"
        return Binding(_nearest(path, _VAR_SCOPES if is_var else _BLOCKS))
    if kind == "formal_parameters":
        return Binding(path[depth - 2].id)
    if kind in ("required_parameter", "optional_parameter"):
        if is_field(owner, "pattern", target):
            return Binding(path[depth - 3].id)
        return Binding(owner.id) if is_field(owner, "name", target) else None  # A tuple's label.
    if kind == "catch_clause" and is_field(owner, "parameter", target):
        return Binding(owner.id)
    if kind == "for_in_statement" and is_field(owner, "left", target):
        keyword = owner.child_by_field_name("kind")
        if keyword:
            return Binding(_nearest(path, _VAR_SCOPES) if keyword.type == "var" else owner.id)
    return None


def _is_reference(chunk: Chunk, path: Path) -> bool:
    node, parent = path[-1], path[-2]
    kind = parent.type
    if kind in _NOT_NAMES or kind == "import_specifier":
        return False
    if kind in _ASSIGNMENTS and parent.named_children[0] == node:
        return False  # An import cannot be assigned to.
    if kind in _TAGS:
        return not chunk.text[node.start_byte].islower()
    if kind == "export_specifier":
        return is_field(parent, "name", node) and not ancestor(path, 3).child_by_field_name(
            "source"
        )
    if kind == "export_statement":
        return is_field(parent, "value", node) or parent.children[1].type == "="
    if kind == "nested_type_identifier":
        return parent.start_byte == node.start_byte
    # `typeof define` asks whether a global exists.
    return not (kind == "unary_expression" and parent.children[0].type == "typeof")


def _use(path: Path) -> NameUse:
    node = path[-1]
    depth = len(path) - 2
    while path[depth].type in ("member_expression", "nested_identifier"):
        depth -= 1
    owner = path[depth]
    is_callee = path[-2].type in _CALLS and path[-2].named_children[0] == node
    return NameUse(
        [above.id for above in path],
        called=is_callee,
        type_position=node.type == "type_identifier"
        or owner.type in ("nested_type_identifier", "type_query"),
        jsx=owner.type in _TAGS,
    )


def _nearest(path: Path, kinds: Container[str]) -> int:
    for depth in range(len(path) - 1, 0, -1):
        if path[depth].type in kinds and not _is_global_block(path[depth - 1], path[depth]):
            return path[depth].id
    return MODULE


def _is_global_block(parent: Node, node: Node) -> bool:
    return parent.type == "ambient_declaration" and node.type == "statement_block"


def _condition(path: Path) -> int:
    """Return the conditional type in whose `extends` clause an `infer` stands."""
    for depth in range(len(path) - 2, 0, -1):
        if path[depth].type == "conditional_type" and is_field(
            path[depth], "right", path[depth + 1]
        ):
            return path[depth].id
    return _nearest(path, {"type_alias_declaration"})
