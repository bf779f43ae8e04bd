"""Maven's pom.xml."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from alongside.deadline import check_time
from alongside.ecosystems.java.manifests.build import MANAGED, Build, is_processor, managed_by
from alongside.manifest.formatting import place_among
from alongside.manifest.manifest import NO_VERSION, Dependency, Edit, ManifestError, Slot
from alongside.manifest.xml_manifest import XmlManifest
from alongside.manifest.xml_outline import Element
from alongside.text import indentation, line_break, line_start

_PROPERTY = re.compile(r"\$\{([\w.-]+)\}")
_DEEPEST_PROPERTY = 5
_LONGEST_NAME = 300
_TYPED = re.compile(r"\s*+([\w.:-]*)")
_WORD = re.compile(r"[\w.:-]*")
_INDIRECT = ("dependencyManagement",), ("build", "plugins", "plugin")
# Maven's conventions put these after the dependencies.
_LATER = {"repositories", "pluginRepositories", "build", "reporting", "profiles"}


class Pom(Build, XmlManifest):
    manager = "maven"
    knows_html_entities = True

    def _read(self) -> None:
        root = self.root
        listed = root.find_all("properties")
        self.properties = {p.name: p.value.text for each in listed for p in each.children}
        for name in "groupId", "artifactId", "version":
            inherited = root.text_at("parent", name)
            self.properties[f"project.parent.{name}"] = inherited
            self.properties[f"project.{name}"] = root.text_at(name) or inherited
        self.properties["project.artifactId"] = root.text_at("artifactId")
        modules = self._anywhere("modules", "module") + self._anywhere("subprojects", "subproject")
        self.members = [module.value.text for module in modules]
        self._read_with(self.properties)

    def _resolve(self, family: Sequence[Build]) -> None:
        poms = [build for build in family if isinstance(build, Pom)]
        self._read_with({k: v for pom in (*poms[::-1], self) for k, v in pom.properties.items()})
        self.dependencies = [entry for entry in self._entries if entry.package]
        has_parent = not self.parent or bool(managed_by(self.parent))
        has_parent |= any(pom.name == self.parent for pom in poms)
        self.complete = has_parent and all("$" not in d.package for d in self.dependencies)

    def _read_with(self, properties: dict[str, str]) -> None:
        def name_of(element: Element | None) -> str:
            parts = [element.text_at(part) if element else "" for part in ("groupId", "artifactId")]
            return _expanded(":".join(parts), properties) if all(parts) else ""

        self.name = _expanded("${project.groupId}:${project.artifactId}", properties)
        self.parent = name_of(self.root.find("parent"))
        self._entries, self.versions, self.managed = [], {}, set()
        self._managed_scopes: dict[str, str] = {}
        self.platforms = {self.parent: self.root.text_at("parent", "version")}
        for element in self.root.find_all("dependencyManagement", "dependencies", "dependency"):
            name, version = name_of(element), element.text_at("version")
            if element.text_at("scope") == "import":
                self.platforms[name] = _expanded(version, properties)
            elif version and not element.find("classifier") and not element.find("type"):
                self.managed.add(name)
                self._managed_scopes[name] = element.text_at("scope")
                self.versions[name] = version
        own_group = f"{properties['project.groupId']}:"
        own_versions = "", _expanded("${project.version}", properties)
        for element in self._anywhere("dependencies", "dependency"):
            if (artifact := element.find("artifactId")) and (name := name_of(element)):
                scope, (written, start, end) = element.text_at("scope"), artifact.value
                is_public = scope != "system" and "$" not in name + written
                version = element.text_at("version")
                is_module = _expanded(version, properties) in own_versions
                is_public &= not (name.startswith(own_group) and is_module)
                self._entries.append(Dependency(name, start, end, scope == "test", is_public))
                self.versions.setdefault(name, version)
        self.indirect = [
            Dependency(name, artifact.value.start, artifact.value.end)
            for path in _INDIRECT
            for element in self._anywhere(*path, "dependencies", "dependency")
            if (artifact := element.find("artifactId")) and (name := name_of(element))
            if "$" not in name + artifact.value.text and not name.startswith(own_group)
        ]

    @cached_property
    def parent_path(self) -> Path | None:
        """Where Maven first looks for the parent. What lies there may be another project."""
        written = self.root.find("parent", "relativePath")
        relative = written.value.text if written else ".."
        if not self.parent or not relative:
            return None
        path = Path(os.path.normpath(self.path.parent / relative))
        return path if path.name.endswith(".xml") else path / "pom.xml"

    def _anywhere(self, *names: str) -> list[Element]:
        """Return the elements at that path, in the project itself and in its profiles."""
        return self.root.find_all(*names) + self.root.find_all("profiles", "profile", *names)

    def _validate(self) -> None:
        super()._validate()
        if self.root.name != "project":
            raise ManifestError("its root element must be <project>", self.root.start)

    def _can_write(self, version: str, origin: Build) -> bool:
        is_property = _PROPERTY.fullmatch(version) and not version.startswith("${project.")
        name = version[2:-1]
        for pom in (build for build in (self, origin) if isinstance(build, Pom)):
            in_profiles = pom.root.find_all("profiles", "profile", "properties", name)
            if is_property and in_profiles and name not in pom.properties:
                return False
        return bool(is_property) or super()._can_write(version, origin)

    def _edits(
        self, package: str, dev: bool, version: str | None, builds: Sequence[Build]
    ) -> list[Edit]:
        if version is None:
            return []
        markup = _entry(package, dev, version, builds)
        if listed := self.root.find("dependencies"):
            made = self._insert_child(listed, _place_in(listed, package, dev), markup)
        else:
            names = [child.name for child in self.root.children]
            index = next((n for n, name in enumerate(names) if name in _LATER), len(names))
            inner = markup.replace("\n", "\n\t")
            made = self._insert_child(
                self.root, index, f"\n<dependencies>\n\t{inner}\n</dependencies>"
            )
        insertions = self._checked(made, package)
        return [Edit(self, insertions)] if insertions else []

    def _snippet(self, package: str, dev: bool, version: str | None) -> str:
        markup = _entry(package, dev, NO_VERSION if version is None else version, [self])
        return re.sub(r"[\n\t]", "", markup)

    def _listed(self) -> list[str]:
        """Return the packages as read without the parent POMs, as an edit's result is read."""
        return [dependency.package for dependency in Pom(self.path, self.text).dependencies]

    def cursor(self, offset: int) -> Slot | None:
        lists = self._anywhere("dependencies") + self._anywhere(
            "dependencyManagement", "dependencies"
        )
        listed = next((e for e in lists if e.content_start <= offset <= e.content_end), None)
        if (
            listed is None
            or listed.content_start == listed.end
            or _is_in_comment(self._view, offset)
        ):
            return None
        element = next((e for e in listed.children if e.start < offset < e.end), None)
        if element is None:
            return self._free_slot(offset, _markup("{group}", "{artifact}", "{version}", ""))
        if not element.children and element.content_start <= offset <= element.content_end:
            return self._free_slot(offset, "\n".join(_fields("{group}", "{artifact}", "{version}")))
        return self._field_slot(element, offset)

    def _free_slot(self, offset: int, markup: str) -> Slot | None:
        """A word, or nothing yet, on a line of its own."""
        typed = _TYPED.fullmatch(self._view, line_start(self._view, offset), offset)
        rest = _WORD.match(self._view, offset)
        if not typed or not rest:
            return None
        return Slot(typed[1], typed.start(1), rest.end(), template=self._laid_out(markup, offset))

    def _field_slot(self, element: Element, offset: int) -> Slot | None:
        group, artifact = element.find("groupId"), element.find("artifactId")
        inside = (e for e in (group, artifact) if e and e.content_start <= offset <= e.content_end)
        field = next(inside, None)
        if field is None or field.children or "$" in field.value.text:
            return None
        start, end = min(field.value.start, offset), max(field.value.end, offset)
        typed, dev = self._view[start:offset], element.text_at("scope") == "test"
        other = artifact if field is group else group
        if other and other.value.text and field is artifact:
            name = _expanded(other.value.text, self.properties)
            return Slot(f"{name}:{typed}", start, end, dev, "{artifact}")
        own = "{group}" if field is group else "{artifact}"
        if other or end != field.content_end or field.end == end:
            return Slot(typed, start, end, dev, own) if field is group else None
        # The element's other parts are not written yet, so the completion brings them.
        rest = [*_fields("{group}", "{artifact}", "" if element.find("version") else "{version}")]
        rest = [line for line in rest if own not in line]
        markup = "\n".join([f"{own}</{field.name}>", *rest])
        return Slot(typed, start, field.end, dev, self._laid_out(markup, offset))

    def _laid_out(self, markup: str, offset: int) -> str:
        newline = line_break(self.text) + indentation(self._view, offset)
        return markup.replace("\t", self._unit).replace("\n", newline)


