"""npm's package.json."""

from collections.abc import Sequence
from itertools import filterfalse

from alongside.ecosystems.javascript.data import DATA
from alongside.ecosystems.javascript.manifests.npm_base import NpmManifest, is_from_registry
from alongside.manifest.json_manifest import JsonManifest
from alongside.manifest.manifest import Manifest
from alongside.manifest.name_patterns import matches
from alongside.manifest.outline import outline_json
from alongside.source.imports import Import

_LISTS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")


class PackageJson(JsonManifest, NpmManifest):
    main_list, development_list = _LISTS[:2]
    usual_indent = "  "

    def _read(self) -> None:
        root = self._root = outline_json(self._view)
        self.name = root.text_at("name") or None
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

    def fitting_version(self, package: str, newest: str, family: Sequence[Manifest]) -> str | None:
        """The newest, unless the project overrides it or pins its family to an older one."""
        if self._root.find("overrides", package):
            return None  # npm refuses a dependency that differs from its override.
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
