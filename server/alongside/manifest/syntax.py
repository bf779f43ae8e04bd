"""Syntax trees for the manifests that are written in a language with a grammar."""

from collections.abc import Iterator

from tree_sitter import Language, Node

from alongside.deadline import check_time
from alongside.manifest.manifest import ManifestError
from alongside.source.parsing import one_byte_each, parse


def parse_tree(grammar: object, view: str) -> Node:
    return parse(Language(grammar), one_byte_each(view)).root_node


def descendants(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        check_time()
        yield (found := waiting.pop())
        waiting += reversed(found.children)


def text_of(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def validate_tree(root: Node, language_name: str) -> None:
    if root.has_error:
        wrong = next((n for n in descendants(root) if n.is_error or n.is_missing), root)
        raise ManifestError(f"this is not {language_name}", wrong.start_byte)
