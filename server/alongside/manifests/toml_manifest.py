"""What Python's TOML manifests share: lists of requirements, and tables keyed by package."""

import re
from collections.abc import Sequence
from typing import Any

from alongside.manifests.layout import place_among
from alongside.manifests.manifest import Manifest, Slot
from alongside.manifests.outline import Node
from alongside.manifests.placement import fill_empty, insert_entry
from alongside.manifests.requirement import (
    PYTHON,
    PythonManifest,
    name_of,
    validate_requirement,
    written_like,
)
from alongside.manifests.structured import Structured, parse_toml
from alongside.text import Insertion, indentation, line_end

_QUOTES = ('"', "'")
_LIST_INDENT = re.compile(r"^([ \t]*)\S.*= *\[[ \t]*\r?\n\1([ \t]+)", re.MULTILINE)
_ELSEWHERE = {"git", "hg", "svn", "bzr", "path", "file", "url", "source", "index", "workspace"}


class TomlManifest(Structured, PythonManifest):
    def _parse(self, view: str) -> Any:
        return parse_toml(view)

    def _validate(self) -> None:
        super()._validate()
        for container, _ in self._places:
            for node in container.entries if container.kind == "list" else ():
                value = self._data
                for step in node.address:
                    value = value[step]
                # Hatch and PDM fill in placeholders, and PDM allows editable paths.
                if isinstance(value, str) and not re.search(r"^-e |\{", value):
                    validate_requirement(value, node.start)

    def completion(
        self, slot: Slot, package: str, version: str | None, family: Sequence[Manifest]
    ) -> str | None:
        """In a bare key, a dot would make a table of the name's first part."""
        is_quoted = slot.template.startswith(_QUOTES) or self._view.endswith(_QUOTES, 0, slot.start)
        key = package if is_quoted or "." not in package else f'"{package}"'
        return super().completion(slot, key, version, family)

    def _pair_template(self, quote: str) -> str:
        return f'{quote} = "*"'

    def _declare_list(self, requirements: Node | None, dev: bool) -> None:
        if requirements and requirements.kind == "list":
            self._watch(requirements, dev)
            for node in requirements.entries:
                if node.token:
                    self._declare_requirement(*node.token.content, dev)

    def _declare_table(self, table: Node | None, dev: bool) -> None:
        if table:
            self._declare_keys(table, dev, _from_registry)

    def _read_sources(self) -> None:
        """Mark the packages that the project takes from somewhere else than the registry."""
        root = self._root
        elsewhere = {
            self.name,
            *map(PYTHON.normalise_package, root.fields_at("tool", "uv", "sources")),
        }
        elsewhere |= {entry.package for entry in self._entries if not entry.from_registry}
        self._entries = [
            entry._replace(from_registry=entry.package not in elsewhere) for entry in self._entries
        ]
        indexes = [
            index
            for tool, key in (("uv", "index"), ("poetry", "source"), ("pdm", "source"))
            if (found := root.find("tool", tool, key))
            for index in found.entries
        ]
        self.other_index = any(
            index.find("url")
            and index.text_at("explicit") != "true"
            and index.text_at("priority") != "explicit"
            for index in indexes
        ) or any(root.find("tool", "uv", key) for key in ("index-url", "extra-index-url"))

    def _add_to_list(
        self, keys: tuple[str, ...], package: str, version: str | None
    ) -> list[Insertion] | None:
        found = self._root.find(*keys)
        entries = found.entries if found else []
        requirement = written_like((node.text for node in entries), package, version)
        quote = self._quote(found)
        entry = f"{quote}{requirement}{quote}"
        unit = match[2] if (match := _LIST_INDENT.search(self._view)) else "    "
        index = 0
        if not found:
            insertions = self._add_pair(keys[:-1], None, f"{keys[-1]} = [\n{unit}{entry},\n]")
        elif found.kind != "list":
            return None
        elif not entries:
            insertions = fill_empty(self._view, found, f"{entry},", unit)
        else:
            # Tables such as {include-group = "test"} have no name, and so sort first.
            index = place_among([name_of(node.text) for node in entries], package)
            insertions = insert_entry(self._view, found, index, entry)
        return self._checked(insertions, (*keys, index), requirement)

    def _add_to_table(
        self, keys: tuple[str, ...], package: str, constraint: str
    ) -> list[Insertion] | None:
        found = self._root.find(*keys)
        names = [str(node.address[len(keys)]) for node in found.entries] if found else []
        fixed = int(names[:1] == ["python"])
        index = fixed + place_among(names[fixed:], package)
        quote = self._quote(found)
        key = f"{quote}{package}{quote}" if "." in package else package
        insertions = self._add_pair(keys, index, f"{key} = {quote}{constraint}{quote}")
        return self._checked(insertions, (*keys, package), constraint)

    def _add_pair(self, keys: tuple[str, ...], index: int | None, pair: str) -> list[Insertion]:
        """Put `pair` in the table at `keys`, which is made at the end of the file if need be."""
        view = self._view
        table = self._root.find(*keys)
        if table and (table.kind == "section" or (table.kind == "inline" and table.entries)):
            return insert_entry(view, table, len(table.entries) if index is None else index, pair)
        section = f"[{'.'.join(keys)}]\n{pair}"
        written = len(view.rstrip())
        if not written:
            return [Insertion(len(view), f"{section}\n")]
        indent = indentation(view, self._root.start)
        return [Insertion(line_end(view, written), f"\n\n{section}".replace("\n", f"\n{indent}"))]


def _from_registry(constraint: Node) -> bool:
    return all(_ELSEWHERE.isdisjoint(node.fields) for node in (constraint, *constraint.entries))
