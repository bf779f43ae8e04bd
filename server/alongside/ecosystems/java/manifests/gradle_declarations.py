"""What a Gradle build script declares, in Groovy or Kotlin."""

import re
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from pathlib import Path
from typing import NamedTuple, Self

from alongside.ecosystems.java.data import DATA
from alongside.ecosystems.java.manifests.build import Build
from alongside.ecosystems.java.manifests.gradle_outline import (
    CONDITIONS,
    GradleToken,
    Statement,
    outline_gradle,
)
from alongside.ecosystems.java.manifests.gradle_repositories import filtered_repositories
from alongside.ecosystems.java.manifests.gradle_scopes import (
    applying_to,
    project_path,
)
from alongside.ecosystems.java.manifests.version_catalogue import VersionCatalogue
from alongside.manifest.manifest import Dependency
from alongside.project.transitive import transitive_table
from alongside.source.imports import Import

_COORDINATES = re.compile(r"([^:\s]+:[^:@\s]+)(?::([^:@]*))?.*")
_NOT_THE_PROJECTS = {"buildscript", "dependencyManagement", "pluginManagement", "constraints"}
_PLATFORMS = {"platform", "enforcedPlatform", "mavenBom"}
_WITHOUT_ARTIFACTS = {"project", "files", "fileTree", "kotlin", "gradleApi", "testFixtures"}
_NOT_DECLARING = {*CONDITIONS, *_NOT_THE_PROJECTS, "def", "val", "components", "modules"}
_TEST_FRAMEWORKS = {"useJUnit", "useJUnitJupiter", "useSpock", "useTestNG"}
"""In a test suite each adds its framework, as a plug-in would."""
_SCRIPTS = (".gradle", ".gradle.kts")
_BOOT, _BOOT_VERSIONS = "org.springframework.boot", "io.spring.dependency-management"
_BOOT_BOM = f"{_BOOT}:spring-boot-dependencies"


class _Reference(NamedTuple):
    """A name such as `libs.guava`, which stands where coordinates could."""

    token: GradleToken
    statement: Statement
    is_constraint: bool = False


