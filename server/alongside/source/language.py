"""What Alongside needs to know of a language, apart from any one file."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import IntEnum
from functools import cached_property
from pathlib import PurePath
from typing import Any, NamedTuple

from alongside.bundled_data import BundledData
from alongside.source.imports import Import
from alongside.source.source import Source, Unbound


def prefixes(name: str, separator: str) -> list[str]:
    """Return the name and its prefixes, longest first: `a.b` and `a`, for `a.b`."""
    parts = name.split(separator)
    return [separator.join(parts[:count]) for count in range(len(parts), 0, -1)]


class Match(IntEnum):
    """How surely a name that a table lists means the listed import."""

    COMMON = 0  # Many libraries and projects have something of this name.
    DISTINCTIVE = 1
    EXACT = 2  # No other import can serve.


class NameProvider(NamedTuple):
    """An import that a table lists for a name. A definition may have one of `other_names`."""

    statement: Import
    is_standard: bool
    match: Match
    other_names: tuple[str, ...] = ()


class Language(ABC):
    name: str
    data: BundledData
    suffixes: tuple[str, ...]
    deps_dev = ""
    """What deps.dev calls the language's registry, if it covers that."""
    editor_ids: Mapping[str, str]
    """Each name that editors give the language, with the suffix to parse an unsaved buffer by."""
    opens_namespaces = False
    """An import brings every name of a namespace, and does not say which of them are used."""
    imports_list_names = True
    """An import says which names it gives, so the corpus can teach where a name comes from."""
    keeps_package_case = False
    """The registry ignores letter case, but people write each package's name as its maker does."""
    verb = "Import"
    """What the title of a fix says that it does."""
    sample_import: str
    """A file that ends where the name of its first imported module is to be typed."""
    sample_use = "{}()"
    """A whole file that does nothing but use the name that is put in the braces."""

    @abstractmethod
    def library_names(self, module: str) -> list[str]:
        """The libraries that `module` could belong to, longest first. None for a local path."""

    @abstractmethod
    def is_standard(self, module: str) -> bool:
        """Whether `module` comes with the language, and so needs no package."""

    @abstractmethod
    def bound_name(self, imported: Import) -> str:
        """The name that the import puts in scope, or "" if it names none."""

    @abstractmethod
    def normalise_package(self, name: str) -> str:
        """The spelling under which the registry compares package names."""

    @abstractmethod
    def render(self, imported: Import) -> str:
        """The statement in the language's default style."""

    @abstractmethod
    def is_test_path(self, path: PurePath) -> bool:
        """Whether a file holds tests. Give the path from the project's root."""

    @abstractmethod
    def parse(self, text: str, suffix: str) -> Source:
        """The file, which is only analysed when a question is asked of it."""

    @abstractmethod
    def _standard_import(self, module: str, name: str) -> Import:
        """The import that a word of the language's `standard.txt` stands for."""

    def coarse_library(self, module: str) -> str:
        """The widest unit that is surely one maker's, which benchmarks count as one library."""
        return (self.library_names(module) or [module])[-1]

    def name_providers(self, use: Unbound) -> list[NameProvider]:
        """Return the imports that the language's tables list for a name, the most usual first."""
        return []

    def listed_names(self, module: str) -> frozenset[str]:
        """Return the names that the language's tables list for a module, if they have it."""
        return self._listed_names.get(module, frozenset())

    @cached_property
    def _listed_names(self) -> dict[str, frozenset[str]]:
        tables = filter(self.data.has, ("standard.txt", "libraries.txt"))
        return {name: words for table in tables for name, words in self.data.groups(table).items()}

    @cached_property
    def name_hints(self) -> dict[str, Any]:
        """Return the language's `name_hints.toml`, or nothing if it has none."""
        return self.data.toml("name_hints.toml") if self.data.has("name_hints.toml") else {}

    def suits(self, imported: Import, use: Unbound) -> bool:
        """Whether the import could serve the name as it is used, going by syntax alone."""
        return True

    def standard_modules(self) -> set[str]:
        """Return the standard library's well-known modules."""
        groups = self.data.groups("standard.txt")
        return {*groups, *groups.get("", ())} - {""}

    def standard_imports(self, name: str) -> list[Import]:
        """The standard library's imports that bind `name`, the most usual first."""
        groups = self.data.groups("standard.txt")
        return [self._standard_import(module, name) for module in groups if name in groups[module]]
