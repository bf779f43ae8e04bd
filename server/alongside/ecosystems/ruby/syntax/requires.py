"""Reading Ruby's `require` calls."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from alongside.source.imports import Import
from alongside.source.source import ImportSite, Span

if TYPE_CHECKING:
    from alongside.source.chunk import Chunk
    from alongside.source.roles import Path

KEYWORD = re.compile(
    r"require(?<![\w@$:]require)(?P<relative>_relative)?[ \t]*+(?:\(\s*+)?"
    r"(?P<quote>['\"])(?P<path>[\w./+@-]{1,500}+)(?P=quote)"
)
_SETUP = re.compile(r"(?:^|/)(?:\w*helper|boot|environment|setup|inline|rubygems)(?:\.rb)?$")
_FAILED_LOAD = re.compile(r"\b(?:LoadError|ScriptError|Exception)\b")
_CONDITIONAL = {
    *("method", "singleton_method", "lambda", "rescue", "case", "case_match", "conditional"),
    *("if", "unless", "if_modifier", "unless_modifier", "binary"),
}


def is_set_up(path: str) -> bool:
    """Return whether the path prepares for later ones, as `bundler/setup` and `spec_helper` do."""
    return _SETUP.search(path) is not None


def is_helper(path: str) -> bool:
    """Return whether the path is that of a project's helper for its tests, wherever that lies."""
    return path in ("helper", "rails_helper", "spec_helper", "test_helper")


def required_by(call: re.Match[str]) -> str:
    path = call["path"]
    return f"./{path}" if call["relative"] and not path.startswith(("./", "../")) else path


def read_import(chunk: Chunk, keyword: re.Match[str]) -> list[ImportSite]:
    *path, method = chunk.path_to(keyword.start(), keyword.start() + 1)
    if method.type != "identifier":
        return []
    call, module = path[-1], required_by(keyword)
    statement = Span(*keyword.span())
    if call.type == "call" and not call.has_error:
        receiver, arguments = map(call.child_by_field_name, ("receiver", "arguments"))
        # `params.require("user")` loads nothing, and `require "a/" + name` loads who knows what.
        if receiver and chunk.text_of(receiver).lstrip(":") != "Kernel":
            return []
        if not arguments or arguments.named_children[0].end_byte != keyword.end():
            return []
        statement = Span(*call.byte_range)
    elif chunk.text.endswith(".", 0, keyword.start()):
        return []
    return [
        ImportSite(
            Import(module),
            Span(*keyword.span("path")),
            statement,
            top_level=len(path) == 2,
            optional=_is_optional(chunk, path),
            relative=module[0] in "./",
        )
    ]


def _is_optional(chunk: Chunk, path: Path) -> bool:
    """Return whether the gem is loaded only conditionally, and so is for users to install."""
    for parent, child in pairwise(path):
        if parent.type in _CONDITIONAL:
            return True
        if parent.type in ("begin", "body_statement") and child.type != "ensure":
            handlers = (node for node in parent.named_children if node.type == "rescue")
            caught = filter(None, (node.child_by_field_name("exceptions") for node in handlers))
            if any(_FAILED_LOAD.search(chunk.text_of(errors)) for errors in caught):
                return True
    return False
