"""The grammar of Ruby, for the shared reader."""

import re
from functools import cache

from tree_sitter import Language as TreeLanguage

from alongside.ecosystems.ruby.data import DATA
from alongside.ecosystems.ruby.syntax.requires import KEYWORD, read_import
from alongside.source.chunk import Chunk, Grammar, is_field
from alongside.source.roles import MODULE, Binding, NameUse
from alongside.source.source import Span

_DEFINING = {"class": "name", "module": "name", "assignment": "left", "operator_assignment": "left"}


def role(chunk: Chunk, span: Span) -> Binding | NameUse | None:
    """Return a constant's role, since only constants come from gems. A definition is file-wide."""
    *above, node = chunk.path_to(*span)
    if node.type == "simple_symbol":
        is_autoloaded = chunk.text.startswith("autoload", above[-2].start_byte if above[1:] else 0)
        return Binding(MODULE) if is_autoloaded else None
    if node.type != "constant":
        return None
    parent = above[-1]
    is_inner = False
    if parent.type == "scope_resolution" and is_field(parent, "name", node):
        is_inner = parent.child_by_field_name("scope") is not None
        node, parent = parent, above[-2]
    if parent.type == "left_assignment_list" or (
        parent.type in _DEFINING and is_field(parent, _DEFINING[parent.type], node)
    ):
        return Binding(MODULE)
    is_method = parent.type in ("method", "singleton_method") and is_field(parent, "name", node)
    if parent.type == "call" and parent.child_by_field_name("receiver"):
        is_method = is_field(parent, "method", node)
    return None if is_inner or is_method else NameUse((MODULE,), type_position=True)


def is_builtin(name: str) -> bool:
    return not name[0].isupper() or name in DATA.groups("names.txt")["core constants"]


@cache
def _load() -> TreeLanguage:
    import tree_sitter_ruby

    return TreeLanguage(tree_sitter_ruby.language())


GRAMMAR = Grammar(
    load=_load,
    # There is no lexer, since only a parser can tell where a heredoc or a `%w` ends.
    # The open string would run on to the next quote in the file.
    unfinished=re.compile(rb"\n[ \t]*+(require(?:_relative)?[ \t(]*+['\"][\w./+@-]*+)(?![^\r\n])"),
    keywords=[KEYWORD],
    read_import=read_import,
    role=role,
    declaring=re.compile(r"\b(?:class|module)[ \t]+\Z"),
    is_builtin=is_builtin,
)
