"""The roles that a name can have in a syntax tree: it is bound in a scope, or it is used."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tree_sitter import Node

from alongside.source.source import Span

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