def _entry(package: str, dev: bool, version: str, builds: Sequence[Build]) -> str:
    """An entry without a scope takes the managed one, which may hide it from the main code."""
    managed = (pom._managed_scopes.get(package) for pom in builds if isinstance(pom, Pom))
    is_hidden = next(filter(None, managed), "") in ("test", "runtime")
    scope = "test" if dev else "provided" if is_processor(package) else "compile" * is_hidden
    group, _, artifact = package.partition(":")
    return _markup(group, artifact, version, scope)


def _fields(group: str, artifact: str, version: str) -> Iterator[str]:
    yield f"<groupId>{group}</groupId>"
    yield f"<artifactId>{artifact}</artifactId>"
    if version != MANAGED:
        yield f"<version>{version}</version>"


def _markup(group: str, artifact: str, version: str, scope: str) -> str:
    lines = [*_fields(group, artifact, version), *[f"<scope>{scope}</scope>"] * bool(scope)]
    return "<dependency>" + "".join(f"\n\t{line}" for line in lines) + "\n</dependency>"


def _place_in(listed: Element, package: str, dev: bool) -> int:
    """Return the new entry's index, among the test dependencies or among the others."""
    children = listed.children
    peers = [n for n, child in enumerate(children) if (child.text_at("scope") == "test") == dev]
    if not peers:
        return len(children) if dev else 0
    names = [f"{children[n].text_at('groupId')}:{children[n].text_at('artifactId')}" for n in peers]
    count = place_among(names, package)
    return peers[count - 1] + 1 if count else peers[0]


def _expanded(text: str, properties: dict[str, str]) -> str:
    """Return the text with its properties filled in, to a fixed depth in case of a cycle."""
    check_time()
    for _ in range(_DEEPEST_PROPERTY):
        if "$" in text and len(text) < _LONGEST_NAME:
            text = _PROPERTY.sub(
                lambda found: properties.get(found[1], found[0])[:_LONGEST_NAME], text
            )
    return text


def _is_in_comment(view: str, offset: int) -> bool:
    return view.rfind("<!--", 0, offset) > view.rfind("-->", 0, offset)
