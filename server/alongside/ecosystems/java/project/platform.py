"""A Java project's platform, and Gradle's lock file."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from types import MappingProxyType

from alongside.ecosystems.java.data import DATA
from alongside.ecosystems.java.manifests.build import Build, family_of, managed_by
from alongside.ecosystems.java.manifests.gradle import GradleBuild
from alongside.ecosystems.java.manifests.pom import Pom
from alongside.manifest.name_patterns import matches
from alongside.manifest.xml_outline import Element
from alongside.project.lock_file import LockFile
from alongside.project.platform import Platform
from alongside.project.versions import VersionRange

_LOCKED = re.compile(r"^([\w.-]+:[\w.-]+):([^=\s]+)", re.MULTILINE)
_VARIABLE = re.compile(r"\$\{?([\w.-]+)\}?")
_LONGEST_VALUE = 200
_ASSIGNED = re.compile(
    r"""^[ \t]*(?:(?:val|def|ext)[ .])?([\w.]+)[ \t]*=[ \t]*["']?(\d[\w.+-]*)""", re.MULTILINE
)
_GRADLE_RELEASE = re.compile(
    r"(?:\brelease(?:\.set)?|(?:source|target)Compatibility|JavaLanguageVersion\.of|jvmToolchain)"
    r"""[ \t=(]*+(?:JavaVersion\.(?:VERSION_|toVersion\())?["']?([\w.${}]+)"""
)
_OWN_PLUGINS = "buildSrc/src/main/*", "build-logic/src/main/*", "build-logic/*/src/main/*"
_BILLS = "bom", "-dependencies"
_MAVEN_RELEASE = ("maven.compiler.release", "maven.compiler.source", "java.version")


def parse_gradle_lock(text: str) -> LockFile:
    lock = LockFile()
    for name, version in _LOCKED.findall(text):
        lock.add(name, version)
    return lock


class JavaPlatform(Platform):
    data = DATA
    lock_formats = MappingProxyType({"gradle.lockfile": parse_gradle_lock})

    def has(self, package: str) -> bool:
        """A framework's main artifact is seldom declared, and comes with any of its parts."""
        parts = DATA.toml("frameworks.toml").get(package, "")
        named = (*self._state.declared, *self._managers)
        return super().has(package) or any(matches(name, parts) for name in named)

    def fitting_version(self, package: str, newest: str | None) -> str | None:
        """Return its family's version, or the newest unless what is not read may rule that out."""
        family = family_of(package)
        versions = [v for b in self._builds for n, v in b.versions.items() if matches(n, family)]
        if versions:
            return next(filter(None, map(self._value, versions)), None)
        group = package.partition(":")[0]
        bills = (n for b in self._builds for n in b.platforms if n.endswith(_BILLS))
        if any(
            f"{group}.".startswith(f"{n.partition(':')[0]}.") for n in bills if not managed_by(n)
        ):
            return None
        if self.language_versions == VersionRange():
            poms = (build for build in self._builds if isinstance(build, Pom))
            return newest if all(pom.complete for pom in poms) else None
        needs = DATA.toml("current.toml")["later"].items()
        needed = max((int(java) for java, names in needs if matches(package, names)), default=0)
        return newest if self.language_versions.is_at_least((needed,)) else None

    def _language_ranges(self) -> Iterator[str]:
        for written in (*self._releases(), *self._pinned((".java-version",), "java")):
            release = self._value(self._variables.get(written, written)).replace("_", ".")
            yield release.removeprefix("1.").partition(".")[0] if release[:1].isdigit() else ""

    def _releases(self) -> Iterator[str]:
        for build in self._builds:
            if isinstance(build, Pom):
                for plugin in self._maven_plugins(build):
                    if plugin.text_at("artifactId") == "maven-compiler-plugin":
                        yield from (
                            plugin.text_at("configuration", n) for n in ("release", "source")
                        )
                yield from _MAVEN_RELEASE
            else:
                yield from _GRADLE_RELEASE.findall(build.text)
        for path in self._shared_scripts():
            yield from _GRADLE_RELEASE.findall(self._fs.text(path))

    def _shared_scripts(self) -> Iterator[Path]:
        """Yield the scripts that a Gradle build applies, and those of its own plug-ins."""
        builds = [build for build in self._builds if build.tool == "gradle"]
        yield from (path for build in builds for path in build.links)
        for top in dict.fromkeys(build.path.parent for build in builds):
            for folder in (f for pattern in _OWN_PLUGINS for f in self._fs.glob(top, pattern)):
                yield from (folder / name for name in sorted(self._fs.list(folder).files))

    def _package_ranges(self, package: str) -> Iterator[str]:
        """Its own version, then that of whatever is released under the same number."""
        versions = [pair for build in self._builds for pair in build.versions.items()]
        yield from (self._value(version) for name, version in versions if name == package)
        yield self._value(self._managers.get(package, ""))
        families = *DATA.toml("frameworks.toml").values(), *DATA.toml("artifacts.toml")["families"]
        family = next((names for names in families if matches(package, names)), "")
        for name, version in (*self._managers.items(), *versions):
            if matches(name, family):
                yield self._value(version)

    def _runtime_signs(self) -> Iterator[str]:
        own = [b for b in self._builds if isinstance(b, Pom) or b.path.parent == self._state.root]
        yield from (name for build in own for name, _ in self._managers_in(build))
        yield from (f"tool:{build.tool}" for build in self._builds)
        for root in self._state.ancestors[:1]:
            listing = self._fs.list(root / "src" / "main")
            yield from (f"src/main/{name}" for name in listing.folders | listing.files)

    def _managers_in(self, build: Build) -> Iterator[tuple[str, str]]:
        yield from build.platforms.items()
        if isinstance(build, Pom):
            for plugin in self._maven_plugins(build):
                name = f"{plugin.text_at('groupId')}:{plugin.text_at('artifactId')}"
                yield self._value(name), plugin.text_at("version")
        elif isinstance(build, GradleBuild):
            yield from ((f"plugin:{name}", version) for name, version in build.plugins.items())

    def _value(self, text: str) -> str:
        """Return the text with its variables filled in, or "" if one of them is not known."""
        for _ in range(3):
            text = _VARIABLE.sub(lambda n: self._variables.get(n[1], n[0]), text[:_LONGEST_VALUE])
        return "" if "$" in text else text

    @cached_property
    def _builds(self) -> list[Build]:
        return [found for found in self._state.manifests if isinstance(found, Build)]

    @cached_property
    def _variables(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for build in reversed(self._builds):
            if isinstance(build, Pom):
                found |= build.properties
            elif not build.only_versions:
                properties = self._fs.text(build.path.with_name("gradle.properties"))
                for text in properties, build.text.removeprefix("\ufeff"):
                    found.update(_ASSIGNED.findall(text))
        return found

    @cached_property
    def _managers(self) -> dict[str, str]:
        """The versions of the parents, the bills of materials and the plug-ins (`plugin:ID`)."""
        found = [pair for build in self._builds for pair in self._managers_in(build)]
        versions = {
            name: version for build in self._builds for name, version in build.versions.items()
        }
        return {name: versions.get(name, "") for name, _ in found} | {
            name: version for name, version in reversed(found) if version
        }

    @staticmethod
    def _maven_plugins(pom: Pom) -> list[Element]:
        managed = pom.root.find_all("build", "pluginManagement", "plugins", "plugin")
        return pom.root.find_all("build", "plugins", "plugin") + managed
