"""Composer's composer.json."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from alongside.ecosystems.php.data import DATA
from alongside.ecosystems.php.ecosystem import PHP
from alongside.manifest.bindings import DIRECT, SourceBinding
from alongside.manifest.json_manifest import JsonManifest, unescaped
from alongside.manifest.manifest import Manifest
from alongside.manifest.outline import Node, outline_json
from alongside.project.transitive import transitive_table
from alongside.project.versions import range_of, version_of
from alongside.source.imports import Import

# PHP itself and its extensions, which are required as if they were packages.
_PLATFORM = re.compile(
    r"php(?:-64bit|-ipv6|-zts|-debug)?|hhvm|(?:ext|lib)-[^/]+|composer(?:-\w+-api)?"
)


class Root(NamedTuple):
    """An autoloading rule: `folder` holds the namespace `prefix`, which may be empty."""

    prefix: str
    folder: Path

    def holds(self, namespace: str) -> bool:
        return not self.prefix or f"{namespace}\\".lower().startswith(f"{self.prefix.lower()}\\")

    def below(self, namespace: str) -> list[str]:
        """The folders, from the root's down, of a namespace that it holds."""
        return [part for part in namespace[len(self.prefix) :].split("\\") if part]


def root_of(standard: str, prefix: str, home: Path, folder: str) -> Root:
    """A rule of the package at `home`. Under PSR-0 the folders spell out the prefix too."""
    prefix = prefix.strip("\\")
    spelled = prefix.split("\\") if standard == "psr-0" else ()
    return Root(prefix, Path(os.path.normpath(home.joinpath(folder, *spelled))))


class ComposerJson(JsonManifest):
    language = PHP.language
    package_name = re.compile(r"[a-z0-9][\w.-]*/[a-z0-9][\w.-]*", re.ASCII)
    main_list, development_list = "require", "require-dev"
    usual_indent = "    "

    roots: Sequence[Root] = ()
    replaces: frozenset[str] = frozenset()
    vendor_folder = "vendor"

    def _read(self) -> None:
        root = self._root = outline_json(self._view)
        self.name = unescaped(root.text_at("name")).lower() or None
        for label in self.main_list, self.development_list:
            if (table := root.find(label)) and table.kind == "inline":
                self._declare_keys(table, label == self.development_list, lambda _: True)
        self._entries = [
            entry for entry in self._entries if not self._is_platform(entry.package, entry.end)
        ]
        self.replaces = frozenset(map(str.lower, root.fields_at("replace")))
        self.suggests = frozenset(map(str.lower, root.fields_at("suggest")))
        self.vendor_folder = root.text_at("config", "vendor-dir") or self.vendor_folder
        self._read_roots(root)

        repositories = root.entries_at("repositories")
        for repository in reversed(repositories):  # The first has the last word.
            self._read_bindings(repository)
        merged = root.strings_at("extra", "merge-plugin", "include")
        for name in merged + root.strings_at("extra", "merge-plugin", "require"):
            self._link(unescaped(name))
        self.members = [
            *(found.text_at("url") for found in repositories if found.text_at("type") == "path"),
            *filter(None, (path.rpartition("/")[0] for path in merged)),
        ]

    def _read_bindings(self, repository: Node) -> None:
        """Composer looks no further than a canonical repository that has the package."""
        source = repository.text_at("url") or "package"
        binding = SourceBinding(source, repository.text_at("canonical") != "false")
        for pattern in repository.strings_at("only"):
            if pattern.strip("*\\/"):
                self.bindings[unescaped(pattern).lower()] = binding
        for package in repository.find("package"), *repository.entries_at("package"):
            if package and (name := package.text_at("name")):
                self.bindings[unescaped(name).lower()] = DIRECT

    def _read_roots(self, root: Node) -> None:
        """From the outline, so that the project's code stays its own while the file is broken."""
        home = self.path.parent
        for section in "autoload", "autoload-dev":
            self.roots = [
                *self.roots,
                *(
                    root_of(standard, unescaped(prefix), home, unescaped(folder))
                    for standard in ("psr-4", "psr-0")
                    for prefix in root.fields_at(section, standard)
                    for folder in root.strings_at(section, standard, prefix)
                ),
            ]

    def _is_platform(self, name: str, end: int) -> bool:
        """Return whether it is `php` or the like. With no colon, `php` may begin `phpunit`."""
        return (
            bool(_PLATFORM.fullmatch(name)) and self._view[end + 1 : end + 20].lstrip()[:1] == ":"
        )

    def may_supply(self, package: str, imported: Import) -> bool:
        """Return whether a declared framework, or a fork under our own vendor, provides it."""
        fork = f"{(self.name or '').partition('/')[0]}/{package.partition('/')[2]}"
        if any(found.package == fork for found in self.dependencies):
            return True
        declared = [found.package for found in self.dependencies]
        return transitive_table(DATA, "namespace").provides(declared, f"{imported.module}\\")

    def fitting_version(
        self, package: str, newest: str | None, family: Sequence[Manifest]
    ) -> str | None:
        """Return the newest, unless the project says that it conflicts with that."""
        conflicts = self._root.fields_at("conflict").items()
        ranges = [node.text for name, node in conflicts if unescaped(name).lower() == package]
        version = version_of(newest or "")
        choices = (choice for text in ranges for choice in re.split(r"\|+", text))
        return None if version and any(range_of(c).allows(version) for c in choices) else newest

    def _may_add(self, package: str) -> bool:
        return package not in self.replaces and super()._may_add(package)

    def _place_of(self, package: str, names: Sequence[str]) -> int:
        """Return the package's index. Composer sorts `php` and its extensions first."""
        first = next((place for place, name in enumerate(names) if "/" in name), len(names))
        return first + super()._place_of(package, names[first:])
