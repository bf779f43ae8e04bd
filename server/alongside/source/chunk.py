"""A run of top-level statements, parsed on its own when needed, and the grammar that reads it."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Language as TreeLanguage
from tree_sitter import Node, Tree

from alongside.deadline import check_time
from alongside.limits import LONGEST_MODULE
from alongside.source.lexer import Lexer
from alongside.source.parsing import one_byte_each, parse
from alongside.source.roles import Binding, NameUse
from alongside.source.source import ImportSite, Span
from alongside.text import common_affixes

_LONGEST_MEAN_LINE = 5_000
_HEAD = 4_000
_DEEPEST = 500
_MOST_LOOSE_TOKENS = 3_000
_LONG = 4_000
"""A longer chunk, such as a big class, is parsed incrementally after an edit."""
_ANCHOR = 500
"""How many bytes must match for two places to count as the same, before and after an edit."""

_TEXT = re.compile("comment|string|heredoc|nowdoc")
_LONE_RETURN = re.compile(rb"\r(?!\n)")


class Grammar(NamedTuple):
    """What a language supplies so that its files can be read chunk by chunk."""

    load: Callable[[], TreeLanguage]
    """Returns the tree-sitter grammar."""
    unfinished: re.Pattern[bytes]
    """A line break and then, as group 1, text to hide from the parser: a half-typed import."""
    keywords: Sequence[re.Pattern[str]]
    """Every import holds a match of one. Each opens with a literal, which `re` finds quickly."""
    read_import: Callable[["Chunk", re.Match[str]], list[ImportSite]]
    role: Callable[["Chunk", Span], Binding | NameUse | None]
    """What the word in the span does, if it is a variable's or a type's."""
    declaring: re.Pattern[str]
    """Matches the end of the text before a name that is being declared."""
    is_builtin: Callable[[str], bool]
    lexer: Lexer | None = None
    """Splits a file into chunks. Where a file is mostly one class, that saves nothing."""
    placeholder: bytes = b"0;"
    """What the parser sees in place of an `unfinished` import."""
    file_pragmas: Sequence[re.Pattern[str]] = ()
    """These match a comment that speaks of the whole file, and so stays above the imports."""
    line_pragmas: Sequence[re.Pattern[str]] = ()
    """These match a comment that must stay with the statement below it."""
    optional_semicolons: bool = False
    """One that opens a line then guards that line, and is no part of the statement above."""


class Chunk:
    """Offsets count from the chunk's start, so all that is known survives an edit above it."""

    def __init__(self, text: str, grammar: Grammar, earlier: "Chunk | None" = None) -> None:
        self.text = text
        self.grammar = grammar
        self._earlier = earlier._parsed() if earlier and len(text) > _LONG else None

    @cached_property
    def readable(self) -> str:
        """All of the text, or just its head if it is minified."""
        size = len(self.text)
        if size > 4 * _LONGEST_MEAN_LINE and size > _LONGEST_MEAN_LINE * (
            self.text.count("\n") or self.text.count("\r")
        ):
            return self.text[:_HEAD]
        return self.text

    @property
    def is_whole(self) -> bool:
        return len(self.readable) == len(self.text)

    @cached_property
    def root(self) -> Node:
        return self._tree.root_node

    @cached_property
    def sites(self) -> list[ImportSite]:
        found: dict[ImportSite, None] = {}
        for pattern in self.grammar.keywords:
            for keyword in pattern.finditer(self.readable):
                check_time()
                found |= dict.fromkeys(self.grammar.read_import(self, keyword))
        real = (site for site in found if len(site.imported.module) <= LONGEST_MODULE)
        return sorted(real, key=lambda site: site.module_span)

    def text_of(self, node: Node) -> str:
        return self.text[node.start_byte : node.end_byte]

    def path_to(self, start: int, end: int) -> list[Node]:
        """Return the smallest node that covers the range, after its ancestors. Depth is capped."""
        check_time()
        path = [self.root]
        if self._is_unparsable:
            return path
        node = self.root.descendant_for_byte_range(start, end)
        while node and path[-1] != node and (child := path[-1].child_with_descendant(node)):
            path.append(child)
            if len(path) == _DEEPEST:
                break
        return path

    def is_code(self, offset: int) -> bool:
        """Return whether `offset` is outside comments and literals. A lexer saves the parse."""
        if self.grammar.lexer:
            return self.grammar.lexer.is_code(self.readable, offset)
        return not self.is_in_text_node(offset)

    def is_in_text_node(self, offset: int) -> bool:
        """Return whether the tree has a comment or a string at `offset`."""
        return any(_TEXT.search(node.type) for node in self.path_to(offset, offset + 1)[-2:])

    @cached_property
    def _is_unparsable(self) -> bool:
        """Whether the parser gave up and left a heap of tokens, too slow to search and no use."""
        pending = [self.root]
        while pending:
            node = pending.pop()
            if not node.has_error:
                continue
            check_time()
            if node.is_error and node.child_count > _MOST_LOOSE_TOKENS:
                return True
            pending += node.children
        return False

    @cached_property
    def _bytes(self) -> bytes:
        lines = _LONE_RETURN.sub(b"\n", b"\n" + one_byte_each(self.readable))
        return self.grammar.unfinished.sub(self._placeholder, lines)[1:]

    @cached_property
    def _tree(self) -> Tree:
        earlier, self._earlier = self._earlier, None
        return parse(self.grammar.load(), self._bytes, earlier and _edited(*earlier, self._bytes))

    def _placeholder(self, line: re.Match[bytes]) -> bytes:
        """Return the line with a valid statement of the same length in place of group 1."""
        indent = line[0][: line.start(1) - line.start()]
        return indent + self.grammar.placeholder.ljust(len(line[1]))

    def _parsed(self) -> tuple[Tree, bytes] | None:
        return (self._tree, self._bytes) if "_tree" in vars(self) else self._earlier


def span_of(node: Node) -> Span:
    return Span(node.start_byte, node.end_byte)


def is_comment(node: Node) -> bool:
    return node.type.endswith("comment")


def is_field(parent: Node, field: str, child: Node) -> bool:
    return parent.child_by_field_name(field) == child


def _edited(tree: Tree, old: bytes, new: bytes) -> Tree:
    """Return a copy of the tree with the edits marked. Reusing it saves 30 ms on 5,000 lines."""

    def point(data: bytes, offset: int) -> tuple[int, int]:
        return data.count(b"\n", 0, offset), offset - data.rfind(b"\n", 0, offset) - 1

    tree = tree.copy()
    for start, end, inserted in _differences(old, new):
        edited = old[:start] + inserted
        points = point(old, start), point(old, end), point(edited, len(edited))
        tree.edit(start, end, len(edited), *points)
    return tree


def _differences(old: bytes, new: bytes, base: int = 0) -> Iterator[tuple[int, int, bytes]]:
    """Yield each changed range of `old` with its new text, the last one first.

    An edit in a method and another among the imports leave all that lies between them as it was.
    """
    start, after = common_affixes(old, new)
    old, new, base = old[start : len(old) - after], new[start : len(new) - after], base + start
    middle = len(old) // 2
    if len(old) > _LONG and (moved := new.find(old[middle : middle + _ANCHOR])) >= 0:
        yield from _differences(old[middle:], new[moved:], base + middle)
        yield from _differences(old[:middle], new[:moved], base)
    elif old or new:
        yield base, base + len(old), new
