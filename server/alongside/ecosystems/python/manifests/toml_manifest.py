"""What Python's TOML manifests share: lists of requirements, and tables keyed by package."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from alongside.ecosystems.python.manifests.requirement import (
    PYTHON,
    PythonManifest,
    name_of,
    validate_requirement,
    written_like,
)
from alongside.manifest.bindings import DIRECT, SourceBinding
from alongside.manifest.formatting import place_among
from alongside.manifest.manifest import Manifest, Slot
from alongside.manifest.outline import Node
from alongside.manifest.placement import fill_empty, insert_entry
from alongside.manifest.structured import Structured, parse_toml
from alongside.text import Insertion, indentation, line_end

_QUOTES = ('"', "'")
_LIST_INDENT = re.compile(r"^([ \t]*)\S.*= *\[[ \t]*\r?\n\1([ \t]+)", re.MULTILINE)
_DIRECT = {"git", "hg", "svn", "bzr", "path", "file", "url", "workspace"}
_CONDITIONS = {"marker", "extra", "group"}
UV_SOURCES = ("tool", "uv", "sources")
PUBLIC_INDEX = "pypi"
"""The name that Poetry, PDM and Pipenv keep for the default index, wherever that is."""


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
        """Return the slot's text, quoting a dotted name, which as a bare key would be a table."""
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

    def _declare_table(self, table: Node | None, dev: bool, tool: str) -> None:
        if table:
            self._read_bindings(table, tool)
            self._declare_keys(table, dev, lambda constraint: True)

    def _read_bindings(self, table: Node | None, tool: str) -> None:
        """Each value may name a source, or be a list of choices that do."""
        for name, node in table.fields.items() if table else ():
            choices = node.entries if node.kind == "list" else [node]
            found = [self._binding_by(choice, tool) for choice in choices]
            if binding := next(filter(None, found), None):
                is_partial = len(choices) == 1 and not _CONDITIONS.isdisjoint(choices[0].fields)
                exclusive = all(each and each.exclusive for each in found) and not is_partial
                binding = binding._replace(exclusive=exclusive)
                self.bindings[PYTHON.normalise_package(name)] = binding

    def _binding_by(self, choice: Node, tool: str) -> SourceBinding | None:
        if index := choice.text_at("index") or choice.text_at("source"):
            return SourceBinding(index, index.lower() not in self._default_indexes, tool)
        return None if _DIRECT.isdisjoint(choice.fields) else DIRECT

    @cached_property
    def _default_indexes(self) -> set[str]:
        """The names, in lower case, of the index that supplies whatever is not bound."""
        indexes = self._root.entries_at("tool", "uv", "index")
        chosen = (index for index in indexes if index.text_at("default") == "true")
        return {PUBLIC_INDEX, *(index.text_at("name").lower() for index in chosen)}

    def _read_sources(self) -> None:
        """Read uv's sources, and mark each entry whose package this file takes from elsewhere."""
        self._read_bindings(self._root.find(*UV_SOURCES), "uv")
        elsewhere = {self.name, *(name for name, found in self.bindings.items() if found.exclusive)}
        self._entries = [
            entry._replace(from_registry=False) if entry.package in elsewhere else entry
            for entry in self._entries
        ]

    def _add_source(
        self, declaring: list[Insertion] | None, keys: tuple[str, ...], package: str, **fields: str
    ) -> list[Insertion] | None:
        """`declaring`, with an entry for the package in the table of sources at `keys`."""
        binding = self._add_to_table(keys, package, fields)
        if not declaring or not binding:
            return None
        # At the end of the file, a new section must follow what is added to the last one.
        return sorted([*declaring, *binding], key=lambda i: (i.offset, i.text.strip()[:1] == "["))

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
        self, keys: tuple[str, ...], package: str, constraint: str | dict[str, str]
    ) -> list[Insertion] | None:
        found = self._root.find(*keys)
        names = [str(node.address[len(keys)]) for node in found.entries] if found else []
        fixed = int(names[:1] == ["python"])
        index = fixed + place_among(names[fixed:], package)
        quote = self._quote(found)
        key = f"{quote}{package}{quote}" if "." in package else package
        if isinstance(constraint, str):
            value = f"{quote}{constraint}{quote}"
        else:
            pairs = (f"{field} = {quote}{text}{quote}" for field, text in constraint.items())
            value = f"{{ {', '.join(pairs)} }}"
        insertions = self._add_pair(keys, index, f"{key} = {value}")
        return self._checked(insertions, (*keys, package), constraint)

    def _add_pair(self, keys: tuple[str, ...], index: int | None, pair: str) -> list[Insertion]:
        """Return the insertions that put `pair` in the table at `keys`, made if need be."""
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
