"""Gradle's version catalogue, which gives artifacts the short names that build scripts use."""

import re
from collections.abc import Sequence
from typing import Any

from alongside.ecosystems.java.manifests.build import MANAGED, Build
from alongside.manifest.formatting import place_among
from alongside.manifest.manifest import Dependency, Slot
from alongside.manifest.outline import Node, outline_toml
from alongside.manifest.placement import insert_entry
from alongside.manifest.structured import Structured, parse_toml
from alongside.text import Insertion

# Gradle makes a method of each part, and refuses those that it has itself. Kotlin's keywords
# would need quoting.
_ALIAS = re.compile(r"(?!bundles|versions|plugins)[a-z][a-z0-9]+(?:-[a-z][a-z0-9]*)*")
_RESERVED = {
    "class",
    "convention",
    "extensions",
    "as",
    "fun",
    "in",
    "interface",
    "is",
    "object",
    "package",
}


class VersionCatalogue(Build, Structured):
    manager = "gradle"
    lists_dependencies = False
    only_versions = True

    def _parse(self, view: str) -> Any:
        return parse_toml(view)

    def _read(self) -> None:
        self._root = root = outline_toml(self._view)
        self.prefix = self.path.name.partition(".")[0].lower()
        """The name by which scripts know it."""
        self.is_registered = self.path.match("gradle/libs.versions.toml")
        """Whether scripts can surely use it: Gradle finds it, or the settings name it."""
        self.without_version: set[str] = set()
        self._packages: dict[str, list[str]] = {}
        """By what follows the prefix."""
        self._names: list[Node] = []
        for alias, node in root.fields_at("libraries").items():
            written = node if node.token else node.find("module") or node.find("name")
            if not written or not written.token:
                continue
            start, group = written.token.content[0], node.text_at("group")
            *parts, version = [*written.text.split(":"), "", ""][:3]
            name = ":".join(filter(None, parts))
            package = f"{group}:{name}" if group else name
            self._names += [] if group else [written]
            self._entries.append(Dependency(package, start, start + len(name)))
            self._packages[_dotted(alias)] = [package]
            shared = root.text_at("versions", node.text_at("version", "ref"))
            self.versions[package] = version or node.text_at("version") or shared
            if not (version or node.find("version")):
                self.without_version.add(package)
        for name in root.fields_at("bundles"):
            members = map(self._accessor, root.strings_at("bundles", name))
            packages = [package for member in members for package in self.packages_of(member)]
            self._packages[_dotted(f"bundles.{name}")] = packages

    def packages_of(self, accessor: str) -> list[str]:
        """What a script means by `libs.guava` or `libs.bundles.testing`."""
        prefix, _, alias = accessor.removesuffix(".get").partition(".")
        return self._packages.get(alias, []) if prefix == self.prefix else []

    def plugin_of(self, accessor: str) -> tuple[str, str] | None:
        """Return the id and version that a script means by `libs.plugins.spring.boot`."""
        for alias, node in self._root.fields_at("plugins").items():
            if self._accessor(f"plugins.{alias}") == accessor:
                name, _, version = (node.text or node.text_at("id")).partition(":")
                shared = self._root.text_at("versions", node.text_at("version", "ref"))
                return name, version or node.text_at("version") or shared
        return None

    def accessor_of(self, package: str) -> str | None:
        giving = (name for name, packages in self._packages.items() if packages == [package])
        return next((self._accessor(n) for n in giving if not n.startswith("bundles.")), None)

    def _resolve(self, family: Sequence[Build]) -> None:
        for build in family:
            if name := build.catalogue_names.get(self.path.name):
                self.prefix, self.is_registered = name, True

    def entry_for(self, package: str, version: str) -> tuple[str, list[Insertion]] | None:
        """The name that scripts could use for a new artifact, and the insertions that give it."""
        libraries = self._root.find("libraries")
        alias = self._new_alias(package)
        if not alias or not libraries or libraries.kind != "section" or "$" in version:
            return None
        fields = {"module": package} | ({} if version == MANAGED else {"version": version})
        pairs = ", ".join(f'{key} = "{value}"' for key, value in fields.items())
        index = place_among([str(node.address[1]) for node in libraries.entries], alias)
        made = insert_entry(self._view, libraries, index, f"{alias} = {{ {pairs} }}")
        insertions = self._may_add(package) and self._checked(made, ("libraries", alias), fields)
        return (self._accessor(alias), insertions) if insertions else None

    def cursor(self, offset: int) -> Slot | None:
        for node in self._names:
            start = node.start + 1
            name = ":".join(node.text.split(":")[:2])
            if node.kind == "string" and start <= offset <= start + len(name):
                is_whole_entry = len(node.address) == 2 and name == node.text
                template = "{package}" + ":{version}" * is_whole_entry
                return Slot(self._view[start:offset], start, start + len(name), template=template)
        return None

    def _new_alias(self, package: str) -> str | None:
        group, _, artifact = package.lower().partition(":")
        maker = group.rpartition(".")[2]
        # An artifact that is only called `core` would say nothing.
        is_distinctive = "-" in artifact or artifact in group
        for name in (artifact,) * is_distinctive + (f"{maker}-{artifact}",):
            alias = re.sub(r"[._]", "-", name)
            is_free = _dotted(alias) not in self._packages
            if is_free and _ALIAS.fullmatch(alias) and _RESERVED.isdisjoint(alias.split("-")):
                return _camel_case(alias) if self._would_nest(alias) else alias
        return None

    def _would_nest(self, alias: str) -> bool:
        """Return whether it would make a group of a plain name, on which `.get()` then fails."""
        above = (name for name in self._packages if _dotted(alias).startswith(f"{name}."))
        return any(not any(n.startswith(f"{name}.") for n in self._packages) for name in above)

    def _accessor(self, alias: str) -> str:
        return f"{self.prefix}.{_dotted(alias)}"


def _dotted(alias: str) -> str:
    return re.sub("[-_]", ".", alias)


def _camel_case(alias: str) -> str:
    return re.sub("-(.)", lambda found: found[1].upper(), alias)
