"""A C# project's platform, and NuGet's lock file. Its language version is that of .NET."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from types import MappingProxyType

from alongside.ecosystems.csharp.data import DATA
from alongside.ecosystems.csharp.manifests.msbuild import MsBuildFile, properties_of
from alongside.ecosystems.csharp.project.packages import features
from alongside.project.lock_file import LockFile, table_at, text_at
from alongside.project.platform import Platform

_PROPERTY = re.compile(r"\$\((\w+)\)")
_LONGEST_PROPERTY = 1_000
_LISTED_VERSION = re.compile(r"""["']\s+version=["'](?P<range>[^"']*)""")  # In packages.config.
# net8.0-windows, netcoreapp3.1 and netstandard2.0; then .NET Framework's net48 and v4.7.2.
_TARGET = re.compile(r"net(?:coreapp|standard)?(\d+\.\d+)(?:-([a-z]+))?|(?:net|v)([1-4])\.?(\d)")


def parse_nuget_lock(text: str) -> LockFile:
    lock = LockFile()
    for framework in table_at(json.loads(text), "dependencies").values():
        for name, entry in table_at(framework).items():
            local = text_at(entry, "type") == "Project"
            lock.add(name.lower(), text_at(entry, "resolved"), local=local)
    return lock


class CSharpPlatform(Platform):
    data = DATA
    lock_formats = MappingProxyType({"packages.lock.json": parse_nuget_lock})

    def _language_ranges(self) -> Iterator[str]:
        yield "|".join(found[1] or f"{found[3]}.{found[4]}" for found in self._targets)

    def _package_ranges(self, package: str) -> Iterator[str]:
        yield from (self._expanded(versions.get(package, "")) for versions in self._versions)
        yield from self._written_after(package, _LISTED_VERSION)

    def _runtime_signs(self) -> Iterator[str]:
        yield from features(self._files)
        for found in self._targets:
            yield f"target:{'framework' if found[3] else found[2]}"
        if any(file.generated for file in self._files) or any(
            self._fs.is_file(folder / "ProjectSettings" / "ProjectVersion.txt")
            for folder in self._state.ancestors
        ):
            yield "target:unity"

    def _expanded(self, text: str) -> str:
        for _ in range(3):
            text = _PROPERTY.sub(
                lambda name: self._properties.get(name[1].lower(), "")[:_LONGEST_PROPERTY],
                text[:_LONGEST_PROPERTY],
            )
        return text

    @cached_property
    def _targets(self) -> list[re.Match[str]]:
        """Those of the nearest file that has any, under whatever condition."""
        for file in self._files:
            names = "TargetFramework", "TargetFrameworks", "TargetFrameworkVersion"
            written = ";".join(item.value.text for name in names for item in file.items(name))
            if found := [*_TARGET.finditer(self._expanded(written).lower())]:
                return found
        return []

    @cached_property
    def _files(self) -> list[MsBuildFile]:
        return [found for found in self._state.manifests if isinstance(found, MsBuildFile)]

    @cached_property
    def _properties(self) -> dict[str, str]:
        return properties_of(self._files)

    @cached_property
    def _versions(self) -> list[dict[str, str]]:
        return [file.versions() for file in self._files]
