"""The `using` directives, namespaces and types that a C# file declares."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from alongside.source.chunk import Chunk, is_field, span_of
from alongside.source.imports import Import
from alongside.source.roles import MODULE, Binding
from alongside.source.source import ImportSite, Span

KEYWORD = re.compile(r"using(?<![\w.@]using)\s++(?!var\s|\()")
NAMESPACES = {"namespace_declaration", "file_scoped_namespace_declaration"}

_TYPES = {
    *("class_declaration", "struct_declaration", "interface_declaration"),
    *("enum_declaration", "record_declaration", "delegate_declaration"),
}
_CONTAINERS = {*NAMESPACES, *_TYPES, "declaration_list", "ERROR"}
_DOTTED = r"@?[^\W\d]\w*+(?:\s*+\.\s*+@?\w++)*+"
_MODULE = re.compile(rf"(?:\w++::)?({_DOTTED})")
_NAMESPACE = re.compile(rf"namespace\s++({_DOTTED})")


def read_import(chunk: Chunk, keyword: re.Match[str]) -> list[ImportSite]:
    """Return the directive that the keyword starts, if it starts one."""
    *_, directive, _ = [chunk.root, *chunk.path_to(keyword.start(), keyword.start() + 1)]
    if directive.type != "using_directive" or directive.has_error:
        return []
    target = [child for child in directive.named_children if not child.is_extra][-1]
    module = _MODULE.match(chunk.text, *span_of(target))
    if not module:
        return []  # An alias of a tuple.
    alias = directive.child_by_field_name("name")
    imported = Import(
        _normalised(module[1]),
        "*" if any(child.type == "static" for child in directive.children) else "",
        _normalised(chunk.text_of(alias)) if alias else "",
    )
    return [ImportSite(imported, Span(*module.span(1)), span_of(directive))]


def role(chunk: Chunk, span: Span) -> Binding | None:
    """Return a binding for the name of a type or an alias. Nested types count for the file."""
    *_, parent, node = [chunk.root, *chunk.path_to(*span)]
    declares = parent.type in _TYPES or parent.type == "using_directive"
    return Binding(MODULE) if declares and is_field(parent, "name", node) else None


def declared_namespaces(chunk: Chunk) -> list[str]:
    """Return the namespaces' names. Their keywords are found even where the tree is broken."""
    return [
        _normalised(found[1])
        for found in _NAMESPACE.finditer(chunk.readable)
        if chunk.path_to(found.start(), found.start() + 1)[-1].type == "namespace"
    ]


def declared_types(chunk: Chunk) -> set[str]:
    """Return the types' names, nested ones too, if they start with a capital as libraries' do."""
    names = (node.child_by_field_name("name") for node in _type_declarations(chunk.root))
    texts = (_normalised(chunk.text_of(name)) for name in names if name)
    return {text for text in texts if text[:1].isupper()}


def _type_declarations(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        pending += [child for child in node.named_children if child.type in _CONTAINERS]
        if node.type in _TYPES:
            yield node


def _normalised(name: str) -> str:
    return "".join(name.split()).replace("@", "")
