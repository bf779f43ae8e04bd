"""What a top-level JavaScript statement writes, calls and loads."""

import re
from collections.abc import Iterator

from alongside.ecosystems.javascript.syntax.imports import FUNCTIONS
from alongside.source.import_block import TopLevelNode
from alongside.source.set_up import Effect, nodes_that_run

_NAME = re.compile(r"[\w$]++(?:\.[\w$]++)*+")
_REQUIRE = re.compile(r"require\s*+\(\s*+['\"`]([^'\"`\s]++)['\"`]\s*+\)")
_WRITES = {"assignment_expression", "augmented_assignment_expression"}
# The right side of `isLocal && load()` is as much a statement as the body of an `if`.
_STATEMENTS = {"expression_statement", "binary_expression"}


def effects_of(statement: TopLevelNode) -> Iterator[Effect]:
    """Yield the statement's effects, by their names as written."""
    text, end, site = statement.chunk.text, statement.span.end, statement.site
    if site and statement.node.type == "import_statement" and not site.imported.name:
        yield Effect("load", "", end, site.imported.module)
    for node in nodes_that_run(statement.node, FUNCTIONS):
        name = _NAME.match(text, node.start_byte)
        if name and node.type in _WRITES:
            yield Effect("write", name[0], end)
        elif name and node.type == "call_expression" and node.parent:
            is_dropped = node.parent.type in _STATEMENTS
            required = _REQUIRE.match(text, node.start_byte)
            if required and is_dropped:
                is_bare = required.end() == node.end_byte
                yield Effect("load" if is_bare else "call", "", end, required[1], is_only_use=True)
            elif is_dropped:
                yield Effect("call", name[0], end)
