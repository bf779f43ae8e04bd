"""npm's package.json."""

import json
import re
from functools import cached_property
from os import R_OK, access
from pathlib import Path
from typing import Any

from alongside.languages import LANGUAGES
from alongside.languages.usage import Import
from alongside.manifests.layout import (
    begins_line,
    place_among,
)
from alongside.manifests.manifest import ManifestError
from alongside.manifests.outline import Node, outline_json
from alongside.manifests.placement import fill_empty, insert_entry
from alongside.manifests.structured import Structured, as_sentence
from alongside.text import Insertion, indentation

_LISTS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
# `workspace:*`, `npm:other@1`, `../lib` and `user/repository`, but not pnpm's `catalog:`.
_ELSEWHERE = re.compile(r"(?!catalog:)(?:.*[:/]|\.)")
_SCOPE_SETTING = re.compile(r"^\W*?(@[\w.-]+):registry", re.MULTILINE)


class PackageJson(Structured):
    language = next(language for language in LANGUAGES if language.name == "javascript")
    package_name = re.compile(r"(?:@\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
    needs_version = True

    def _read(self) -> None:
        root = self._root = outline_json(self._view)
        self.name = root.text_at("name") or None
        self.members = root.strings_at("workspaces") + root.strings_at("workspaces", "packages")
        self.manager = root.text_at("packageManager").partition("@")[0] or None
        for label in _LISTS:
            if (table := root.find(label)) and table.kind == "inline":
                self._declare_keys(table, label == "devDependencies", _from_registry)
        # One that only says {"type": "module"} marks a folder of some other package.
        self.lists_dependencies = bool(self._places or self.name or "type" not in root.fields)

    def may_be_private(self, package: str) -> bool:
        scope = package.partition("/")[0] if package.startswith("@") else None
        own = self.name is not None and self.name.partition("/")[0] == scope
        return own or scope in self._private_scopes or super().may_be_private(package)

    @cached_property
    def _private_scopes(self) -> set[str]:
        """The scopes that an .npmrc sends to a registry of their own."""
        files = [folder / ".npmrc" for folder in self.path.parents]
        texts = (file.read_text("utf-8", "replace") for file in files if _is_readable(file))
        return {scope for text in texts for scope in _SCOPE_SETTING.findall(text)}

    def may_supply(self, package: str, imported: Import) -> bool:
        """A type can come from @types alone, as AWS Lambda's do."""
        types = "@types/" + package.removeprefix("@").replace("/", "__")
        return imported.name[:1].isupper() and any(d.package == types for d in self.dependencies)

    def _parse(self, view: str) -> Any:
        try:
            return json.loads(view, parse_int=str, parse_float=str, parse_constant=str)
        except json.JSONDecodeError as error:
            reason = as_sentence(error.msg).removesuffix(" at").removesuffix(" starting")
            raise ManifestError(f"this is not JSON ({reason})", error.pos) from error

    def _pair_template(self, quote: str) -> str:
        return f'{quote}: "{self._range_mark()}{{version}}"'

    def _range_mark(self) -> str:
        """`^` as npm writes it, unless most versions here are exact or start with `~`."""
        marks = [
            node.text[0].strip("0123456789")
            for table, _ in self._places
            for node in table.entries
            if node.text
        ]
        return next((mark for mark in ("", "~") if 2 * marks.count(mark) > len(marks)), "^")

    def _add(self, package: str, dev: bool, version: str | None) -> list[Insertion] | None:
        if version is None:
            return None
        view, root = self._view, self._root
        label = "devDependencies" if dev else "dependencies"
        constraint = self._range_mark() + version
        entry = f'"{package}": "{constraint}"'
        first = root.entries[0].entry_start if root.entries else None
        on_one_line = first is not None and not begins_line(view, first)
        unit = "  " if first is None else indentation(view, first)
        table = root.find(label)
        if table is None:
            inside = entry if on_one_line else f"\n{unit}{unit}{entry}\n{unit}"
            table, entry = root, f'"{label}": {{{inside}}}'
            labels = [node.address[-1] for node in root.entries]
            index = labels.index("devDependencies") if "devDependencies" in labels else len(labels)
            if "dependencies" in labels:
                index = labels.index("dependencies") + 1
        elif table.kind == "inline":
            index = place_among([str(node.address[-1]) for node in table.entries], package)
        else:
            return None
        if table.entries:
            insertions = insert_entry(view, table, index, entry)
        elif on_one_line:
            insertions = [Insertion(table.start + 1, entry)]
        else:
            insertions = fill_empty(view, table, entry, unit)
        return self._checked(insertions, (label, package), constraint)


def _from_registry(constraint: Node) -> bool:
    return not _ELSEWHERE.match(constraint.text)


def _is_readable(path: Path) -> bool:
    return access(path, R_OK) and path.is_file()
