"""How a capitalised name is used in a C# file, and whether the file declares it."""

import re

from tree_sitter import Node

from alongside.ecosystems.csharp.syntax.declarations import NAMESPACES
from alongside.source.chunk import Chunk, is_field, span_of
from alongside.source.names import occurrences
from alongside.source.source import Span, Unbound

_MEMBERS = re.compile(r"(?:\s*+\.[^\W\d]\w*+)++")
_CALL = re.compile(r"\s*+\(")
_TYPE_LISTS = {"base_list", "type_argument_list", "explicit_interface_specifier"}
_TYPE_TESTS = {"as_expression", "is_expression"}
_METHODS = {"method_declaration", "local_function_statement"}
_VALUES = {
    *("variable_declarator", "parameter", "property_declaration", "event_declaration"),
    *("declaration_expression", "declaration_pattern", "catch_declaration", "tuple_element"),
}
# Near a syntax error the tree may mislead, so the text on either side of a name decides.
_BEFORE_TYPE = re.compile(r"\b(?:new|is|as)\s++\Z")
_AFTER_TYPE = re.compile(r"<[\w\s,.<>?\[\]]*>(?!\()|\??(?:\[\])?[ \t]++\w++\s*+[=;,({)]")
_BEFORE_DECLARED = re.compile(r"(?:[\w\]?]|[^=]>)(?<!\bnew)(?<!\breturn)(?<!\bawait)[ \t]++\Z")
_AFTER_DECLARED = re.compile(r"\s*+(?:[=;,)({]|in\b)")
_CONTEXT = 20


def use_of(chunk: Chunk, span: Span) -> Unbound | None:
    """Return the use of a type, or the call of a method on an object. None for anything else.

    A method is `called`, and an attribute is both that and in a `type_position`.
    """
    path = chunk.path_to(*span)
    if path[-1].type != "identifier" or span_of(path[-1]) != span:
        return None
    if any(
        node.type == "using_directive" or (node.type in NAMESPACES and _names(node, span))
        for node in path
    ):
        return None
    generic = path[-2].type == "generic_name"
    *_, parent, node = path[:-1] if generic else path
    text, name = chunk.text, chunk.text[slice(*span)]
    before = text[max(0, span.start - _CONTEXT) : span.start]
    if before.endswith((".", "::")) and not before.endswith(".."):
        is_call = parent.type != "qualified_name" and _CALL.match(text, node.end_byte)
        return Unbound(name, span, called=True) if is_call else None
    if parent.type == "attribute":
        return Unbound(name, span, called=True, type_position=True)
    if members := _MEMBERS.match(text, span.end):
        return Unbound(name, span, tuple("".join(members[0].split()).split(".")[1:]))
    is_type = (
        _is_type(parent, node)
        or (generic and not _CALL.match(text, node.end_byte))
        or _BEFORE_TYPE.search(before)
        or (chunk.root.has_error and _AFTER_TYPE.match(text, span.end))
    )
    generic = text.startswith("<", span.end)
    return Unbound(name, span, type_position=True, generic=generic) if is_type else None


def declares_member(chunk: Chunk, name: str, *, method: bool) -> bool:
    """Return whether the file has a method, or else a variable or property, with the name."""
    text = chunk.readable
    for span in occurrences(text, name):
        if text.startswith(".", span.end):
            continue
        *_, parent, node = [chunk.root, *chunk.path_to(*span)]
        if parent.type in (_METHODS if method else _VALUES) and is_field(parent, "name", node):
            return True
        if (
            chunk.root.has_error
            and _BEFORE_DECLARED.search(text, max(0, span.start - _CONTEXT), span.start)
            and _AFTER_DECLARED.match(text, span.end)
        ):
            return True
    return False


def _names(namespace: Node, span: Span) -> bool:
    name = namespace.child_by_field_name("name")
    return name is not None and span.start < name.end_byte


def _is_type(parent: Node, node: Node) -> bool:
    return (
        parent.type in _TYPE_LISTS
        or (parent.type == "primary_constructor_base_type" and parent.children[0] == node)
        or is_field(parent, "right" if parent.type in _TYPE_TESTS else "type", node)
        or is_field(parent, "returns", node)
    )
