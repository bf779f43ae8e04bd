"""MSBuild's files: a .csproj, the .props and .targets that it imports, and the central versions.

Nothing is evaluated, so whatever stands under a condition counts as present.
"""

import os
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from alongside.ecosystems.csharp.data import DATA
from alongside.ecosystems.csharp.manifests.nuget import NuGetManifest, matches
from alongside.manifest.formatting import place_among
from alongside.manifest.manifest import Edit, Manifest
from alongside.manifest.xml_outline import Element
from alongside.text import Insertion

CENTRAL = "Directory.Packages.props"

_FIRST_UNIFIED = 5
_LONGEST_PATH = 1_000
_PROPERTY = re.compile(r"\$\((\w+)\)")
_RELEASE = re.compile(r"(\d{1,9})(?:\.\d+)+")
_FRAMEWORK = re.compile(r"net(?:coreapp)?(\d{1,3})\.", re.IGNORECASE)


class MsBuildFile(NuGetManifest):
    """A .props or .targets file. What it declares holds for many projects, so it gets no more."""

    lists_dependencies = False
    _item = "PackageReference"

    def _read(self) -> None:
        self._declare_items(self.items(self._item))
        imported = self.paths(self.items("Import"), "Project")
        self.includes = [path for path in imported if path.suffix.lower() in (".props", ".targets")]
        for item in self.items("GlobalPackageReference") + self.items("PackageDownload"):
            if (name := item.attributes.get("include")) and self.package_name.fullmatch(name.text):
                self._note_indirect(name.start, name.end)

    @cached_property
    def global_packages(self) -> set[str]:
        """Those that every project refers to already. NuGet warns of a second reference."""
        return {item.attribute("Include").lower() for item in self.items("GlobalPackageReference")}

    def items(self, name: str) -> list[Element]:
        return self._elements.get(name.lower(), [])

    @cached_property
    def properties(self) -> dict[str, str]:
        """By their names in lower case."""
        groups = self.items("PropertyGroup")
        return {each.name.lower(): each.value.text for group in groups for each in group.children}

    def paths(
        self, elements: Sequence[Element], attribute: str, family: Sequence["MsBuildFile"] = ()
    ) -> list[Path]:
        """The paths that the properties of this file and of its `family` spell out in full."""
        folder, properties = self.path.parent, dict[str, str]()
        for file in (*reversed(family), self) if elements else ():
            properties["msbuildthisfiledirectory"] = f"{file.path.parent}/"
            for name, value in file.properties.items():
                properties[name] = _expand(value[:_LONGEST_PATH], properties)[:_LONGEST_PATH]
        written = (_expand(e.attribute(attribute)[:_LONGEST_PATH], properties) for e in elements)
        plain = (path.replace("\\", "/") for path in written if path and "$(" not in path)
        return [Path(os.path.normpath(folder / path)) for path in plain]

    def versions(self) -> dict[str, str]:
        return {i.attribute("Include").lower(): self._version_of(i) for i in self._items}

    def fitting_version(
        self, package: str, newest: str | None, family: Sequence[Manifest]
    ) -> str | None:
        """The newest stable release, unless the framework or a sibling holds the package back."""
        files = _ms_build_files([self, *family])
        properties, rules = (
            properties_of(files),
            DATA.groups("versions.txt"),
        )
        package = package.lower()
        related = next(
            (p for h, p in rules.items() if h.startswith("family") and matches(package, p)), ()
        )
        siblings = [
            release
            for file in files
            for name, version in file.versions().items()
            if matches(name, related)
            and (release := _RELEASE.fullmatch(_expand(version, properties)))
        ]
        if siblings and matches(package, rules["released together"]):
            return siblings[0][0] if int(siblings[0][1]) >= _FIRST_UNIFIED else None
        if not (release := _RELEASE.fullmatch(newest or "")):
            return None
        limits = [int(sibling[1]) for sibling in siblings]
        if matches(package, rules["needs its own framework"]):
            targets = properties.get("targetframework", "") + properties.get("targetframeworks", "")
            limits += [*map(int, _FRAMEWORK.findall(_expand(targets, properties)))] or [0]
        return newest if all(int(release[1]) <= limit for limit in limits) else None

    @cached_property
    def _elements(self) -> dict[str, list[Element]]:
        """By their names in lower case. An older project lists each of its thousands of files."""
        by_name: dict[str, list[Element]] = {}
        for element in self.root.descendants():
            by_name.setdefault(element.name.lower(), []).append(element)
        return by_name

    def _writes_versions(self, item: Element) -> bool:
        if others := [other for other in self._items if other is not item]:
            return any(other.attribute("Version") or other.find("Version") for other in others)
        return self.only_versions or not self._files_above(CENTRAL)

    def _add(self, package: str, dev: bool, version: str | None) -> list[Insertion] | None:
        """Without a version, the entry leaves that to the central file."""
        if not self.root.is_named("Project"):
            return None
        group = max(self._plain_groups, key=lambda group: len(self._peers(group)), default=None)
        if group and (peers := self._peers(group)):
            names = [peer.attribute("Include") for peer in peers]
            place = place_among(names, package)
            index = group.children.index(peers[max(0, place - 1)]) + bool(place)
            insertions = self._insert_child(group, index, self._entry(package, version, peers[0]))
        else:
            entry = self._entry(package, version, None)
            index = max(
                (
                    place + 1
                    for place, child in enumerate(self.root.children)
                    if child.is_named("PropertyGroup") or child.is_named("ItemGroup")
                ),
                default=len(self.root.children),
            )
            markup = "\n" * bool(index) + f"<ItemGroup>\n\t{entry}\n</ItemGroup>"
            insertions = self._insert_child(self.root, index, markup)
        return self._checked(insertions, package)

    def always_lists(self, package: str) -> bool:
        """Return whether it has an entry for the package that stands under no condition."""
        peers = (peer for group in self._plain_groups for peer in self._peers(group))
        names = (peer.attribute("Include") for peer in peers if "condition" not in peer.attributes)
        return package.lower() in map(str.lower, names)

    @property
    def _plain_groups(self) -> list[Element]:
        return [g for g in self.root.find_all("ItemGroup") if "condition" not in g.attributes]

    def _peers(self, group: Element) -> list[Element]:
        return [child for child in group.find_all(self._item) if child.attribute("Include")]

    def _entry(self, package: str, version: str | None, peer: Element | None) -> str:
        """Return the element that declares the package, in the style of its `peer`."""
        quote = "'" if peer and self._view[peer.attributes["include"].start - 1] == "'" else '"'
        opening = f"<{self._item} Include={quote}{package}{quote}"
        if version and peer and peer.find("Version"):
            return f"{opening}>\n\t<Version>{version}</Version>\n</{self._item}>"
        is_tight = peer is not None and self._view.endswith(f"{quote}/>", 0, peer.end)
        attribute = f" Version={quote}{version}{quote}" if version else ""
        return opening + attribute + ("/>" if is_tight else " />")


