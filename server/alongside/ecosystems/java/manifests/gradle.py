"""Gradle's build and settings scripts, in Groovy or Kotlin."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from alongside.ecosystems.java.data import DATA
from alongside.ecosystems.java.manifests.build import Build
from alongside.ecosystems.java.manifests.gradle_outline import (
    CONDITIONS,
    GradleToken,
    Statement,
    outline_gradle,
)
from alongside.ecosystems.java.manifests.gradle_repositories import filtered_repositories
from alongside.ecosystems.java.manifests.gradle_writing import GradleWriter
from alongside.ecosystems.java.manifests.version_catalogue import VersionCatalogue
from alongside.manifest.manifest import Dependency, Edit, Slot
from alongside.project.transitive import transitive_table
from alongside.source.imports import Import
from alongside.text import Insertion, apply, line_start

_COORDINATES = re.compile(r"([^:\s]+:[^:@\s]+)(?::([^:@]*))?.*")
_WORD = re.compile(r"[\w.:-]*")
_NOT_THE_PROJECTS = {"buildscript", "dependencyManagement", "pluginManagement", "constraints"}
_ABOUT_OTHER_PROJECTS = {"subprojects", "project", "configure"}
_PLATFORMS = {"platform", "enforcedPlatform", "mavenBom"}
_WITHOUT_ARTIFACTS = {"project", "files", "fileTree", "kotlin", "gradleApi", "testFixtures"}
_NOT_DECLARING = {*CONDITIONS, *_NOT_THE_PROJECTS, "def", "val", "components", "modules"}
_TEST_FRAMEWORKS = {"useJUnit", "useJUnitJupiter", "useSpock", "useTestNG"}
"""In a test suite each adds its framework, as a plug-in would."""
_SCRIPTS = (".gradle", ".gradle.kts")
_BOOT, _BOOT_VERSIONS = "org.springframework.boot", "io.spring.dependency-management"


class _Reference(NamedTuple):
    """A name such as `libs.guava`, which stands where coordinates could."""

    token: GradleToken
    dev: bool
    is_platform: bool


class GradleBuild(Build):
    manager = "gradle"

    def _read(self) -> None:
        self.script = outline_gradle(self._view)
        self.bindings = filtered_repositories(self.script.top)
        self.plugins: dict[str, str] = {}
        self.siblings: list[str] = []
        """The other projects of the build that this one depends on, as `a/b` for `:a:b`."""
        self._references: list[_Reference] = []
        self._lists = [*_dependency_lists(self.script.top)]
        for statement in self.script.top.descendants():
            self._read_setting(statement)
        for listed in self._lists:
            for statement in _declarations(listed):
                self._read_declaration(statement)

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
            self.plugins |= plugins
        elif name == "mavenBom" and strings and (found := _COORDINATES.fullmatch(strings[0])):
            self.platforms[found[1]] = found[2] or ""
        if _BOOT in self.plugins and _BOOT_VERSIONS in self.plugins:
            self.platforms[f"{_BOOT}:spring-boot-dependencies"] = self.plugins[_BOOT]

    def _read_indirect(self, block: Statement) -> None:
        for string in (string for each in block.descendants() for string in each.strings):
            found = _COORDINATES.fullmatch(string.text)
            if found and self.package_name.fullmatch(found[1]):
                self._note_indirect(string.start + 1, string.start + 1 + found.end(1))

    def _read_declaration(self, statement: Statement) -> None:
        dev, arguments = "test" in statement.name.lower(), statement.tokens[1:]
        words = [token for token in arguments if token.kind == "word"]
        names = {word.text for word in words}
        is_platform = not _PLATFORMS.isdisjoint(names)
        named = {
            key.text: value
            for key, sign, value in zip(arguments, arguments[1:], arguments[2:], strict=False)
            if key.kind == "word" and sign.kind in ":="
        }
        if "project" in names:
            self.siblings += (s.text.strip(":").replace(":", "/") for s in statement.strings[:1])
        if not _WITHOUT_ARTIFACTS.isdisjoint(names):
            return
        parts = [token for token in arguments if token.kind not in "(,)"]
        if len(parts) > 1 and all(p.kind == "string" and ":" not in p.text for p in parts):
            # Kotlin allows the three without their names.
            named = dict(zip(("group", "name", "version"), parts, strict=False))
        if "group" in named and "name" in named:
            group, artifact = named["group"], named["name"]
            is_literal = group.kind == artifact.kind == "string"
            version = named.get("version")
            written = version.text if version and version.kind == "string" else ""
            package = f"{group.text}:{artifact.text}{'$' * (not is_literal)}"
            start = artifact.start + (artifact.kind in ("string", "open"))
            self._note(package, written, start, min(artifact.end, start + len(artifact.text)), dev)
            return
        for string in (token for token in statement.strings if token is not statement.tokens[0]):
            if found := _COORDINATES.fullmatch(string.text):
                start = string.start + 1
                if is_platform:
                    self.platforms[found[1]] = found[2] or ""
                else:
                    self._note(found[1], found[2] or "", start, start + found.end(1), dev)
        if not statement.strings:
            others = (word for word in words if word.text not in _PLATFORMS)
            self._references += (_Reference(word, dev, is_platform) for word in others)

    def _note(self, package: str, version: str, start: int, end: int, dev: bool) -> None:
        is_literal = bool(self.package_name.fullmatch(package))
        self.complete &= is_literal
        self._entries.append(Dependency(package, start, end, dev, is_literal))
        self.versions.setdefault(package, version)

    def _resolve(self, family: Sequence[Build]) -> None:
        catalogues = [build for build in family if isinstance(build, VersionCatalogue)]
        self.dependencies, self.platforms = [*self.dependencies], {**self.platforms}
        for (_, text, start, end), dev, is_platform in self._references:
            packages = [name for each in catalogues for name in each.packages_of(text)]
            if text.startswith("projects."):
                self.siblings = [*self.siblings, "/".join(text.split(".")[1:])]
            elif is_platform:
                self.platforms |= dict.fromkeys(packages, "")
            else:
                self.complete &= bool(packages)
                self.dependencies += (Dependency(name, start, end, dev) for name in packages)

    def _can_write(self, version: str, origin: Build) -> bool:
        is_variable = origin is self and re.fullmatch(r"\$\w+|\$\{[\w.]+\}", version)
        return bool(is_variable) or super()._can_write(version, origin)

    def _edits(
        self, package: str, dev: bool, version: str | None, builds: Sequence[Build]
    ) -> list[Edit]:
        """A build that has a version catalogue names its dependencies through that."""
        writer = self._writer()
        for catalogue in (build for build in builds if isinstance(build, VersionCatalogue)):
            if accessor := catalogue.accessor_of(package):
                return self._checked(writer.add(package, accessor, dev, quoted=False))
            is_used = any(catalogue.packages_of(each.token.text) for each in self._references)
            if is_used and version is not None and (entry := catalogue.entry_for(package, version)):
                edits = self._checked(writer.add(package, entry[0], dev, quoted=False))
                return edits and [*edits, Edit(catalogue, entry[1])]
        if version is None:
            return []
        return self._checked(writer.add(package, f"{package}:{version}".rstrip(":"), dev))

    def _checked(self, insertions: list[Insertion]) -> list[Edit]:
        """The edit, if the result is whole and declares more than before."""
        if not insertions or not self.script.is_whole:
            return []
        result = GradleBuild(self.path, apply(self.text, insertions))
        before, after = (len(m._entries) + len(m._references) for m in (self, result))
        return [Edit(self, insertions)] if result.script.is_whole and after > before else []

    def _writer(self) -> GradleWriter:
        """Return a writer that knows the plug-ins which the script applies to its own project."""
        own = [top for top in self.script.top.body if top.name not in _ABOUT_OTHER_PROJECTS]
        applied = [
            plugin
            for top in own
            for statement in (top, *top.descendants())
            if all(token.text != "false" for token in statement.tokens)
            for plugin in _plugins_named_by(statement)
        ]
        return GradleWriter(self.text, self.script, self.path.suffix.lower() == ".kts", applied)

    def cursor(self, offset: int) -> Slot | None:
        spans = [listed.braces for listed in self._lists if listed.braces]
        is_in_comment = any(c.start < offset <= c.end for c in self.script.comments)
        if is_in_comment or not any(start <= offset <= end for start, end in spans):
            return None
        statements = (each for listed in self._lists for each in _declarations(listed))
        statement = next((s for s in statements if s.start <= offset <= s.end), None)
        if statement is None:
            if self._view[line_start(self._view, offset) : offset].strip():
                return None
            writer = self._writer()
            return Slot("", offset, offset, template=writer.line(False, "{package}:{version}"))
        # Where a word stands before the string, that is a module's path or a part of the name.
        if any(token.kind == "word" for token in statement.tokens[1:]):
            return None
        for string in statement.strings:
            start, text = string.start + 1, string.text
            name = ":".join(text.split(":")[:2])
            if start <= offset <= start + len(name) and _WORD.fullmatch(name):
                template = "{package}" + ":{version}" * (name == text)
                template += self._view[string.start] * (string.kind == "open" and name == text)
                dev = "test" in statement.name.lower()
                return Slot(self._view[start:offset], start, start + len(name), dev, template)
        return None


class GradleSettings(Build):
    """It names the build's projects, and declares nothing."""

    manager = "gradle"
    lists_dependencies = False

    def _read(self) -> None:
        script = outline_gradle(self._view).top
        self.bindings = filtered_repositories(script)
        statements = script.descendants()
        included = (
            s for statement in statements if statement.name == "include" for s in statement.strings
        )
        self.members = [string.text.strip(":").replace(":", "/") for string in included]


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


def _declarations(block: Statement) -> Iterator[Statement]:
    for statement in block.body:
        if statement.name in CONDITIONS:
            yield from _declarations(statement)
        elif statement.name not in _NOT_DECLARING:
            yield statement
