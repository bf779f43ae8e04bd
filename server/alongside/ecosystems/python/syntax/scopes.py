"""Python's rules for where a name is bound and where it is looked up."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from alongside.ecosystems.python.data import DATA
from alongside.ecosystems.python.syntax.imports import STATEMENTS, catches
from alongside.source.chunk import Chunk, is_field, span_of
from alongside.source.roles import MODULE, Binding, NameUse, Path
from alongside.source.source import Span

_DEFINITIONS = {"function_definition", "class_definition"}
_GENERICS = {*_DEFINITIONS, "type_alias_statement"}
_COMPREHENSIONS = {
    "list_comprehension",
    "set_comprehension",
    "dictionary_comprehension",
    "generator_expression",
}
_UNPACKINGS = {
    *("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list"),
    *("list_splat_pattern", "dictionary_splat_pattern", "list_splat", "parenthesized_expression"),
}
_PARAMETERS = {"typed_parameter", "default_parameter", "typed_default_parameter"}
_ASSIGNMENTS = {"assignment", "augmented_assignment", "for_statement", "for_in_clause"}
_NAME_ERROR = re.compile(r"\bNameError\b")


def is_builtin(name: str) -> bool:
    is_dunder = name.startswith("__") and name.endswith("__")
    return is_dunder or name in DATA.groups("names.txt")["keywords and builtins"]


def role(chunk: Chunk, span: Span) -> Binding | NameUse | None:
    path = chunk.path_to(*span)
    node = path[-1]
    if node.type != "identifier" or span_of(node) != span:
        return None
    parent = path[-2]
    kind, is_first = parent.type, parent.start_byte == span.start
    if kind in ("attribute", "member_type", "keyword_argument", "keyword_pattern"):
        if is_first == kind.startswith("keyword"):
            return None
    elif kind in ("dotted_name", "aliased_import"):
        return _in_dotted_name(chunk, path)
    elif kind == "global_statement":
        return Binding(MODULE)
    elif kind == "nonlocal_statement":
        return None
    return _binding(path) or _use(chunk, path)


def _in_dotted_name(chunk: Chunk, path: Path) -> Binding | NameUse | None:
    """Return the role of a name in an import, or in a pattern of `match`."""
    node, parent, owner = path[-1], path[-2], path[-3]
    if parent.type == "aliased_import":
        return _local(path)
    if parent.start_byte != node.start_byte or owner.type in ("aliased_import", "relative_import"):
        return None
    if owner.type in STATEMENTS:
        return None if is_field(owner, "module_name", parent) else _local(path)
    if owner.type == "ERROR":
        return Binding(MODULE)
    if parent.child_count == 1 and owner.type != "class_pattern":
        return _local(path)
    return _use(chunk, path)


def _binding(path: Path) -> Binding | None:
    depth = len(path) - 1
    while path[depth - 1].type in _UNPACKINGS:
        depth -= 1
    target, owner = path[depth], path[depth - 1]
    kind, is_first = owner.type, owner.start_byte == target.start_byte
    if kind in ("parameters", "lambda_parameters"):
        return Binding(path[depth - 2].id)
    if kind in _PARAMETERS and is_first:
        return Binding(path[depth - 3].id)
    if kind in _DEFINITIONS and is_field(owner, "name", target):
        return _local(path, owner if kind == "function_definition" else None)
    if kind in _ASSIGNMENTS and is_field(owner, "left", target):
        if kind == "for_in_clause":
            return Binding(path[depth - 2].id)
        if kind == "assignment":
            # In a class, a bare annotation such as `date: date` leaves the name unbound.
            return _local(path, owner if owner.child_by_field_name("right") else path[0])
        return _local(path)
    if kind == "named_expression" and is_first:
        scopes = (scope for scope in _enclosing(path) if scope.type not in _COMPREHENSIONS)
        return Binding(next((scope.id for scope in scopes), MODULE))
    if kind in ("as_pattern_target", "splat_pattern") or (kind == "as_pattern" and not is_first):
        return _local(path)
    return _type_binding(path) if kind in ("type", "splat_type", "generic_type") else None


def _type_binding(path: Path) -> Binding | None:
    """Return the `T` of `def f[T]`, and the `X` of `type X = ...`."""
    depth, start = len(path) - 1, path[-1].start_byte
    while path[depth - 1].type == "splat_type" or (
        path[depth - 1].type in ("type", "constrained_type", "generic_type")
        and path[depth - 1].start_byte == start
    ):
        depth -= 1
        start = path[depth].start_byte
    owner = path[depth - 1]
    if owner.type == "type_alias_statement":
        return _local(path) if is_field(owner, "left", path[depth]) else None
    if owner.type == "type_parameter":
        if path[depth - 2].type in _DEFINITIONS:
            return Binding(-path[depth - 2].id)
        alias = path[max(0, depth - 4)]
        if alias.type == "type_alias_statement" and is_field(alias, "left", path[depth - 3]):
            return Binding(-alias.id)
    return None


def _local(path: Path, pending: Node | None = None) -> Binding:
    """Return a binding in the nearest scope. In a class, code within `pending` does not see it."""
    scope = next(_enclosing(path), None)
    if scope and pending and scope.type == "class_definition":
        return Binding(scope.id, span_of(pending))
    return Binding(scope.id if scope else MODULE)


def _enclosing(path: Path) -> Iterator[Node]:
    """Yield the scopes around the end of the path, innermost first."""
    offset = path[-1].start_byte
    for depth in range(len(path) - 2, 0, -1):
        node = path[depth]
        kind = node.type
        if kind in _DEFINITIONS or kind == "lambda":
            # Defaults, annotations and base classes are evaluated outside.
            if is_field(node, "body", path[depth + 1]):
                yield node
        elif kind in _COMPREHENSIONS:
            # So is a comprehension's first iterable.
            clause = next((c for c in node.named_children if c.type == "for_in_clause"), node)
            iterable = clause.child_by_field_name("right")
            if not (iterable and iterable.start_byte <= offset < clause.end_byte):
                yield node


def _use(chunk: Chunk, path: Path) -> NameUse | None:
    scopes = [
        scope.id
        for depth, scope in enumerate(_enclosing(path))
        if depth == 0 or scope.type != "class_definition"
    ]
    in_type = False
    for depth, node in enumerate(path):
        kind = node.type
        if kind in _GENERICS:
            scopes.append(-node.id)  # Type parameters have a scope of their own, around it all.
        elif kind == "type":
            in_type = True
        elif (
            kind == "try_statement"
            and catches(chunk, node, _NAME_ERROR, bare=False)
            and is_field(node, "body", path[depth + 1])
        ):
            return None  # The code is asking whether the name exists.
    called = path[-2].type == "decorator" or chunk.text.startswith("(", path[-1].end_byte)
    return NameUse(scopes, called, in_type)
