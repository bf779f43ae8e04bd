"""What a top-level Ruby statement writes, calls and loads."""

import re
from collections.abc import Iterator

from alongside.ecosystems.ruby.syntax.requires import is_set_up
from alongside.source.import_block import TopLevelNode
from alongside.source.set_up import Effect, nodes_that_run

_DEFERRED = {"method", "lambda", "block", "do_block"}
_STATEMENTS = {"program", "begin", "then", "else", "if_modifier", "unless_modifier"}
_NAME = re.compile(r"\$:|\$?\w++(?:(?:\.|::)\w++)*+")
_STRING = re.compile(r"['\"]([\w./-]++)['\"]")


def effects_of(statement: TopLevelNode) -> Iterator[Effect]:
    """Yield the statement's effects, by their names as written, with dots for `::`."""
    chunk, end = statement.chunk, statement.span.end
    for node in nodes_that_run(statement.node, _DEFERRED):
        found = _NAME.match(chunk.text, node.start_byte)
        name = found[0].replace("::", ".") if found else ""
        is_dropped = node.parent is not None and node.parent.type in _STATEMENTS
        if node.type in ("assignment", "operator_assignment") or (
            node.type == "binary" and node.children[1].type == "<<"
        ):
            yield Effect("write", name, end)
        elif node.type == "call" and name in ("require", "require_relative"):
            # Such a file sets up the load path, or starts measuring coverage.
            if any(map(is_set_up, _STRING.findall(chunk.text_of(node)))):
                yield Effect("write", "$LOAD_PATH", end)
        elif node.type == "call" and is_dropped:
            yield Effect("call", name, end)