class CentralPackages(MsBuildFile):
    only_versions = True
    _item = "PackageVersion"


class CsProject(MsBuildFile):
    lists_dependencies = True

    def _read(self) -> None:
        super()._read()
        self.name = (self.properties.get("packageid") or self.path.stem).lower()
        # Unity writes its projects anew at each change, and takes no packages from them.
        self.generated = "unityprojectgenerator" in self.properties or "UNITY_EDITOR" in self._view
        self.lists_dependencies = not self.generated
        if "Paket.Restore.targets" in self._view:
            self.manager, self.complete = "paket", False
        elif not self.sdks and not self._items:
            self.manager = "nuget"

    @cached_property
    def sdks(self) -> list[str]:
        """In lower case, and without their versions."""
        named = [e.attribute("Sdk") for e in (self.root, *self.items("Import"))]
        named += [element.attribute("Name") for element in self.items("Sdk")]
        return [sdk.partition("/")[0].strip() for sdk in ";".join(named).lower().split(";") if sdk]

    def edits(
        self, package: str, dev: bool, version: str | None, family: Sequence[Manifest]
    ) -> list[Edit]:
        if any(manifest.manager or manifest.error for manifest in (self, *family)):
            return []
        files = _ms_build_files([self, *family])
        if any(package.lower() in file.global_packages for file in files):
            return []
        tables = [file for file in files if file.only_versions]
        setting = properties_of(files).get("managepackageversionscentrally", "").lower()
        leaves_versions_out = bool(self._items) and not any(map(self._version_of, self._items))
        if setting != "true" and not leaves_versions_out:
            # Whether a central file that does not say is in force depends on NuGet's version.
            is_unclear = setting != "false" and (setting or tables) and not self._items
            return (
                super().edits(package, dev, version, family) if version and not is_unclear else []
            )
        reference = super().edits(package, dev, None, family)
        if not reference or not tables or setting == "false":
            return []
        if any(package.lower() in table.versions() for table in tables):
            return reference if any(table.always_lists(package) for table in tables) else []
        entry = tables[0].edits(package, dev, version, family) if version else []
        return reference + entry if entry else []


def properties_of(files: Sequence[MsBuildFile]) -> dict[str, str]:
    """The nearest file has the last word."""
    return {name: value for file in reversed(files) for name, value in file.properties.items()}


def _ms_build_files(manifests: Sequence[Manifest]) -> list[MsBuildFile]:
    return [manifest for manifest in manifests if isinstance(manifest, MsBuildFile)]


def _expand(value: str, properties: dict[str, str]) -> str:
    return _PROPERTY.sub(lambda name: properties.get(name[1].lower(), name[0]), value)
