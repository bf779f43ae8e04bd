"""What a language supplies so that its files can be read chunk by chunk."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Language as TreeLanguage
from tree_sitter import Node

from alongside.source.lexer import Lexer
from alongside.source.source import ImportSite, Span

if TYPE_CHECKING:
    from alongside.source.chunk import Chunk

Path = Sequence[Node]
"""A node's ancestors from the root down, and then the node."""

MODULE = 0
"""The outermost scope. Every other one is known by the id of a node."""


def ancestor(path: Path, steps: int) -> Node:
    """Return the node `steps` levels above the path's end, or the root if there are too few."""
    return path[max(0, len(path) - 1 - steps)]


class Binding(NamedTuple):
    scope: int
    hidden: Span = Span(0, 0)
    """Where in its scope the binding is not yet in force."""


class NameUse(NamedTuple):
    scopes: Collection[int]
    """Those that the name is looked up in."""
    called: bool = False
    type_position: bool = False
    jsx: bool = False


class Grammar(NamedTuple):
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
