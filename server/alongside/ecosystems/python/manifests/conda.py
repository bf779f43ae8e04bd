"""conda's environment.yml. It is read, and never edited."""

import re

import tree_sitter_yaml
from tree_sitter import Node

from alongside.ecosystems.python.manifests.requirement import PYTHON, PythonManifest, from_conda
from alongside.limits import LONGEST_PARSED_MANIFEST
from alongside.manifest.manifest import Dependency
from alongside.manifest.syntax import descendants, parse_tree, text_of, validate_tree

_SPECIFICATION = re.compile(r"(?:[\w./-]+::)?(\w[\w.-]*)")
_PAIRS = ("block_mapping_pair", "flow_pair")
_SCALARS = ("plain_scalar", "single_quote_scalar", "double_quote_scalar")


class CondaEnvironment(PythonManifest):
    longest = LONGEST_PARSED_MANIFEST

    def _read(self) -> None:
        self._tree = parse_tree(tree_sitter_yaml.language(), self._view)
        listed = _value_of(self._tree, "dependencies")
        self.lists_dependencies = listed is not None
        if listed is None:
            return
        pip = _value_of(listed, "pip")
        for node in descendants(listed):
            if node.type not in _SCALARS:
                continue
            quoted = int(node.type != "plain_scalar")
            start, end = node.start_byte + quoted, node.end_byte - quoted
            if pip and pip.start_byte <= start < pip.end_byte:
                self._read_pip_line(self._view[start:end], start, end, dev=False)
            elif name := _SPECIFICATION.match(self._view, start, end):
                package = PYTHON.normalise_package(name[1])
                is_selector = self._view.startswith("sel(", start)
                if package not in ("python", "pip") and not is_selector:
                    found = Dependency(from_conda(package), *name.span(1), False, False)
                    self._entries.append(found)

    def _validate(self) -> None:
        # Other tools have files of this name.
        if re.search(r"^dependencies:", self._view, re.MULTILINE):
            validate_tree(self._tree, "YAML")


def _value_of(parent: Node, key: str) -> Node | None:
    pairs = (node for node in descendants(parent) if node.type in _PAIRS)
    found = next((p for p in pairs if text_of(p.child_by_field_name("key")) == key), None)
    return found.child_by_field_name("value") if found else None
