"""PHP's rules for the names that an import can give: those of classes and functions.

Variables are a world apart, so nothing local hides such a name. A bare constant is never counted
as a use, since any file may `define` it.
"""

import re

from alongside.ecosystems.php.data import DATA
from alongside.source.chunk import Chunk, is_field, span_of
from alongside.source.roles import MODULE, Binding, NameUse, Path
from alongside.source.source import Span
from alongside.text import line_start

_CLASS = NameUse((), type_position=True)
_FUNCTION = NameUse((), called=True)

_DECLARATIONS = {
    *("class_declaration", "interface_declaration", "trait_declaration", "enum_declaration"),
    "function_definition",
}
_HOLDING_ONLY_CLASSES = {
    *("named_type", "base_clause", "class_interface_clause", "use_declaration"),
    *("attribute", "object_creation_expression"),
}
_STARTING_WITH_A_CLASS = {
    "class_constant_access_expression",
    "scoped_call_expression",
    "scoped_property_access_expression",
}
_LONGEST_TAG = 200
_TYPE = r"(?:[\w\\|&?\[\]]|<(?:[^<>]|<[^<>]*+>)*+>)*"
_IN_A_TAG = re.compile(
    r"@(?:phpstan-|psalm-)?(?:param|return|var|throws|mixin"
    r"|(?:template-)?(?:extends|implements|use)"
    rf"|property(?:-read|-write)?)[ \t]++{_TYPE}(?:<[\w\\|?\[\], <>]*)?(?<![\w\\])\Z"
)
_ANNOTATION = re.compile(r"[*({,=][ \t]*@\Z")
_DECLARING_TAG = re.compile(
    r"@(?:phpstan-|psalm-)?(?:template(?:-\w+variant)?|(?:import-)?type)[ \t]++\Z"
)
_BEFORE_A_CLASS = re.compile(r"\b(?:new|extends|implements|instanceof)\s++\Z")
_BEFORE_A_MEMBER = ("\\", "$", "->", "::")


def is_builtin(name: str) -> bool:
    return name[0] == "$" or name.lower() in DATA.groups("names.txt")["reserved"]


def role(chunk: Chunk, span: Span) -> Binding | NameUse | None:
    path = chunk.path_to(*span)
    node = path[-1]
    if node.type == "comment":
        return _in_comment(chunk, span) if chunk.text.startswith("/**", node.start_byte) else None
    if node.type != "name" or span_of(node) != span:
        return None
    parent = path[-2]
    if parent.type in _DECLARATIONS and is_field(parent, "name", node):
        return Binding(MODULE)
    if clause := next((n for n in path[-3:-1] if n.type == "namespace_use_clause"), None):
        return Binding(MODULE) if clause.end_byte == span.end else None
    if parent.type == "namespace_name":
        # Only the first part of `ORM\Column` is looked up among the imports.
        is_first = path[-3].type == "qualified_name" and path[-3].start_byte == span.start
        return _CLASS if is_first and _use(chunk, path[:-2]) else None
    return _use(chunk, path)


def _use(chunk: Chunk, path: Path) -> NameUse | None:
    node, parent = path[-1], path[-2]
    kind, is_first = parent.type, parent.start_byte == node.start_byte
    if kind in _HOLDING_ONLY_CLASSES or (kind in _STARTING_WITH_A_CLASS and is_first):
        return _CLASS
    if kind == "function_call_expression":
        # After an unclosed bracket, a method's call can be parsed as a function's.
        return None if chunk.text.endswith(_BEFORE_A_MEMBER, 0, node.start_byte) else _FUNCTION
    if kind == "binary_expression" and not is_first:
        return _CLASS if parent.children[1].type == "instanceof" else None
    if kind == "use_instead_of_clause":
        return _CLASS
    if not chunk.root.has_error:
        return None
    # A statement that is half typed has no shape yet, but these two forms are unmistakable.
    before = chunk.text[max(0, node.start_byte - _LONGEST_TAG) : node.start_byte]
    is_static = chunk.text.startswith("::", node.end_byte) and not before.endswith(_BEFORE_A_MEMBER)
    return _CLASS if is_static or _BEFORE_A_CLASS.search(before) else None


def _in_comment(chunk: Chunk, span: Span) -> Binding | NameUse | None:
    """Return the role of a name in a doc comment, which tools resolve through the imports."""
    text = chunk.text
    if not text[span.start].isupper():
        return None
    before = text[max(line_start(text, span.start), span.start - _LONGEST_TAG) : span.start]
    if _DECLARING_TAG.search(before):
        return Binding(MODULE)
    is_annotation = _ANNOTATION.search(before) and text.startswith(("\\", "("), span.end)
    return _CLASS if is_annotation or _IN_A_TAG.search(before) else None
