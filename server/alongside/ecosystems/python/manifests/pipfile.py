"""Pipenv's Pipfile."""

from functools import cached_property

from alongside.ecosystems.python.manifests.toml_manifest import PUBLIC_INDEX, TomlManifest
from alongside.manifest.bindings import SourceBinding
from alongside.manifest.outline import outline_toml
from alongside.text import Insertion

# Every other table is a category of packages.
_SETTINGS = {"source", "requires", "scripts", "pipenv", "pipfile"}


class Pipfile(TomlManifest):
    manager = "pipenv"

    def _read(self) -> None:
        root = self._root = outline_toml(self._view)
        for category, table in root.fields.items():
            if category not in _SETTINGS:
                self._declare_table(table, category != "packages", "pipenv")
        self._read_sources()

    @cached_property
    def _default_indexes(self) -> set[str]:
        """Pipenv asks its first source for whatever names none."""
        names = [source.text_at("name").lower() for source in self._root.entries_at("source")]
        return {PUBLIC_INDEX} if PUBLIC_INDEX in names else {PUBLIC_INDEX, *names[:1]}

    def _add(self, package: str, dev: bool, version: str | None) -> list[Insertion] | None:
        return self._add_to_table((_category(dev),), package, self._constraint(dev, version))

    def _add_bound(
        self, package: str, dev: bool, version: str | None, binding: SourceBinding
    ) -> list[Insertion] | None:
        fields = {"version": self._constraint(dev, version), "index": binding.source}
        return self._add_to_table((_category(dev),), package, fields)

    def _constraint(self, dev: bool, version: str | None) -> str:
        constraints = [node.text for node in self._root.fields_at(_category(dev)).values()]
        pinned = 2 * sum(text.startswith("==") for text in constraints) > len(constraints)
        return f"=={version}" if version and pinned else "*"


def _category(dev: bool) -> str:
    return "dev-packages" if dev else "packages"
