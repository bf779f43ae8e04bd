"""What a top-level Python statement writes and calls."""

import re
from collections.abc import Iterator

from alongside.source.import_block import TopLevelNode
from alongside.source.set_up import Effect, nodes_that_run

_DEFERRED = {"function_definition", "class_definition", "lambda"}
_STATEMENTS = {"module", "block", "expression_statement"}
_NAME = re.compile(r"\w++(?:\.\w++)*+")
_FIRST_STRING = re.compile(r"\(\s*+['\"]([\w.]++)")
_INSTALL = re.compile(r"[%!].*\b(?:(?:pip3?|conda|mamba) install|uv add)\b")
_MAGIC = re.compile(r"%\w++")


def effects_of(statement: TopLevelNode, text: str) -> Iterator[Effect]:
    """Yield the statement's effects, by their names as written. `text` has a notebook's magics."""
    chunk, (start, end) = statement.chunk, statement.span
    if _INSTALL.match(text, start):
        yield Effect("call", "%install", end)
    elif magic := _MAGIC.match(text, start):
        yield Effect("call", magic[0], end)
    for node in nodes_that_run(statement.node, _DEFERRED):
        if node.type in ("assignment", "augmented_assignment", "delete_statement"):
            if name := _NAME.match(chunk.text, node.named_children[0].start_byte):
                yield Effect("write", name[0], end)
        elif node.type == "call" and (name := _NAME.match(chunk.text, node.start_byte)):
            is_dropped = node.parent is not None and node.parent.type in _STATEMENTS
            string = _FIRST_STRING.match(chunk.text, name.end())
            argument = string[1] if string else ""
            yield Effect("call" if is_dropped else "value", name[0], end, argument=argument)
