"""Which namespaces are a PHP project's own, and what Composer has installed for it."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from alongside.ecosystems.php.manifests.composer_json import ComposerJson, Root
from alongside.ecosystems.php.project.platform import PhpPlatform
from alongside.ecosystems.php.project.vendor import Package, read_installed
from alongside.project.members import Members
from alongside.project.platform import Installed
from alongside.project.protobuf import is_generated
from alongside.project.repository import NamespacePattern
from alongside.project.state import ProjectState
from alongside.source.imports import Import
from alongside.source.language import prefixes

_NAMESPACE = NamespacePattern(
    (".php", ".inc"), re.compile(r"(?:[\r\n]|php |[;}] )[ \t]*+namespace\s++([\w\\]++)\s*+[;{]")
)
# These describe libraries to an editor or an analyser, and are never loaded.
_STUB = re.compile(r"/(?:_ide_helper\w*|[^/]*[.-](?:meta|stubs?)|stubs/[^/]+)\.php$")
# Where the folders spell out whole namespaces, in a project that Composer does not load.
_USUAL_ROOTS = ("", "src", "lib", "includes", "app/code")


class PhpProject(ProjectState):
    platform_class = PhpPlatform

    def is_first_party(self, module: str, importer: Path | None) -> bool:
        if self.language.is_standard(module):
            return False
        roots = self._roots_holding(module)
        # A plug-in may have `Monolog\Handler` to itself, and a fork of Monolog use a plug-in.
        if longest := max((len(root.prefix) for root in roots), default=0):
            return not any(len(root.prefix) > longest for _, root in self._giving(module))
        if any(self._has_folder(root.folder, root.below(module)) for root in roots):
            return True
        stem = module.rpartition("\\")[2]
        files = self.declaring(_NAMESPACE, module, stem, importer)
        is_declared = any(not _STUB.search(file.as_posix()) for file in files)
        return (is_declared or is_generated(self.repository, module)) and not self._has(module)

    def defines(self, namespace: str, name: str, importer: Path | None) -> bool:
        roots = self._roots_holding(namespace)
        folders = [root.folder.joinpath(*root.below(namespace)) for root in roots]
        for folder in (*folders, importer.parent) if importer else folders:
            listing = self.fs.list(folder)
            if f"{name}.php" in listing.files and folder / f"{name}.php" != importer:
                return True
        return False

    def installed(self, package: str) -> Installed | None:
        found = self._packages.get(package)
        return Installed(found.version, found.summary, found.licence) if found else None

    def installed_provider(self, module: str) -> str | None:
        giving = [*self._giving(module)]
        longest = max((len(root.prefix) for _, root in giving), default=0)
        names = {name for name, root in giving if len(root.prefix) == longest}
        if not self._packages:
            locked = map(self.platform.lock_file.providers.get, prefixes(module, "\\"))
            names = next(filter(None, locked), names)
        # Several packages may fill one namespace, and then only a declared one is sure.
        return min(names & self.declared or (names if len(names) == 1 else ()), default=None)

    def has_transitively(self, package: str) -> bool:
        """Return whether the project or a dependency `replace`s it, as Laravel does its parts."""
        declared = (self._packages[name] for name in self.declared & self._packages.keys())
        is_replaced_here = package in self.members.derived(_replaced) or any(
            package in manifest.replaces for manifest in self._composers
        )
        return is_replaced_here or any(package in each.replaces for each in declared)

    def _roots_holding(self, namespace: str) -> list[Root]:
        shared = self.members.derived(_roots_by_prefix)
        names = "", *prefixes(namespace.lower(), "\\")
        own = [root for root in self._roots if root.holds(namespace)]
        return own + [root for name in names for root in shared.get(name, ())]

    def _has(self, module: str) -> bool:
        """Whether a dependency gives the namespace, to which the project then only adds."""
        vendor = module.partition("\\")[0].lower()
        return (
            any(self._giving(module))
            or any(package.startswith(f"{vendor}/") for package in self.declared)
            or any(manifest.may_supply("", Import(module)) for manifest in self.manifests)
        )

    def _giving(self, module: str) -> Iterator[tuple[str, Root]]:
        for name, root in self._installed_roots.get(module.partition("\\")[0], ()):
            if root.holds(module) and self._has_folder(root.folder, root.below(module)):
                yield name, root

    def _has_folder(self, folder: Path, parts: list[str]) -> bool:
        """Return whether the path exists in any letter case: `Models` may be in `models`."""
        for part in parts:
            names = self.fs.list(folder).folders
            found = next((name for name in names if name.lower() == part.lower()), None)
            if found is None:
                return False
            folder /= found
        return True

    @cached_property
    def _composers(self) -> list[ComposerJson]:
        return [m for m in self.manifests if isinstance(m, ComposerJson)]

    @cached_property
    def _roots(self) -> list[Root]:
        roots = [root for manifest in self._composers for root in manifest.roots]
        shared = self.members.derived(_roots_by_prefix)
        if roots or shared or self.root is None:
            return roots
        return [Root("", self.root / name) for name in _USUAL_ROOTS]

    @cached_property
    def _packages(self) -> dict[str, Package]:
        if self.isolated:
            return {}
        for manifest in self._composers:
            vendor = Path(os.path.normpath(manifest.path.parent / manifest.vendor_folder))
            listed = vendor / "composer" / "installed.json"
            if self.fs.is_file(listed):
                self.fs.depend_on(listed)
                return read_installed(listed)
        return {}

    @cached_property
    def _installed_roots(self) -> dict[str, list[tuple[str, Root]]]:
        """By the first part of the namespace."""
        found: dict[str, list[tuple[str, Root]]] = {}
        for name, package in self._packages.items():
            for root in package.roots:
                found.setdefault(root.prefix.partition("\\")[0], []).append((name, root))
        return found


def _roots_by_prefix(members: Members) -> dict[str, list[Root]]:
    found: dict[str, list[Root]] = {}
    for manifest in members.manifests:
        for root in manifest.roots if isinstance(manifest, ComposerJson) else ():
            found.setdefault(root.prefix.lower(), []).append(root)
    return found


def _replaced(members: Members) -> set[str]:
    return {name for m in members.manifests if isinstance(m, ComposerJson) for name in m.replaces}
