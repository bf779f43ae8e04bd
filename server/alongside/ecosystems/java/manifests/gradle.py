"""Gradle's build and settings scripts, in Groovy or Kotlin."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from pathlib import Path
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
from alongside.manifest.manifest import Dependency, Edit, Manifest, Slot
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
_BOOT_BOM = f"{_BOOT}:spring-boot-dependencies"
# Their plug-ins make a configuration for each. Any other source set has one if the script says so.
_KNOWN_SOURCE_SETS = {"androidTest", "testFixtures"}


class _Reference(NamedTuple):
    """A name such as `libs.guava`, which stands where coordinates could."""

    token: GradleToken
    dev: bool
    is_platform: bool


class GradleBuild(Build):
    manager = "gradle"
    _catalogues: Sequence[VersionCatalogue] = ()
    _test_set = "test"
    """The source set that gets a development dependency."""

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
        self._note_boot(self.plugins)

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
        elif any(word.endswith("SpringBootPlugin.BOM_COORDINATES") for word in words):
            self.platforms[_BOOT_BOM] = ""

    def _note_boot(self, plugins: dict[str, str]) -> None:
        """Give Spring Boot's artifacts the version of its plug-in, or none if they are managed."""
        version = plugins.get(_BOOT, "")
        if _BOOT_BOM in self.platforms or {_BOOT, _BOOT_VERSIONS} <= self.plugins.keys():
            self.platforms[_BOOT_BOM] = self.platforms.get(_BOOT_BOM) or version
        elif version and _BOOT in self.plugins:
            self.versions = {f"{_BOOT}:spring-boot": version} | self.versions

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
        catalogues = [b.within(family) for b in family if isinstance(b, VersionCatalogue)]
        versions = {name: version for c in catalogues for name, version in c.versions.items()}
        self.dependencies, self.platforms = [*self.dependencies], {**self.platforms}
        self._catalogues = catalogues
        self.plugins = self._by_id(self.plugins)
        for (_, text, start, end), dev, is_platform in self._references:
            packages = [name for each in catalogues for name in each.packages_of(text)]
            if text.startswith("projects."):
                self.siblings = [*self.siblings, "/".join(text.split(".")[1:])]
            elif is_platform:
                self.platforms |= {name: versions.get(name, "") for name in packages}
            else:
                self.complete &= bool(packages)
                self.dependencies += (Dependency(name, start, end, dev) for name in packages)
        # A plug-in's version is often given once, by the root project.
        others = (self._by_id(b.plugins) for b in family if isinstance(b, GradleBuild))
        self._note_boot({n: v for each in (*others, self.plugins) for n, v in each.items() if v})

    def _by_id(self, plugins: dict[str, str]) -> dict[str, str]:
        """Return the plug-ins, with each catalogue alias replaced by its id and version."""
        return dict(
            next(filter(None, (c.plugin_of(name) for c in self._catalogues)), (name, version))
            for name, version in plugins.items()
        )

    def for_importer(self, importer: Path) -> Manifest:
        sources = self.path.parent / "src"
        name = importer.relative_to(sources).parts[0] if importer.is_relative_to(sources) else ""
        if name not in _KNOWN_SOURCE_SETS and not any(
            each.name == f"{name}Implementation"
            for listed in self._lists
            for each in _declarations(listed)
        ):
            return self
        chosen = copy(self)
        chosen._test_set = name
        return chosen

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
        plugins = self._by_id(dict.fromkeys(applied, ""))
        is_kotlin = self.path.suffix.lower() == ".kts"
        return GradleWriter(self.text, self.script, is_kotlin, plugins, self._test_set)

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
        for statement in script.descendants():
            self._read_catalogue_names(statement)
        self.members = [string.text.strip(":").replace(":", "/") for string in included]

    def _read_catalogue_names(self, statement: Statement) -> None:
        if "defaultLibrariesExtensionName" in statement.name and statement.strings:
            self.catalogue_names["libs.versions.toml"] = statement.strings[0].text
        for catalogue in statement.body if statement.name.endswith("versionCatalogs") else ():
            name = catalogue.strings[0].text if catalogue.strings else catalogue.name
            for origin in (each for each in catalogue.body if each.name == "from"):
                self.catalogue_names |= {s.text.rpartition("/")[2]: name for s in origin.strings}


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