class GradleDeclarations(Build):
    manager = "gradle"
    _catalogues: Sequence[VersionCatalogue] = ()
    _family: Sequence[Build] = ()

    def _read(self) -> None:
        self.script = outline_gradle(self._view)
        self.bindings = filtered_repositories(self.script.top)
        self.plugins: dict[str, str] = {}
        for statement in self.script.top.descendants():
            self._read_setting(statement)
        self._read_block(self.script.top)
        self._note_boot(self.plugins, self._applied)

    def _read_block(self, block: Statement) -> None:
        """Read the dependencies, and what sets their versions, from this part of the script."""
        self._entries, self.platforms, self.managed = [], {}, set()
        self.siblings: list[str] = []
        """The other projects of the build that this one depends on, as `a/b` for `:a:b`."""
        self.platform_projects: dict[str, Statement] = {}
        """Those that it takes as platforms."""
        self._set_by: list[tuple[str, Statement]] = []
        """The platforms and constraints that hold for only a statement's configuration."""
        self._references: list[_Reference] = []
        self._lists = [*_dependency_lists(block)]
        self._applied: dict[str, str] = {}
        """How each plug-in is applied: by `apply`, or in the `plugins` block."""
        for statement in block.descendants():
            self._applied |= dict.fromkeys(_plugins_applied_by(statement), statement.name)
            self._read_managed(statement)
        for listed in self._lists:
            for statement in declarations_in(listed):
                self._read_declaration(statement)
            for constraints in (each for each in listed.body if each.name == "constraints"):
                for statement in declarations_in(constraints):
                    self._read_constraint(statement)

    def for_project(self, project: str) -> Self:
        """Return a copy that holds only what the script says of that project of its build."""
        narrowed = copy(self)
        narrowed.versions = {**self.versions}
        narrowed._read_block(applying_to(self.script.top, project))
        narrowed.dependencies = [entry for entry in narrowed._entries if entry.package]
        return narrowed

    def may_supply(self, package: str, imported: Import) -> bool:
        return transitive_table(DATA, "plugin").provides(self.plugins, package)

    def _read_setting(self, statement: Statement) -> None:
        name, strings = statement.name, [token.text for token in statement.strings]
        words = {token.text for token in statement.tokens if token.kind == "word"}
        if name == "apply" and "from" in words and strings and strings[0].endswith(_SCRIPTS):
            self._link(strings[0])
        elif name in ("buildscript", "constraints", "dependencyManagement"):
            self._read_indirect(statement)
        if name.startswith("dependencies.") or (name == "apply" and "from" in words):
            self.complete = False
        elif name in _TEST_FRAMEWORKS:
            self.plugins[name] = ""
        elif plugins := _plugins_named_by(statement):
            self.plugins |= {
                n: version or self.plugins.get(n, "") for n, version in plugins.items()
            }

    def _read_managed(self, statement: Statement) -> None:
        """Read what Spring's dependency management plug-in sets, in every configuration."""
        found = statement.strings and _COORDINATES.fullmatch(statement.strings[0].text)
        if found and statement.name == "mavenBom":
            self.platforms[found[1]] = found[2] or ""
        elif found and statement.name == "dependency":
            self.managed.add(found[1])
        elif statement.name == "mavenBom" and _names_boot(statement):
            self.platforms[_BOOT_BOM] = ""

    def _note_boot(self, plugins: dict[str, str], applied: Collection[str]) -> None:
        """Give Spring Boot's artifacts the version of its plug-in, or none if they are managed."""
        version = plugins.get(_BOOT, "")
        if _BOOT in applied and _BOOT_VERSIONS in applied:
            self._set_by = [pair for pair in self._set_by if pair[0] != _BOOT_BOM]
            self.platforms.setdefault(_BOOT_BOM, "")
        if _BOOT_BOM in self.platforms:
            self.platforms[_BOOT_BOM] = self.platforms[_BOOT_BOM] or version
        elif version:
            self.versions = {f"{_BOOT}:spring-boot": version} | self.versions

    def _read_indirect(self, block: Statement) -> None:
        for string in (string for each in block.descendants() for string in each.strings):
            found = _COORDINATES.fullmatch(string.text)
            if found and self.package_name.fullmatch(found[1]):
                self._note_indirect(string.start + 1, string.start + 1 + found.end(1))

    def _read_constraint(self, statement: Statement) -> None:
        for token in statement.tokens[1:]:
            if token.kind == "word":
                self._references.append(_Reference(token, statement, is_constraint=True))
            elif found := _COORDINATES.fullmatch(token.text):
                self._note_constraint(found[1], statement)

    def _note_constraint(self, package: str, statement: Statement) -> None:
        self.managed.add(package)
        self._set_by.append((package, statement))

    def _note_platform(self, name: str, version: str, statement: Statement) -> None:
        self.platforms[name] = version
        self._set_by.append((name, statement))

    def _read_declaration(self, statement: Statement) -> None:
        dev, arguments = is_for_tests(statement), statement.tokens[1:]
        words = [token for token in arguments if token.kind == "word"]
        names = {word.text for word in words}
        is_platform = takes_platform(statement)
        named = {
            key.text: value
            for key, sign, value in zip(arguments, arguments[1:], arguments[2:], strict=False)
            if key.kind == "word" and sign.kind in ":="
        }
        projects = [project_path(s.text) for s in statement.strings[:1] if "project" in names]
        projects += (
            "/".join(name.split(".")[1:]) for name in names if name.startswith("projects.")
        )
        self.siblings += projects
        self.platform_projects |= dict.fromkeys(projects * is_platform, statement)
        if projects or not _WITHOUT_ARTIFACTS.isdisjoint(names):
            return
        if _names_boot(statement):
            self._note_platform(_BOOT_BOM, "", statement)
            return
        parts = [token for token in arguments if token.kind not in "(,)"]
        if len(parts) > 1 and all(p.kind == "string" and ":" not in p.text for p in parts):
            # Kotlin allows the three without their names.
            named = dict(zip(("group", "name", "version"), parts, strict=False))
        if "group" in named and "name" in named:
            group, artifact = named["group"], named["name"]
            is_literal = group.kind == artifact.kind == "string"
            version = named.get("version")
            written = version.text if version else ""
            if version and version.kind == "word":  # A variable, unless more follows it.
                is_last = all(token.kind == ")" for token in arguments if token.end > version.end)
                written = f"${{{written}}}" * is_last
            package = f"{group.text}:{artifact.text}{'$' * (not is_literal)}"
            start = artifact.start + (artifact.kind in ("string", "open"))
            self._note(package, written, start, min(artifact.end, start + len(artifact.text)), dev)
            return
        for string in (token for token in statement.strings if token is not statement.tokens[0]):
            if found := _COORDINATES.fullmatch(string.text):
                start = string.start + 1
                if is_platform:
                    self._note_platform(found[1], found[2] or "", statement)
                else:
                    self._note(found[1], found[2] or "", start, start + found.end(1), dev)
        if not statement.strings:
            others = (word for word in words if word.text not in _PLATFORMS)
            self._references += (_Reference(word, statement) for word in others)

    def _note(self, package: str, version: str, start: int, end: int, dev: bool) -> None:
        is_literal = bool(self.package_name.fullmatch(package))
        self.complete &= is_literal
        self._entries.append(Dependency(package, start, end, dev, is_literal))
        self.versions.setdefault(package, version)

    def _resolve(self, family: Sequence[Build]) -> None:
        catalogues = [b.within(family) for b in family if isinstance(b, VersionCatalogue)]
        versions = {name: version for c in catalogues for name, version in c.versions.items()}
        self.dependencies, self.platforms = [*self.dependencies], {**self.platforms}
        self.managed, self._set_by = {*self.managed}, [*self._set_by]
        self._catalogues, self._family = catalogues, family
        self.plugins = self._by_id(self.plugins)
        for (_, text, start, end), statement, is_constraint in self._references:
            packages = [name for each in catalogues for name in each.packages_of(text)]
            for name in packages:
                if is_constraint:
                    self._note_constraint(name, statement)
                elif takes_platform(statement):
                    self._note_platform(name, versions.get(name, ""), statement)
                else:
                    self.dependencies.append(Dependency(name, start, end, is_for_tests(statement)))
            self.complete &= bool(packages) or is_constraint or takes_platform(statement)
        scripts = [build for build in family if isinstance(build, GradleDeclarations)]
        for project, statement in self.platform_projects.items():
            self._take_platform_project(project, statement, scripts)
        # A plug-in's version is often given once, by the root project.
        named = (self._by_id(each.plugins) for each in (*scripts, self))
        above = (b for b in scripts if b.path.parent in self.path.parent.parents)
        self._note_boot(
            {name: version for each in named for name, version in each.items() if version},
            [name for each in (self, *above) for name in self._by_id(each._applied)],
        )

    def _take_platform_project(
        self, project: str, statement: Statement, scripts: Sequence["GradleDeclarations"]
    ) -> None:
        for script in (each for each in scripts if is_project(each.path.parent, project)):
            resolved = script.within([build for build in self._family if build is not script])
            for package in resolved.managed:
                self._note_constraint(package, statement)
            for name, version in resolved.platforms.items():
                self._note_platform(name, version, statement)

    def _by_id(self, plugins: dict[str, str]) -> dict[str, str]:
        """Return the plug-ins, with each catalogue alias replaced by its id and version."""
        return dict(
            next(filter(None, (c.plugin_of(name) for c in self._catalogues)), (name, version))
            for name, version in plugins.items()
        )


