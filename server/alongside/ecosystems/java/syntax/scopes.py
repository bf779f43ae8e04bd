"""Java's rules for where a name is bound and where it is looked up.

Only what an import could give counts as a use: a type, a constant, or a method that is called
without a receiver. So a variable in lower case is nothing here, and `mock = mock()` uses `mock`.
"""

import re

from tree_sitter import Node

from alongside.ecosystems.java.data import DATA
from alongside.source.chunk import Chunk, is_field, span_of
from alongside.source.roles import MODULE, Binding, NameUse, Path, ancestor
from alongside.source.source import Span

_TYPES = {
    *("class_declaration", "interface_declaration", "enum_declaration"),
    *("record_declaration", "annotation_type_declaration"),
}
_BODIES = {"class_body", "interface_body", "enum_body", "annotation_type_body"}
_BLOCKS = {*_BODIES, "block", "constructor_body", "switch_block"}
_MEMBERS = {"method_declaration", "enum_constant", "annotation_type_element_declaration"}
_ANNOTATIONS = {"annotation", "marker_annotation"}
_SUPERTYPES = {"superclass", "super_interfaces", "extends_interfaces"}
_PATTERNS = {"type_pattern", "record_pattern_component"}
_NOT_USES = {
    *("labeled_statement", "break_statement", "continue_statement", "switch_label"),
    *("constructor_declaration", "compact_constructor_declaration"),
}
_DIRECTIVES = {"import_declaration", "package_declaration"}
_TYPE = re.compile(r"\b[A-Z][\w$]*")
_ARGUMENTS = re.compile(r"<[^<>]*>")
# Tests often have a base class, and hardly ever get these from it.
_SELDOM_INHERITED = re.compile(r"assert[A-Z]\w*|fail|mock|when")
_BASES_WITH_ASSERTIONS = "TestCase", "Assert", "Assertions"


def is_builtin(name: str) -> bool:
    return name in DATA.words("names.txt")


def role(chunk: Chunk, span: Span) -> Binding | NameUse | None:
    if not chunk.text[span.start].isupper() and not _may_name_a_method(chunk, span):
        return None
    path = chunk.path_to(*span)
    node = path[-1]
    if node.type not in ("identifier", "type_identifier") or span_of(node) != span:
        return None
    if path[1].type in _DIRECTIVES and not any(above.type in _ANNOTATIONS for above in path):
        return None
    is_method = path[-2].type.startswith("method_") and is_field(path[-2], "name", node)
    if not chunk.text[span.start].isupper() and not is_method:
        return None
    return _declared(path) or _use(chunk, path)


def supertypes_around(chunk: Chunk, span: Span) -> list[str]:
    """Return the simple names of the supertypes of each class whose body holds the span."""
    bodies = (node for node in chunk.path_to(*span) if node.type in _BODIES)
    headers = (child for body in bodies if body.parent for child in body.parent.children)
    written = (chunk.text_of(node) for node in headers if node.type in _SUPERTYPES)
    return [name for text in written for name in _TYPE.findall(_ARGUMENTS.sub("", text))]


def _may_name_a_method(chunk: Chunk, span: Span) -> bool:
    """Return whether a parenthesis follows the word. This saves a parse for most words."""
    return chunk.text[span.end : span.end + 8].lstrip().startswith("(")


def _declared(path: Path) -> Binding | None:
    node, parent = path[-1], path[-2]
    kind = parent.type
    if kind == "type_parameter":
        return Binding(ancestor(path, 3).id)
    is_named = is_field(parent, "name", node)
    if is_named and (kind in _TYPES or kind in _MEMBERS):
        return Binding(_nearest(path))
    if kind in ("formal_parameter", "catch_formal_parameter") and is_named:
        return Binding(ancestor(path, 3 if kind == "formal_parameter" else 2).id)
    is_variable = (
        (is_named and kind not in _ANNOTATIONS and kind not in _NOT_USES)
        and kind not in ("method_invocation", "scoped_identifier")
    ) or (node.type == "identifier" and (kind in _PATTERNS or kind == "inferred_parameters"))
    return Binding(_nearest(path)) if is_variable or is_field(parent, "parameters", node) else None


def _use(chunk: Chunk, path: Path) -> NameUse | None:
    node, parent = path[-1], path[-2]
    kind, name = parent.type, chunk.text_of(node)
    # A record's components see the types in its body.
    records = (above for above in path if above.type == "record_declaration")
    scopes = [above.id for above in (*path, *(record.children[-1] for record in records))]
    if kind == "method_invocation" and is_field(parent, "name", node):
        if parent.child_by_field_name("object"):
            return None
        is_own = (
            _inherits_assertions(chunk, path)
            if _SELDOM_INHERITED.fullmatch(name)
            else _inherits(path)
        )
        return None if is_own else NameUse(scopes, called=True)
    is_qualified = kind.startswith("scoped_") or kind in ("field_access", "method_reference")
    if (is_qualified and parent.start_byte != node.start_byte) or kind in _NOT_USES:
        return None
    if kind == "object_creation_expression" and parent.children[0].type != "new":
        return None  # In `outer.new Inner()`, the name is a member of `outer`.
    if node.type == "type_identifier" or kind in _ANNOTATIONS or kind == "record_pattern":
        is_made = kind == "object_creation_expression"
        # Only an annotation is both, which is how `Java.suits` knows one.
        return NameUse(scopes, called=is_made or kind in _ANNOTATIONS, type_position=not is_made)
    if is_field(parent, "key", node) or (kind.startswith("assign") and parent.children[0] == node):
        return None
    is_receiver = is_qualified or is_field(parent, "object", node)
    is_constant = name.isupper() or not is_receiver
    # `URI.create` names a class, but `LOG.info` and `TAG` may well be a superclass's fields.
    if is_constant and _inherits(path) and (not is_receiver or "LOG" in name):
        return None
    return NameUse(scopes, type_position=is_receiver)


def _inherits(path: Path) -> bool:
    """Return whether the code lies in a class that has members which this file does not show."""
    return any(map(_has_supertype, path))


def _inherits_assertions(chunk: Chunk, path: Path) -> bool:
    bases = filter(None, (node.child_by_field_name("superclass") for node in path))
    return any(chunk.text_of(base).endswith(_BASES_WITH_ASSERTIONS) for base in bases)


def _has_supertype(node: Node) -> bool:
    if node.type == "object_creation_expression":
        return node.children[-1].type == "class_body"
    return node.type in _TYPES and any(child.type in _SUPERTYPES for child in node.children)


def _nearest(path: Path) -> int:
    return next((node.id for node in path[-2::-1] if node.type in _BLOCKS), MODULE)
