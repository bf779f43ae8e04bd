"""The directives at the top of a C# file, before its first type or statement."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from alongside.deadline import check_time
from alongside.ecosystems.csharp.syntax.declarations import NAMESPACES
from alongside.source.chunk import Chunk, is_comment

_KIND = re.compile(r"#[ \t]*+(?:[a-z]++|[!:]|)|\w*+")
_DIRECTIVES = {"using_directive", "extern_alias_directive", "namespace"}


class Directive(NamedTuple):
    kind: str
    """Its first word: `using`, `global`, `extern`, `namespace`, or such as `#define`."""
    start: int
    end: int
    depth: int
    """How many conditionals are open after it."""


class Header(NamedTuple):
    directives: list[Directive]
    end: int
    """Where the rest of the code starts."""
    code: str
    """The file, with spaces for the header's comments and for the line breaks in them."""
    enclosing_if: Directive | None
    """The `#if` around all of the file's code, if there is one and it has no `#else`."""


def read_header(chunk: Chunk) -> Header:
    directives: list[Directive] = []
    text, parts = chunk.text.replace("\ufeff", " "), list[str]()
    depth, done, end = 0, 0, len(text)
    for node in _top_level(chunk.root):
        check_time()
        start = node.start_byte
        stop = start + len(chunk.text_of(node).rstrip())
        kind = _first_word(text, start)
        if is_comment(node) and not kind:
            parts += text[done:start], " " * (stop - start)
            done = stop
        elif node.type in _DIRECTIVES or is_comment(node):
            # The parser sees a preprocessor directive or a half-typed `using` as a comment.
            depth += (kind == "#if") - (kind == "#endif")
            directives.append(Directive(kind, start, stop, depth))
        else:
            end = start
            break
    code = "".join([*parts, text[done:]])
    return Header(directives, end, code, _enclosing_if(chunk, directives))


def _first_word(text: str, start: int) -> str:
    found = _KIND.match(text, start)
    return "".join(found[0].split()) if found else ""


def _top_level(parent: Node) -> Iterator[Node]:
    """Yield the file's nodes in order, with a namespace as its keyword and then its members."""
    pending = parent.children[::-1]
    while pending:
        node = pending.pop()
        if node.type in NAMESPACES or node.type in ("declaration_list", "ERROR"):
            name = node.child_by_field_name("name")
            pending += [child for child in node.children[::-1] if child != name]
        elif node.type not in (";", "{"):
            yield node


def _enclosing_if(chunk: Chunk, directives: list[Directive]) -> Directive | None:
    if not directives or directives[-1].depth != 1:
        return None
    opening = [each for each in directives if each.kind == "#if" and each.depth == 1][-1]
    depth = 0
    for mark in re.compile("#").finditer(chunk.text, opening.start):
        node = chunk.path_to(*mark.span())[-1]
        kind = _first_word(chunk.text, node.start_byte) if node.start_byte == mark.start() else ""
        depth += (kind == "#if") - (kind == "#endif")
        if depth == 0:
            after = (other for other in _top_level(chunk.root) if other.end_byte > node.end_byte)
            return opening if all(map(is_comment, after)) else None
        if depth == 1 and kind in ("#else", "#elif"):
            break
    return None
