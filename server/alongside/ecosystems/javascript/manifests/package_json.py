"""npm's package.json."""

import re
from collections.abc import Sequence
from itertools import filterfalse

from alongside.ecosystems.javascript.data import DATA
from alongside.ecosystems.javascript.manifests.npm_base import NpmManifest, is_from_registry
from alongside.manifest.json_manifest import JsonManifest
from alongside.manifest.manifest import Edit, Manifest, Slot
from alongside.manifest.name_patterns import matches
from alongside.manifest.outline import outline_json
from alongside.source.imports import Import

_LISTS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_PLAIN = re.compile(r"catalog:[\w.-]*|[\d~^<>=*][\w .~^<>=*|+-]*", re.ASCII)


class PackageJson(JsonManifest, NpmManifest):
    main_list, development_list = _LISTS[:2]
    usual_indent = "  "

    def _read(self) -> None:
        root = self._root = outline_json(self._view)
        self.name = root.text_at("name") or None
        self.version = root.text_at("version")
        self.members = root.strings_at("workspaces") + root.strings_at("workspaces", "packages")
        self.manager = root.text_at("packageManager").partition("@")[0] or None
        for label in _LISTS:
            if (table := root.find(label)) and table.kind == "inline":
                self._declare_keys(table, label == "devDependencies", is_from_registry)
                for version in filterfalse(is_from_registry, table.entries):
                    self._read_alias(version)
        for settings in root, root.find("pnpm"), root.find("workspaces"):
            self._read_settings(settings)
        # One that only says {"type": "module"} marks a folder of some other package.
        self.lists_dependencies = bool(self._places or self.name or "type" not in root.fields)

    def ranges_of(self, package: str) -> list[str]:
        return [*filter(None, (self._root.text_at(label, package) for label in _LISTS))]

    def edits(
        self, package: str, dev: bool, version: str | None, family: Sequence[Manifest]
    ) -> list[Edit]:
        ranges = self._set_ranges(package, family)
        if not ranges:
            return super().edits(package, dev, version, family)
        is_clear = len(ranges) == 1 and _PLAIN.fullmatch(ranges[0]) and self._may_add(package)
        insertions = self._add_range(package, dev, ranges[0]) if is_clear else None
        return [Edit(self, insertions)] if insertions else []

    def completion(
        self, slot: Slot, package: str, version: str | None, family: Sequence[Manifest]
    ) -> str | None:
        for written in filter(_PLAIN.fullmatch, self._set_ranges(package, family)[:1]):
            slot = slot._replace(
                template=slot.template.replace(f"{self._range_mark()}{{version}}", written)
            )
        return super().completion(slot, package, version, family)

    def _set_ranges(self, package: str, family: Sequence[Manifest]) -> list[str]:
        """Return what the project's overrides or catalogs require a new entry to say."""
        # npm refuses a dependency that differs from its override.
        overrides = [
            node.text or node.text_at(".")
            for key, node in self._root.fields_at("overrides").items()
            if key == package or key.startswith(f"{package}@")
        ]
        files = (m for m in self.installed_with(family) if isinstance(m, NpmManifest))
        catalogs = [name for file in files for name in file.catalogs_with(package)]
        return [*filter(None, overrides)] or (["catalog:"] if "catalog:" in catalogs else catalogs)

    def fitting_version(
        self, package: str, newest: str | None, family: Sequence[Manifest]
    ) -> str | None:
        """Return the newest, unless the project pins the package's family to an older one."""
        if newest is None:
            return None
        families = map(" ".join, DATA.groups("families.txt").values())
        related = next((patterns for patterns in families if matches(package, patterns)), "")
        ranges = (
            node.text
            for label in _LISTS
            for name, node in self._root.fields_at(label).items()
            if name != package and matches(name, related)
        )
        caret = f"^{newest.partition('.')[0]}."
        fits = all(text.lstrip("~") == newest or f"{text}.".startswith(caret) for text in ranges)
        return newest if fits else None

    def may_supply(self, package: str, imported: Import) -> bool:
        """A type can come from @types alone, as AWS Lambda's do."""
        types = "@types/" + package.removeprefix("@").replace("/", "__")
        return imported.name[:1].isupper() and any(d.package == types for d in self.dependencies)
