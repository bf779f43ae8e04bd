"""npm's package.json."""

import re
from collections.abc import Sequence
from functools import cached_property

from alongside.languages import BY_NAME
from alongside.languages.usage import Import
from alongside.manifests.customs import family_of, matches
from alongside.manifests.json_manifest import JsonManifest
from alongside.manifests.manifest import Manifest
from alongside.manifests.outline import Node, outline_json
from alongside.reading import text_or_nothing

_LISTS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
# `workspace:*`, `npm:other@1`, `../lib`, `a.tgz` and `user/repository`, but not pnpm's `catalog:`.
_ELSEWHERE = re.compile(r"(?!catalog:)(?:.*[:/]|\.|.*\.(?:tgz|tar|tar\.gz)$)")
_SCOPE_SETTING = re.compile(r"""(?<![^\r\n])[ \t"']*+(@[\w.-]++):registry""")


class PackageJson(JsonManifest):
    language = BY_NAME["javascript"]
    package_name = re.compile(r"(?:@\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
    main_list, development_list = _LISTS[:2]
    usual_indent = "  "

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
        texts = (text_or_nothing(folder / ".npmrc") for folder in self.path.parents)
        return {scope for text in texts for scope in _SCOPE_SETTING.findall(text)}

    def fitting_version(self, package: str, newest: str, family: Sequence[Manifest]) -> str | None:
        """The newest, unless the project overrides the package or holds its kin to an older one."""
        if self._root.find("overrides", package):
            return None  # npm refuses a dependency that differs from its override.
        kin = family_of(self.language.name, package)
        ranges = (
            node.text
            for label in _LISTS
            for name, node in self._root.fields_at(label).items()
            if name != package and matches(name, kin)
        )
        caret = f"^{newest.partition('.')[0]}."
        fits = all(text.lstrip("~") == newest or f"{text}.".startswith(caret) for text in ranges)
        return newest if fits else None

    def may_supply(self, package: str, imported: Import) -> bool:
        """A type can come from @types alone, as AWS Lambda's do."""
        types = "@types/" + package.removeprefix("@").replace("/", "__")
        return imported.name[:1].isupper() and any(d.package == types for d in self.dependencies)


def _from_registry(constraint: Node) -> bool:
    return not _ELSEWHERE.match(constraint.text)
