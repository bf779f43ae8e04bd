"""setup.py, as far as its text tells. It is never run, and never edited."""

import re

import tree_sitter_python
from tree_sitter import Node

from alongside.ecosystems.python.manifests.requirement import (
    PYTHON,
    PythonManifest,
    names_development,
)
from alongside.limits import LONGEST_PARSED_MANIFEST
from alongside.manifest.syntax import descendants, parse_tree, text_of, validate_tree
from alongside.reading import is_file

_LISTS = {
    "install_requires": False,
    "extras_require": False,
    "tests_require": True,
    "setup_requires": True,
}
_GROUPINGS = {"list", "tuple", "set", "dictionary", "parenthesized_expression", "list_splat"}
_REQUIREMENTS_FILE = re.compile(r"[\w./-]{0,200}req[\w./-]{0,100}\.(?:txt|in|pip)")


class SetupPy(PythonManifest):
    longest = LONGEST_PARSED_MANIFEST

    def _read(self) -> None:
        self._tree = parse_tree(tree_sitter_python.language(), self._view)
        self._values: dict[str, list[Node]] = {}
        self._followed: set[int] = set()
        settings: list[tuple[str, Node]] = []
        for node in descendants(self._tree):
            if node.type == "string_content" and _REQUIREMENTS_FILE.fullmatch(text_of(node)):
                self._include(text_of(node))
            elif (
                node.type in ("keyword_argument", "pair", "assignment")
                and node.named_child_count > 1
            ):
                settings.append((_label(node.named_children[0]), node.named_children[-1]))
            self._note_value(node)
        lists = [(label, value) for label, value in settings if label in _LISTS]
        for label, value in lists:
            self._follow(value, _LISTS[label])
        names = (v for label, v in settings if label == "name" and v.type == "string")
        self.name = PYTHON.normalise_package(_label(next(names, None))) or None
        self.includes = [file for file in dict.fromkeys(self.includes) if is_file(file)]
        # A list that is computed is nearly always read from one of those files.
        self.complete = self.complete or bool(self.includes)
        self.lists_dependencies = bool(lists)

    def _note_value(self, node: Node) -> None:
        """Remember what `node` puts into a variable, wherever in the file it does so."""
        target = value = None
        if node.type in ("assignment", "augmented_assignment"):
            target, value = node.child_by_field_name("left"), node.child_by_field_name("right")
        elif node.type == "call" and (method := node.child_by_field_name("function")):
            arguments = node.child_by_field_name("arguments")
            if text_of(method.child_by_field_name("attribute")) in ("append", "extend", "update"):
                target = method.child_by_field_name("object")
                value = arguments.named_child(0) if arguments and arguments.named_children else None
        if target and target.type == "subscript":
            target = target.child_by_field_name("value")
        if target and value:
            self._values.setdefault(text_of(target), []).append(value)

    def _follow(self, expression: Node, dev: bool) -> None:
        waiting = [(expression, dev)]
        while waiting:
            node, dev = waiting.pop()
            if node.id in self._followed or node.type in ("comment", "none"):
                continue
            self._followed.add(node.id)
            parts = node.named_children
            if node.type == "string":
                self._read_string(parts[0].end_byte, parts[-1].start_byte, dev)
            elif node.type in ("pair", "keyword_argument"):
                waiting.append((parts[-1], dev or names_development(text_of(parts[0]))))
            elif node.type == "conditional_expression":
                waiting += (parts[0], dev), (parts[-1], dev)
            elif node.type in _GROUPINGS or text_of(node.child_by_field_name("operator")) == "+":
                waiting += ((part, dev) for part in parts)
            elif text_of(node) in self._values:
                waiting += ((value, dev) for value in self._values[text_of(node)])
            elif text_of(node.child_by_field_name("function")) in ("dict", "list"):
                waiting += ((part, dev) for part in parts[-1].named_children)
            elif not dev:
                self.complete = False

    def _read_string(self, start: int, end: int, dev: bool) -> None:
        """setuptools takes a string of several lines as a list."""
        for line in self._view[start:end].split("\n"):
            self._declare_requirement(start, start + len(line), dev)
            start += len(line) + 1

    def _validate(self) -> None:
        validate_tree(self._tree, "Python")


def _label(node: Node | None) -> str:
    """The name in `name=`, `"name":` or `settings["name"] =`."""
    if node and node.type == "subscript":
        node = node.child_by_field_name("subscript")
    return text_of(node).strip("\"'")
