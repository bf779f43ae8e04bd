"""pixi.toml and hatch.toml, which hold what those tools also read from pyproject.toml."""

from collections.abc import Iterator

from alongside.ecosystems.python.ecosystem import PYTHON
from alongside.ecosystems.python.manifests.pyproject_lists import (
    PIXI_LIST,
    Keys,
    hatch_development_list,
    pixi_development_list,
)
from alongside.ecosystems.python.manifests.requirement import from_conda, names_development
from alongside.ecosystems.python.manifests.toml_manifest import TomlManifest
from alongside.manifest.outline import Node, outline_toml
from alongside.text import Insertion


class PixiTables(TomlManifest):
    def _read_pixi(self, top: Node | None) -> None:
        for table, dev in _pixi_tables(top):
            self._declare_table(table.find(PIXI_LIST), dev, "pixi")
            for name in "dependencies", "host-dependencies", "run-dependencies":
                if conda := table.find(name):
                    first = len(self._entries)
                    self._declare_keys(conda, dev, lambda constraint: False)
                    self._entries[first:] = [
                        entry._replace(package=from_conda(entry.package))
                        for entry in self._entries[first:]
                    ]
        self._entries = [entry for entry in self._entries if entry.package != "python"]

    def _add_for_pixi(
        self, keys: Keys, package: str, version: str | None
    ) -> list[Insertion] | None:
        return self._add_to_table(keys, package, f">={version}" if version else "*")


class PixiToml(PixiTables):
    manager = "pixi"

    def _read(self) -> None:
        self._root = outline_toml(self._view)
        self._read_pixi(self._root)

    def _add(self, package: str, dev: bool, version: str | None) -> list[Insertion] | None:
        keys = pixi_development_list(self._root, ()) if dev else (PIXI_LIST,)
        return self._add_for_pixi(keys, package, version)


class HatchToml(TomlManifest):
    """It takes what tests need, unless its environment gets that from pyproject.toml."""

    dev = True

    def _read(self) -> None:
        self._root = outline_toml(self._view)
        for requirements in hatch_lists(self._root):
            self._declare_list(requirements, dev=True)
        keys = hatch_development_list(self._root, ())
        self._for_tests = keys if keys and keys[0] == "envs" else None
        self.lists_dependencies = self._for_tests is not None

    @property
    def priority(self) -> int | None:
        managers = PYTHON.package_managers
        return 0 if managers.detect([], [self.path.parent]) == managers.default else None

    def _add(self, package: str, dev: bool, version: str | None) -> list[Insertion] | None:
        return self._add_to_list(self._for_tests, package, version) if self._for_tests else None


def hatch_lists(top: Node | None) -> Iterator[Node | None]:
    for environment in top.fields_at("envs").values() if top else ():
        yield environment.find("dependencies")
        yield environment.find("extra-dependencies")


def _pixi_tables(top: Node | None) -> Iterator[tuple[Node, bool]]:
    """Yield the tables of each feature and platform, and whether they are for development."""
    if top is None:
        return
    features = ((each, names_development(name)) for name, each in top.fields_at("feature").items())
    for table, dev in (top, False), (top.find("package"), False), *features:
        if table is not None:
            yield table, dev
            yield from ((target, dev) for target in table.fields_at("target").values())
