"""Which files make up a Java project's build, and which packages are its own."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

from alongside.ecosystems.java.data import DATA
from alongside.ecosystems.java.manifests.build import Build
from alongside.ecosystems.java.manifests.gradle import GradleBuild
from alongside.ecosystems.java.manifests.gradle_declarations import folded
from alongside.ecosystems.java.manifests.gradle_settings import GradleSettings
from alongside.ecosystems.java.manifests.pom import Pom
from alongside.ecosystems.java.names import is_type_name, package_of
from alongside.ecosystems.java.project.inheritance import has_nested_type
from alongside.ecosystems.java.project.platform import JavaPlatform
from alongside.ecosystems.java.project.source_roots import SUFFIXES, SourceTree
from alongside.manifest import Manifest
from alongside.project.file_system import CachedFileSystem
from alongside.project.members import Members
from alongside.project.platform import Installed
from alongside.project.protobuf import is_generated
from alongside.project.repository import NamespacePattern
from alongside.project.state import MemberGlobs, ProjectState
from alongside.project.transitive import transitive_table

_STARTER = "org.springframework.boot:spring-boot-starter"
_MEMBER = re.compile("<(?:module|subproject)>")
_PACKAGE = NamespacePattern(SUFFIXES, re.compile(r"[\r\n][ \t]*+package\s++([\w.]++)"))
_WORD = re.compile(r"[a-z][a-z0-9]{2,}")
# These parts of a name do not tell one library from another.
_GENERIC_WORDS = {
    *("amazon", "apache", "api", "boot", "client", "com", "commons", "core", "data", "eclipse"),
    *("github", "google", "java", "json", "net", "org", "sdk", "spring", "springframework"),
    *("starter", "test", "web"),
}
_MANY_ARTIFACTS = 8
_MOST_MODULES = 2_000
# Plug-ins that are written there can declare anything.
_OWN_PLUGINS = {"buildSrc", "build-logic"}


class JavaProject(ProjectState):
    platform_class = JavaPlatform

    def is_first_party(self, module: str, importer: Path | None) -> bool:
        if ":" in module:
            return module in self.members.named or any(m.name == module for m in self.manifests[:1])
        if self.language.is_standard(module):
            return False
        package = package_of(module)
        if self._tree_for(importer).has_package(package, importer):
            return True
        is_declared = bool(self.declaring(_PACKAGE, package, package.rpartition(".")[2], importer))
        return is_declared or is_generated(self.repository, package)

    def defines(self, namespace: str, name: str, importer: Path | None) -> bool:
        beside = [importer.parent] if importer else []
        tree, package = self._tree_for(importer), package_of(namespace)
        if package == namespace:
            return bool(tree.files_of(namespace, name, beside))
        if not is_type_name(name):  # Any of an own class's members may have the name.
            return self.is_first_party(namespace, importer)
        return has_nested_type(self.fs, tree, namespace, name)

    def has_transitively(self, package: str) -> bool:
        return package in self.passed_on

    def may_have_transitively(self, package: str) -> bool:
        """Few builds have a lock file, so this goes by a shared name or by what usually comes."""
        others = (self.declared | self.passed_on) - {package}
        common = transitive_table(DATA, "likely")
        if len(others) >= _MANY_ARTIFACTS and common.provides(others, package):
            return True
        words = set(_WORD.findall(package)) - _GENERIC_WORDS
        return any(not words.isdisjoint(_WORD.findall(other)) for other in others)

    def preferred_providers(self, package: str) -> list[str]:
        """Return the package's starter in a Spring Boot project, where it needs that set-up."""
        is_boot = any(name.startswith(_STARTER) for name in self.declared)
        return transitive_table(DATA, "starter").providers_of(package)[:1] if is_boot else []

    def installed(self, package: str) -> Installed | None:
        """The local repository is shared by all projects, so it says nothing of this one."""
        return None

    def installed_provider(self, module: str) -> str | None:
        return None

    @cached_property
    def members(self) -> Members:
        """The modules of the builds that this one is in. The outermost mostly has them all."""
        tops = [folder for folder in self.ancestors if self.member_globs(folder)]
        outermost = self._members_of(tops[-1:])
        return outermost if self.root in outermost.folders else self._members_of(tops)

    def _gather_manifests(self) -> None:
        """The module's own files, then its Maven parents or the Gradle build around it."""
        own = self._builds_in(self.root) if self.root else []
        found = [*own]
        for build in own:
            if isinstance(build, Pom):
                found += self._parents(build)
        around = self._gradle_root(own)
        if around and around != self.root:
            project = self.ancestors[0].relative_to(around).as_posix()
            found += (
                build.for_project(project) if isinstance(build, GradleBuild) else build
                for build in self._builds_in(around)
                if build.tool == "gradle"
            )
        platforms = [*self._platform_projects(found, around)] if around else []
        resolved = [build.within([*found, *platforms]) for build in found]
        if around and not _OWN_PLUGINS.isdisjoint(self.fs.list(around).folders):
            for build in resolved:
                build.complete &= not isinstance(build, GradleBuild)
        self.manifests += resolved

    def _platform_projects(self, builds: list[Build], top: Path) -> Iterator[Build]:
        names = [n for b in builds if isinstance(b, GradleBuild) for n in b.platform_projects]
        members = (top / member for build in builds for member in build.members)
        wanted = {folded(top / name) for name in names}
        for folder in members if wanted else ():
            if folded(folder) in wanted and folder != self.root:
                yield from (b for b in self._builds_in(folder) if isinstance(b, GradleBuild))

    def _builds_in(self, folder: Path) -> list[Build]:
        return [found for found in self._manifests_in(folder) if isinstance(found, Build)]

    def _parents(self, pom: Pom) -> Iterator[Pom]:
        seen = {pom.path}
        while (path := pom.parent_path) and path not in seen and self._may_read(path):
            seen.add(path)
            parent = self._read(path)
            if not isinstance(parent, Pom) or parent.name != pom.parent:
                return
            yield (pom := parent)

    def _may_read(self, path: Path) -> bool:
        is_inside = self.isolated is None or path.is_relative_to(self.isolated.top)
        return is_inside and self.fs.is_file(path)

    def _gradle_root(self, own: list[Build]) -> Path | None:
        if all(build.tool != "gradle" for build in own):
            return None
        for folder in self.ancestors:
            has_settings = any(isinstance(b, GradleSettings) for b in self._builds_in(folder))
            if has_settings or folder.name == "buildSrc":  # Which is a build of its own.
                return folder
        return self.root

    def _member_folders(
        self, fs: CachedFileSystem, globs: MemberGlobs, read: Callable[[Path], list[Manifest]]
    ) -> Iterator[Path]:
        seen: set[Path] = set()
        waiting = [*globs]
        while waiting and len(seen) < _MOST_MODULES:
            folder, names = waiting.pop()
            for member in (each for name in names for each in fs.glob(folder, name)):
                if member in seen or ".." in member.parts:
                    continue
                seen.add(member)
                yield member
                # Most modules have no modules, and parsing hundreds to learn that would take long.
                if _MEMBER.search(fs.text(member / "pom.xml")):
                    waiting.append((member, tuple(n for m in read(member) for n in m.members)))

    @cached_property
    def passed_on(self) -> frozenset[str]:
        """What the modules that this one depends on declare, and theirs in turn."""
        family = [build for build in self.manifests if isinstance(build, Build)]
        tops = [build.path.parent for build in family if isinstance(build, GradleSettings)]
        modules = self.members.derived(_by_folded_path)
        packages: set[str] = set()
        seen: set[Path] = set()
        waiting = [build for build in family if not build.only_versions]
        while waiting:
            build = waiting.pop()
            named = (m for d in build.dependencies for m in self.members.named.get(d.package, ()))
            others: list[Build] = [each for each in named if isinstance(each, Pom)]
            if isinstance(build, GradleBuild):
                paths = (top / sibling for top in tops for sibling in build.siblings)
                folders = (modules.get(folded(path), path) for path in paths)
                others += (other for folder in folders for other in self._builds_in(folder))
            for other in others:
                if other.path not in seen:
                    seen.add(other.path)
                    waiting.append(resolved := other.within(family))
                    packages.update(d.package for d in resolved.declaring() if not d.dev)
        return frozenset(packages)

    def _tree_for(self, importer: Path | None) -> SourceTree:
        """A file outside the usual folders may have its packages' root anywhere above it."""
        folder = importer.parts[:-1] if importer else None
        if folder not in self._trees:
            usual = self._trees[None]
            is_usual = importer is None or usual.holds(importer)
            roots = [] if is_usual else [*usual.roots, *self.folders_above(importer)]
            self._trees[folder] = SourceTree(self.fs, roots) if roots else usual
        return self._trees[folder]

    @cached_property
    def _trees(self) -> dict[tuple[str, ...] | None, SourceTree]:
        if self.root in self.members.folders:
            return {None: self.members.derived(_source_tree)}
        return {None: SourceTree.of_modules(self.fs, [*self.ancestors[:1], *self.members.folders])}


def _source_tree(members: Members) -> SourceTree:
    return SourceTree.of_modules(members.fs, members.folders)


def _by_folded_path(members: Members) -> dict[str, Path]:
    return {folded(folder): folder for folder in members.folders}
