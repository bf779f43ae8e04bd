"""The identifiers of a file, scope by scope, which is the one question that needs its tree."""

from collections.abc import Iterator
from functools import cache

import tree_sitter_c_sharp
from tree_sitter import Language as TreeLanguage
from tree_sitter import Parser

from alongside.source.identifiers import scopes_in


def read_scopes(text: str) -> Iterator[list[str]]:
    tree = Parser(_grammar()).parse(text.encode(errors="replace"))
    return scopes_in(
        [(_grammar(), tree.root_node, lambda node: (node.text or b"").decode())], "csharp"
    )


@cache
def _grammar() -> TreeLanguage:
    return TreeLanguage(tree_sitter_c_sharp.language())
