"""What the files of a Java build share, and above all the version that a new dependency gets."""

import re
from collections.abc import Sequence
from copy import copy
from functools import cache
from pathlib import Path
from typing import Self

from alongside.ecosystems.java.data import DATA
from alongside.ecosystems.java.ecosystem import JAVA
from alongside.manifest.manifest import Dependency, Edit, Manifest, Slot
from alongside.manifest.name_patterns import matches

MANAGED = ""
"""The version of an artifact that gets its number from elsewhere in the build."""

_VERSION_PART = re.compile(r"\s*<version>\{version\}</version>|:\{version\}")
_RELEASE = re.compile(r"\d[\w.+-]*", re.ASCII)


class Build(Manifest):
    language = JAVA.language
    package_name = re.compile(r"[\w.-]+:[\w.-]+", re.ASCII)
    needs_version = True

    def __init__(self, path: Path, text: str) -> None:
        self.versions: dict[str, str] = {}
        """Of what is declared or managed here, as they are written."""
        self.platforms: dict[str, str] = {}
        """The parent and the bills of materials, with their versions."""
        self.managed: set[str] = set()
        self.catalogue_names: dict[str, str] = {}
        """What Gradle's settings call each version catalogue, by the name of its file."""
        super().__init__(path, text)

    def within(self, family: Sequence["Build"]) -> Self:
        """A copy that declares by their real names what this file names through the others."""
        resolved = copy(self)
        resolved._additions = {}
        resolved._resolve(family)
        return resolved

    def edits(
        self, package: str, dev: bool, version: str | None, family: Sequence[Manifest]
    ) -> list[Edit]:
        own, builds = self._serving(self._builds(family))
        known = (dependency.package for build in builds for dependency in build.declaring())
        if not own._may_add(package) or package in known:
            return []
        made = own._edits(package, dev, own._version_for(package, version, builds), builds)
        return [edit._replace(manifest=self) if edit.manifest is own else edit for edit in made]

    def snippet(
        self, package: str, dev: bool, version: str | None, family: Sequence[Manifest]
    ) -> str:
        own, builds = self._serving(self._builds(family))
        return own._snippet(package, dev, own._version_for(package, version, builds))

    def completion(
        self, slot: Slot, package: str, version: str | None, family: Sequence[Manifest]
    ) -> str | None:
        """A version that is managed elsewhere, or is not known, is left out."""
        chosen = self._version_for(package, version, self._builds(family))
        text = slot.template if chosen else _VERSION_PART.sub("", slot.template)
        if self.only_versions and text != slot.template:
            return None  # Gradle refuses a catalogue's short form without a version.
        group, _, artifact = package.partition(":")
        parts = {"package": package, "group": group, "artifact": artifact, "version": chosen or ""}
        return re.sub(r"\{(\w+)\}", lambda found: parts[found[1]], text)

    def installed_with(self, family: Sequence[Manifest]) -> list[Manifest]:
        return [*self._builds(family)]

    def declaring(self) -> list[Dependency]:
        return [] if self.only_versions else self.dependencies

    def _builds(self, family: Sequence[Manifest]) -> list["Build"]:
        """This file and those of its own tool: some projects keep a Maven and a Gradle build."""
        others = (m for m in family if isinstance(m, Build) and m.path != self.path)
        return [self, *(other for other in others if other.tool == self.tool)]

    @property
    def tool(self) -> str:
        return "maven" if self.manager == "maven" else "gradle"

    def _version_for(
        self, package: str, newest: str | None, builds: Sequence["Build"]
    ) -> str | None:
        """MANAGED, or the number that the package's family has, or the newest. None if unknown."""
        if any(package in build.managed for build in builds):
            return MANAGED
        for platform, version in (pair for build in builds for pair in build.platforms.items()):
            if matches(package, managed_by(platform)):
                return MANAGED if _is_in_release(package, version) else None
        family = family_of(package)
        for build in builds:
            for other, version in build.versions.items():
                if matches(other, family) and self._can_write(version, build):
                    return version if _is_in_release(package, version) else None
        is_usable = newest and _RELEASE.fullmatch(newest) and _is_in_release(package, newest)
        return newest if is_usable else None

    def _can_write(self, version: str, origin: "Build") -> bool:
        """Whether a version, as `origin` spells it, means the same here."""
        return bool(_RELEASE.fullmatch(version))

    def _resolve(self, family: Sequence["Build"]) -> None:
        pass

    def _serving(self, builds: Sequence["Build"]) -> tuple["Build", Sequence["Build"]]:
        """Return this file and the build's files, as they apply to the importer."""
        return self, builds

    def _snippet(self, package: str, dev: bool, version: str | None) -> str:
        return ""

    def _edits(
        self, package: str, dev: bool, version: str | None, builds: Sequence["Build"]
    ) -> list[Edit]:
        return []


@cache
def managed_by(platform: str) -> str:
    """Patterns for what a parent or a bill of materials surely manages. Empty if unknown."""
    platforms: dict[str, str] = DATA.toml("artifacts.toml")["platforms"]
    return next((names for known, names in platforms.items() if matches(platform, known)), "")


def family_of(package: str) -> str:
    """Return patterns for the artifacts that are released together with it, or ""."""
    families: list[str] = DATA.toml("artifacts.toml")["families"]
    return next((names for names in families if matches(package, names)), "")


def is_processor(package: str) -> bool:
    return matches(package, DATA.toml("artifacts.toml")["processors"])


def _is_in_release(package: str, version: str) -> bool:
    major = re.match(r"\d{1,4}", version)
    later = (
        names
        for since, names in DATA.toml("artifacts.toml")["since"].items()
        if major and int(major[0]) < int(since)
    )
    return not any(matches(package, names) for names in later)
