"""Pipenv's Pipfile."""

from alongside.manifests.outline import outline_toml
from alongside.manifests.toml_manifest import TomlManifest
from alongside.text import Insertion

# Every other table is a category of packages.
_SETTINGS = {"source", "requires", "scripts", "pipenv", "pipfile"}


class Pipfile(TomlManifest):
    manager = "pipenv"

    def _read(self) -> None:
        root = self._root = outline_toml(self._view)
        for category, table in root.fields.items():
            if category not in _SETTINGS:
                self._declare_table(table, dev=category != "packages")
        sources = found.entries if (found := root.find("source")) else []
        self.other_index = any(
            source.text_at("name").lower() not in ("pypi", "") for source in sources
        )

    def _add(self, package: str, dev: bool, version: str | None) -> list[Insertion] | None:
        category = "dev-packages" if dev else "packages"
        constraints = [node.text for node in self._root.fields_at(category).values()]
        pinned = 2 * sum(text.startswith("==") for text in constraints) > len(constraints)
        return self._add_to_table(
            (category,), package, f"=={version}" if version and pinned else "*"
        )
