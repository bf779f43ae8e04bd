"""The aliases in the configuration of Vite, webpack and the like, read without running it."""

import re
from collections.abc import Iterator
from pathlib import Path

import tree_sitter_typescript
from tree_sitter import Node

from alongside.deadline import with_deadline
from alongside.ecosystems.javascript.project.aliases import Alias
from alongside.manifest.syntax import descendants, parse_tree, text_of

_ALIASES = re.compile(r"(?:.*\.)?\w*[aA]lias(?:es)?")
_START_OF_REGEX = re.compile(r"\^([\w@~/-]++\$?)")
_NAMED = ("pair", "variable_declarator", "assignment_expression")


def aliases_in(text: str, folder: Path) -> list[Alias]:
    """Where an alias leads is usually computed, so only its name is known."""
    return with_deadline(lambda: _aliases_in(text, folder), list)


def _aliases_in(text: str, folder: Path) -> list[Alias]:
    aliases = []
    # A JSON file is a bare object, which is only an expression between brackets.
    code = f"({text}\n)" if text.lstrip().startswith("{") else text
    for node in descendants(parse_tree(tree_sitter_typescript.language_typescript(), code)):
        for key in filter(None, _alias_names(node)):
            # To webpack, a final $ means that only the whole specifier matches.
            patterns = [key[:-1]] if key.endswith("$") else [key, f"{key.rstrip('/*')}/*"]
            aliases += [Alias(pattern, folder) for pattern in patterns]
        aliases += [Alias("*", folder, (f"{root}/*",)) for root in _module_roots(node)]
    return aliases


def _alias_names(node: Node) -> Iterator[str]:
    if node.type in _NAMED and _ALIASES.fullmatch(_text(node.named_children[0])):
        # alias: { name: ... }, and Rollup's alias: [{ find: "name" }]
        value = node.named_children[-1]
        for pair in (child for child in descendants(value) if child.type == "pair"):
            key, target = pair.named_children[0], pair.named_children[-1]
            if _text(key) == "find":
                yield _text(target) if target.type == "string" else _name_in_regex(target)
            elif pair.parent == value:
                yield _text(key)
    elif node.type == "pair" and _text(node.named_children[0]) == "moduleNameMapper":
        # Jest's moduleNameMapper: { "^name$": ... }
        pairs = (child for child in node.named_children[-1].named_children if child.type == "pair")
        yield from (_name_in_regex(pair.named_children[0]) for pair in pairs)
    elif node.type == "assignment_expression":
        # alias["name"] = ... and alias.name = ...
        parts = node.named_children[0].named_children
        if len(parts) == 2 and _ALIASES.fullmatch(_text(parts[0])):
            yield _text(parts[1])
    elif node.type == "call_expression":
        # alias.set("name", ...).set(...), of Vue CLI
        function, arguments = node.named_children[0], node.named_children[-1].named_children
        chain = _text(function)
        if arguments and chain.endswith(".set") and re.search(r"\.alias\s*+\.set(?:\(|$)", chain):
            yield _text(arguments[0])


def _name_in_regex(node: Node) -> str:
    """Return the name that a regular expression starts with, and a final `$`, or else ""."""
    found = _START_OF_REGEX.match(_text(node).strip("/").replace("\\/", "/"))
    return found[1] if found else ""


def _module_roots(node: Node) -> list[str]:
    """The folders of webpack's `resolve.modules`, in which any name is looked for."""
    if node.type != "pair" or _text(node.named_children[0]) != "modules":
        return []
    value = node.named_children[-1]
    found = descendants(value) if value.type == "array" else ()
    return [_text(child).lstrip("/") for child in found if child.type == "string"]


def _text(node: Node) -> str:
    return text_of(node).strip("'\"`")
