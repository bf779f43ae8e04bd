"""The identifiers of a file, scope by scope, as a language's `nodes.txt` defines both."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache

from tree_sitter import Language as TreeLanguage
from tree_sitter import Query, QueryCursor

from alongside.source.chunk import Chunk
from alongside.source.language import Language

_DEEPEST = 32
"""A scope inside this many others is just a part of them, so that the work stays linear."""


def scopes_of(chunks: Iterable[Chunk], language: Language) -> Iterator[list[str]]:
    """Yield each scope's identifiers in the order written, with those of its inner scopes."""
    everything: list[str] = []
    for chunk in chunks:
        found = QueryCursor(_query(chunk.grammar.load(), language)).captures(chunk.root)
        names = sorted(found.get("identifiers", ()), key=lambda node: node.start_byte)
        starts = [node.start_byte for node in names]
        texts = [chunk.text_of(node) for node in names]
        spans = (node.byte_range for node in found.get("scopes", ()))
        enclosing: list[int] = []
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            while enclosing and enclosing[-1] <= start:
                enclosing.pop()
            if len(enclosing) < _DEEPEST:
                enclosing.append(end)
                yield texts[bisect_left(starts, start) : bisect_left(starts, end)]
        everything += texts
    yield everything


@cache
def _query(grammar: TreeLanguage, language: Language) -> Query:
    patterns = (
        f"({kind}) @{role}"
        for role, kinds in language.data.groups("nodes.txt").items()
        for kind in sorted(kinds)
        if grammar.id_for_node_kind(kind, True)
    )
    return Query(grammar, "\n".join(patterns))
