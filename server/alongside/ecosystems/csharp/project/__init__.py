"""A C# project: the files that MSBuild would give it, and the projects that it refers to."""

import re
from functools import cached_property
from pathlib import Path

from alongside.ecosystems.csharp.manifests.msbuild import (
    CENTRAL,
    CsProject,
    MsBuildFile,
    properties_of,
)
from alongside.ecosystems.csharp.project import packages, sources
from alongside.ecosystems.csharp.project.platform import CSharpPlatform
from alongside.project.globs import Glob
from alongside.project.platform import Installed
from alongside.project.protobuf import is_generated
from alongside.project.repository import NamespacePattern
from alongside.project.state import ProjectState

_SHARED_FILES = ("Directory.Build.props", "Directory.Build.targets", CENTRAL)
_MOST_REFERENCES = 200
_NAMESPACE = NamespacePattern(
    (".cs", ".fs", ".vb"), re.compile(r"[\r\n][ \t]*+[Nn]amespace\s++([\w.]++)")
)


class CSharpProject(ProjectState):
    platform_class = CSharpPlatform

    def is_first_party(self, module: str, importer: Path | None) -> bool:
        parts = module.split(".")
        prefixes = [".".join(parts[: count + 1]) for count in range(len(parts))]
        if self.language.is_standard(module) or not parts[0]:
            return not parts[0]
        # The longest name decides: a project called `Azure` may use the package `Azure.Identity`.
        for prefix in reversed(prefixes):
            if prefix in self._root_namespaces or prefix.lower() in self.declared:
                return prefix in self._root_namespaces
        # A project may add extension methods to the namespace of a library that it has.
        is_available = any(
            package.partition(".")[0] == parts[0].lower() for package in self._reachable
        )
        if f"{module}.".startswith(sources.PLATFORM) or (
            is_available and self.language.listed_names(module)
        ):
            return False
        is_declared = bool(self.declaring(_NAMESPACE, module, parts[-1], importer))
        return is_declared or is_generated(self.repository, module)

    def _declared_packages(self) -> frozenset[str]:
        return super()._declared_packages().union(*(file.global_packages for file in self._files))

    def installed(self, package: str) -> Installed | None:
        version = self._restored.get(package.lower())
        return Installed(version, "") if version else None

    def installed_provider(self, module: str) -> str | None:
        return None  # Only its assemblies say which namespaces a package has.

    def has_transitively(self, package: str) -> bool:
        package = package.lower()
        if package in self._restored or packages.is_in_framework(package, self._reachable):
            return True
        return not self._restored and packages.may_come_with(package, self._reachable)

    def excludes(self, path: Path) -> bool:
        return any(glob.matches(path.as_posix()) for glob in self._removed)

    def defines(self, namespace: str, name: str, importer: Path | None) -> bool:
        """The index knows the project's own types, and this is about those that it refers to."""
        return name in self._referenced_types

    @cached_property
    def open_namespaces(self) -> frozenset[str]:
        features = packages.features(self._files)
        is_on = properties_of(self._files).get("implicitusings", "").lower() in packages.ON
        found = packages.implicit_usings(self.declared | features) if is_on else set()
        for file in reversed(self._files):
            for item in file.items("Using"):
                if not item.attribute("Alias"):
                    found.update(item.attribute("Include").split(";"))
                found.difference_update(item.attribute("Remove").split(";"))
        return frozenset(filter(None, found))

    def _gather_manifests(self) -> None:
        """The nearest project, and the nearest of each file that MSBuild looks upwards for."""
        wanted = {name.lower() for name in _SHARED_FILES}
        for folder in self.ancestors:
            found = self._manifests_in(folder)
            if not any(isinstance(manifest, CsProject) for manifest in self.manifests):
                for manifest in found:
                    if isinstance(manifest, CsProject) or not isinstance(manifest, MsBuildFile):
                        self._add(manifest)
            for manifest in found:
                if (
                    isinstance(manifest, MsBuildFile)
                    and (name := manifest.path.name.lower()) in wanted
                ):
                    self._add(manifest)
                    imports = (item.attribute("Project") for item in manifest.items("Import"))
                    if not any(name in path.lower() or "$(" in path for path in imports):
                        wanted.remove(name)

    @cached_property
    def _files(self) -> list[MsBuildFile]:
        return [manifest for manifest in self.manifests if isinstance(manifest, MsBuildFile)]

    @cached_property
    def _removed(self) -> list[Glob]:
        paths = (p for file in self._files for p in file.paths(file.items("Compile"), "Remove"))
        # MSBuild has no character classes, and reads `**.cs` as `**/*.cs`.
        return [Glob(p.as_posix().replace("[", "[[]").replace("**.", "**/*.")) for p in paths]

    @cached_property
    def _references(self) -> list[MsBuildFile]:
        """The projects that this one refers to, directly or through another."""
        found = {file.path: file for file in self._files}
        waiting = list(self._files)
        while waiting and len(found) < _MOST_REFERENCES:
            file = waiting.pop()
            for path in file.paths(file.items("ProjectReference"), "Include", self._files):
                is_inside = not self.isolated or path.is_relative_to(self.isolated.top)
                is_new = path not in found and path.suffix.lower() == ".csproj"
                if is_inside and is_new and isinstance(project := self._read(path), CsProject):
                    found[path] = project
                    waiting.append(project)
        return list(found.values())[len(self._files) :]

    @cached_property
    def _reachable(self) -> frozenset[str]:
        """What the project and those that it refers to declare, in any way."""
        files = [file for file in (*self._files, *self._references) if not file.only_versions]
        return self.declared.union(self.passed_on, packages.features(files))

    @cached_property
    def passed_on(self) -> frozenset[str]:
        return frozenset(each.package for file in self._references for each in file.dependencies)

    @cached_property
    def _restored(self) -> dict[str, str]:
        if self.isolated or not self.root:
            return {}
        return packages.restored(self.fs.text(self.root / "obj" / "project.nuget.cache"))

    @cached_property
    def _root_namespaces(self) -> set[str]:
        projects = [f for f in (*self._files, *self._references) if isinstance(f, CsProject)]
        found = {
            name.replace("-", "_").replace(" ", "_")
            for project in projects
            for name in (project.path.stem, project.properties.get("rootnamespace", ""))
        }
        folders = {project.path.parent for project in self._references} | {*self.ancestors[:1]}
        return found.union(*(sources.root_namespaces(self.fs, folder) for folder in folders))

    @cached_property
    def _referenced_types(self) -> set[str]:
        return sources.types_in(self.fs, [project.path.parent for project in self._references])
