"""pyproject.toml: the standard tables, and those of Poetry, uv, PDM, Hatch, Flit and Pixi."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from os.path import relpath
from pathlib import Path

from alongside.ecosystems.python.ecosystem import PYTHON as ECOSYSTEM
from alongside.ecosystems.python.manifests.pyproject_lists import (
    EXTRAS,
    FLIT,
    GROUPS,
    HATCH,
    PDM_GROUPS,
    PIXI,
    POETRY,
    STANDARD,
    UV_DEVELOPMENT,
    Keys,
    development_list,
    runtime_list,
)
from alongside.ecosystems.python.manifests.requirement import (
    PYTHON,
    names_development,
)
from alongside.ecosystems.python.manifests.toml_manifest import (
    PUBLIC_INDEX,
    UV_SOURCES,
)
from alongside.ecosystems.python.manifests.tool_files import PixiTables, hatch_lists
from alongside.manifest.bindings import SourceBinding
from alongside.manifest.manifest import Manifest, ManifestError
from alongside.manifest.outline import Node, outline_toml
from alongside.manifest.placement import insert_entry
from alongside.reading import is_file
from alongside.text import Insertion

_MANAGERS = "uv", "poetry", "pdm", "pixi"
_PDM_SOURCES = ("tool", "pdm", "source")
_INDIRECT_LISTS = (
    ("uv", "override-dependencies"),
    ("uv", "constraint-dependencies"),
    ("uv", "build-constraint-dependencies"),
    ("pdm", "plugins"),
    ("hatch", "env", "requires"),
    ("hatch", "build", "dependencies"),
)
_INDIRECT_TABLES = (("pdm", "resolution", "overrides"), ("poetry", "requires-plugins"))


class Pyproject(PixiTables):
    def _read(self) -> None:
        root = self._root = outline_toml(self._view)
        name = root.text_at("project", "name") or root.text_at(*POETRY, "name")
        self.name = PYTHON.normalise_package(name) or None
        self.members = root.strings_at("tool", "uv", "workspace", "members")
        self.manager = next((name for name in _MANAGERS if root.find("tool", name)), None)
        for requirements, dev in self._lists():
            self._declare_list(requirements, dev)
        self._declare_table(root.find(*POETRY, "dependencies"), False, "poetry")
        self._declare_table(root.find(*POETRY, "dev-dependencies"), True, "poetry")
        for label, group in root.fields_at(*POETRY, "group").items():
            self._declare_table(group.find("dependencies"), label != "main", "poetry")
        self._read_pixi(root.find(*PIXI))
        self.lists_dependencies = bool(self._places or root.find("project") or self.name)
        self._declare_list(root.find("build-system", "requires"), dev=True)
        self._read_sources()
        self._read_pdm_sources()
        self._read_indirect()
        self._read_dynamic()

    def installed_with(self, family: Sequence[Manifest]) -> list[Manifest]:
        """A member of a uv workspace inherits the sources of its root."""
        roots = (m for m in family if isinstance(m, Pyproject) and m._has_member(self))
        return [*super().installed_with(family), *roots]

    def _has_member(self, other: Manifest) -> bool:
        folder = Path(relpath(other.path.parent, self.path.parent)).as_posix()
        excluded = self._root.strings_at("tool", "uv", "workspace", "exclude")
        is_member, is_excluded = (
            any(fnmatchcase(folder, Path(glob).as_posix()) for glob in globs)
            for globs in (self.members, excluded)
        )
        return other.path != self.path and is_member and not is_excluded

    def _read_pdm_sources(self) -> None:
        for source in self._root.entries_at(*_PDM_SOURCES):
            name = source.text_at("name")
            binding = SourceBinding(name, name.lower() != PUBLIC_INDEX, "pdm")
            for pattern in map(PYTHON.normalise_package, source.strings_at("include_packages")):
                if pattern != "*" and not (binding.exclusive and pattern in self.bindings):
                    self.bindings[pattern] = binding
            # What the default index may not supply is left to the others.
            for pattern in () if binding.exclusive else source.strings_at("exclude_packages"):
                self.bindings.setdefault(
                    PYTHON.normalise_package(pattern), SourceBinding("*", tool="pdm")
                )

    def _read_indirect(self) -> None:
        """Overrides, constraints, and what the tools install for their own use."""
        root = self._root
        lists = [root.find("tool", *keys) for keys in _INDIRECT_LISTS]
        lists += root.fields_at("tool", "uv", "extra-build-dependencies").values()
        for node in (node for found in lists if found for node in found.entries):
            if node.token:
                self._note_requirement(*node.token.content)
        for keys in _INDIRECT_TABLES:
            for node in root.fields_at("tool", *keys).values():
                if node.key and "/" not in node.text and not self._binding_by(node, ""):
                    self._note_indirect(*node.key.content)

    def _lists(self) -> Iterator[tuple[Node | None, bool]]:
        root = self._root
        keys: Keys
        yield root.find(*STANDARD), False
        yield root.find(*FLIT, "requires"), False
        yield root.find(*UV_DEVELOPMENT), True
        for keys in (EXTRAS, (*FLIT, "requires-extra")):
            for label, extra in root.fields_at(*keys).items():
                yield extra, names_development(label)
        for keys in (GROUPS, PDM_GROUPS):
            for group in root.fields_at(*keys).values():
                yield group, True
        yield from ((found, True) for found in hatch_lists(root.find(*HATCH)))

    def _read_dynamic(self) -> None:
        root = self._root
        setuptools = ("tool", "setuptools", "dynamic")
        hatch = ("tool", "hatch", "metadata", "hooks", "requirements_txt")
        names = root.strings_at(*setuptools, "dependencies", "file")
        names += root.strings_at(*hatch, "files") + root.strings_at(*hatch, "filename")
        if self._is_dynamic() and not names and not root.find(*POETRY):
            usual = ("setup.py", "setup.cfg", "requirements.txt")
            self.complete = any(is_file(self.path.with_name(name)) for name in usual)
        for extra in root.fields_at(*setuptools, "optional-dependencies").values():
            names += extra.strings_at("file")
        for label in root.fields_at(*hatch, "optional-dependencies"):
            names += root.strings_at(*hatch, "optional-dependencies", label)
        for name in names:
            self._include(name)

    def _is_dynamic(self) -> bool:
        return "dependencies" in self._root.strings_at("project", "dynamic")

    def _validate(self) -> None:
        super()._validate()
        found = self._root.find(*STANDARD)
        if found and found.kind != "list":
            raise ManifestError("project.dependencies must be a list of strings", found.entry_start)

    def _add(self, package: str, dev: bool, version: str | None) -> list[Insertion] | None:
        keys = self._list_for(dev)
        if keys is None:
            return None
        if keys[:2] == POETRY:
            return self._add_to_table(keys, package, f"^{version}" if version else "*")
        if keys[:2] == PIXI:
            return self._add_for_pixi(keys, package, version)
        return self._add_to_list(keys, package, version)

    def _add_bound(
        self, package: str, dev: bool, version: str | None, binding: SourceBinding
    ) -> list[Insertion] | None:
        keys = self._list_for(dev)
        tool, source = binding.tool, binding.source
        # One tool's lists are not subject to another's sources.
        if keys is None or (keys[0] == "tool" and keys[1] != tool):
            return None
        if keys[:2] == POETRY:
            fields = {"version": f"^{version}" if version else "*", "source": source}
            return self._add_to_table(keys, package, fields)
        declaring = self._add_to_list(keys, package, version)
        if tool == "uv":
            return self._add_source(declaring, UV_SOURCES, package, index=source)
        if tool == "poetry":
            group = ("group", keys[1]) if keys[:1] == GROUPS else ()
            table = (*POETRY, *group, "dependencies")
            return self._add_source(declaring, table, package, source=source)
        including = self._include_in_pdm_source(package, source) if tool == "pdm" else None
        return declaring and including and [*declaring, *including]

    def _include_in_pdm_source(self, package: str, name: str) -> list[Insertion] | None:
        for source in self._root.entries_at(*_PDM_SOURCES):
            listed = source.find("include_packages")
            if source.text_at("name") == name and listed and listed.entries:
                quote, index = self._quote(listed), len(listed.entries)
                insertions = insert_entry(self._view, listed, index, f"{quote}{package}{quote}")
                return self._checked(insertions, (*listed.address, index), package)
        return None

    def _list_for(self, dev: bool) -> Keys | None:
        if not dev:
            return runtime_list(self._root, self._installer())
        return development_list(self._root, self._installer()) if self.lists_dependencies else None

    def _installer(self) -> str | None:
        """Return the manager in use, which may not be the one whose tables are left in the file."""
        root, managers = self._root, ECOSYSTEM.package_managers
        if root.find(*POETRY) and not root.find("project"):
            return "poetry"
        locked = managers.detect([], [self.path.parent])
        backend = root.text_at("build-system", "build-backend") or "poetry"
        if self.manager == "poetry" and locked == managers.default and "poetry" not in backend:
            return None
        found = managers.detect([self], [self.path.parent])
        return None if found == managers.default else found.name
