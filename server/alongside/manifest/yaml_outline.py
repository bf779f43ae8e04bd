"""Where the keys and values of a YAML text's nested mappings lie."""

import tree_sitter
import tree_sitter_yaml

from alongside.deadline import check_time
from alongside.limits import DEEPEST_NESTING
from alongside.manifest.outline import Node, Token
from alongside.manifest.syntax import parse_tree

_PAIRS = ("block_mapping_pair", "flow_pair")
_SCALARS = {
    "plain_scalar": "bare",
    "single_quote_scalar": "string",
    "double_quote_scalar": "string",
}


def outline_yaml(view: str) -> Node:
    """The mappings as `fields`. Sequences are left out."""
    root = Node("inline", (), 0, len(view))
    waiting = [(parse_tree(tree_sitter_yaml.language(), view), root)]
    while waiting:
        check_time()
        syntax, parent = waiting.pop()
        if syntax.type not in _PAIRS:
            if not syntax.type.endswith("sequence"):
                waiting += ((child, parent) for child in reversed(syntax.named_children))
        elif key := _scalar(syntax.child_by_field_name("key")):
            name, value = view[slice(*key.content)], syntax.child_by_field_name("value")
            node = Node("inline", (*parent.address, name), *syntax.byte_range)
            node.key, node.token, parent.fields[name] = key, _scalar(value), node
            if node.token:
                node.kind, node.text = "string", view[slice(*node.token.content)]
            elif value and len(node.address) < DEEPEST_NESTING:
                waiting.append((value, node))
    return root


def _scalar(node: tree_sitter.Node | None) -> Token | None:
    scalars = (child for child in node.named_children if child.type in _SCALARS) if node else ()
    return next((Token(_SCALARS[found.type], *found.byte_range) for found in scalars), None)