def is_project(folder: Path, project: str) -> bool:
    """Gradle's `projects.coreApi` stands for the folder `core-api` or `core_api`."""
    return folded(folder).endswith(folded(Path("/", project)))


def folded(folder: Path) -> str:
    return re.sub(r"[-_]", "", folder.as_posix()).lower()


def is_for_tests(statement: Statement) -> bool:
    return "test" in statement.name.lower()


def takes_platform(statement: Statement) -> bool:
    return any(token.kind == "word" and token.text in _PLATFORMS for token in statement.tokens[1:])


def _names_boot(statement: Statement) -> bool:
    return any(t.text.endswith("SpringBootPlugin.BOM_COORDINATES") for t in statement.tokens)


def _plugins_applied_by(statement: Statement) -> Iterator[str]:
    for each in statement.body if statement.name == "plugins" else [statement]:
        if all(token.text != "false" for token in each.tokens):
            yield from _plugins_named_by(each) or [each.name] * (each is not statement)


def _plugins_named_by(statement: Statement) -> dict[str, str]:
    """Return each plug-in that the statement names, with its version or ""."""
    name, strings = statement.name, [token.text for token in statement.strings]
    if name in ("id", "apply") and strings:
        return {strings[0]: "".join(strings[1:2])}
    if name == "alias":
        return {token.text: "" for token in statement.tokens[1:] if token.kind == "word"}
    return {plugin.name: "" for plugin in statement.body} if name == "plugins" else {}


def _dependency_lists(block: Statement) -> Iterator[Statement]:
    for statement in block.body:
        if statement.name == "dependencies":
            yield statement
        elif statement.name not in _NOT_THE_PROJECTS:
            yield from _dependency_lists(statement)


def declarations_in(block: Statement) -> Iterator[Statement]:
    for statement in block.body:
        if statement.name in CONDITIONS:
            yield from declarations_in(statement)
        elif statement.name not in _NOT_DECLARING:
            yield statement
