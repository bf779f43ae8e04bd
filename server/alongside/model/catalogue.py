"""The libraries that a model knows: their packages, their status and how they are imported."""

import re
from collections.abc import Iterator, Sequence
from enum import IntFlag, StrEnum
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.ecosystems import language_named
from alongside.model.packages import Packages, ReadSection, TextTable
from alongside.model.spelling import most_alike
from alongside.model.texts import Lines
from alongside.source.imports import Import

# In a pack, SAME stands for the name that a row is filed under, and NO_DEFAULT comes first
# among providers of which none is sure to be the one meant.
SAME = "="
NO_DEFAULT = "?"
WRITABLE_IMPORT = re.compile(r"[\w@.:/\\+-]+ (\*|[\w$]*) [\w$]*")
"""An import's parts, joined by spaces, with nothing that could end a string or a statement."""


class Status(StrEnum):
    """Only an active library is advised. Packs store a status as its place in this list."""

    ACTIVE = "active"
    STANDARD = "standard"
    RETIRED = "retired"
    DORMANT = "dormant"
    MALICIOUS = "malicious"
    LOCAL = "local"
    NAMESPACE = "namespace"
    UNCONFIRMED = "unconfirmed"

    @property
    def is_library(self) -> bool:
        """A name such as `utils` or `google` stands for no one thing."""
        return self not in (Status.LOCAL, Status.NAMESPACE)


class Trait(IntFlag):
    MODULE = 1  # The entry's name is what an import statement says, not only a package's name.
    IMPORTABLE = 2
    DEVELOPMENT = 4
    PRIVATE = 8  # It is a team's own, and the public corpus lacks it.
    TRANSITIVE = 16  # Many lock files have it, and hardly any manifest.


class Library(NamedTuple):
    """`providers` are all the packages that satisfy an import, normalised, `package` first.

    `repositories` counts the recent ones that use the package, through any of its modules.
    """

    name: str
    package: str | None
    providers: tuple[str, ...]
    status: Status
    successor: str | None
    repositories: int
    importable: bool
    development: bool
    private: bool


class ImportCount(NamedTuple):
    """An import, the id of its library, and how many write it so."""

    statement: Import
    library: int
    repositories: int
    projects: int


_STATUSES = list(Status)
_REMEMBERED_PACKAGES = 8192
_REMEMBERED_LIBRARIES = 1024
_REMEMBERED_NAMES = 256
_NEAREST_COUNT, _NEAREST_BY_PART = 5, 3
_NAME_PART = re.compile(r"[\w+-]+")


class Catalogue:
    """A library's id is its index in `names`, most used first.

    `read` gives a section's parsed JSON; each is read once, when first needed.
    """

    def __init__(self, language: str, read: ReadSection) -> None:
        known = language_named(language)
        if known is None:
            raise ValueError(f"unknown language {language!r}")
        self.language = known
        self._read = read
        section = read("libraries")
        self.names: list[str] = section["names"].split()
        self.repositories: NDArray[np.int32] = np.array(section["repositories"], dtype=np.int32)
        self._providers = Lines(" " + section["providers"].replace("\n", " \n ") + " ")
        self._successors: dict[str, str] = section["successors"]
        self._statuses = _digits(section["statuses"])
        self._traits = _digits(section["traits"])
        self._ids = dict(zip(self.names, range(len(self.names)), strict=True))
        self._provided_by = lru_cache(_REMEMBERED_PACKAGES)(self._search_providers)
        self.library = lru_cache(_REMEMBERED_LIBRARIES)(self._library)
        self.statements = lru_cache(_REMEMBERED_NAMES)(self._statements_for)
        self.advisable = self._having(Status.ACTIVE)
        self.standard = self._having(Status.STANDARD)
        self.packaged = self.advisable | self._having(Status.RETIRED) | self._having(Status.DORMANT)
        """The third-party libraries that are not malicious, whether maintained or not."""
        self.importable: NDArray[np.bool_] = self._traits & Trait.IMPORTABLE.value > 0
        self.development: NDArray[np.bool_] = self._traits & Trait.DEVELOPMENT.value > 0
        self.private: NDArray[np.bool_] = self._traits & Trait.PRIVATE.value > 0
        self.transitive: NDArray[np.bool_] = self._traits & Trait.TRANSITIVE.value > 0

    def __len__(self) -> int:
        return len(self.names)

    def id_of(self, name: str) -> int | None:
        return self._ids.get(name)

    def find(self, module: str, name: str = "") -> int | None:
        """The library that an import means. `name` settles `from google.cloud import storage`."""
        is_standard = self.language.is_standard(module)
        for candidate in (module, *self.language.library_names(module)):
            found = self._ids.get(candidate)
            if found is None or not int(self._traits[found]) & Trait.MODULE.value:
                continue
            status = _STATUSES[self._statuses[found]]
            if name and status is Status.NAMESPACE:
                return self.find(f"{module}.{name}")
            # `node:sqlite` must never be taken for the package `sqlite`.
            return None if is_standard and status is Status.ACTIVE else found
        return None

    def for_package(self, package: str) -> list[int]:
        """The libraries that a package provides, the main one first."""
        return [*self._provided_by(self.language.normalise_package(package))]

    def main_of(self, library_id: int) -> int:
        """Return the library that stands for this one's package: `pytest` for `_pytest`."""
        return int(self.mains[library_id])

    @cached_property
    def mains(self) -> NDArray[np.intp]:
        """Each library's `main_of`, which is the first library with the same package."""
        mains = np.arange(len(self))
        first: dict[str, int] = {}
        lines = self._providers.text.split("\n")
        for library_id in np.flatnonzero(self.packaged).tolist():
            package = lines[library_id].split(" ", 2)[1]
            if package not in ("", NO_DEFAULT):
                key = self.names[library_id] if package == SAME else package
                mains[library_id] = first.setdefault(key, library_id)
        return mains

    @cached_property
    def is_main(self) -> NDArray[np.bool_]:
        """True once for each package. A list of packages shows only these libraries."""
        return np.equal(self.mains, np.arange(len(self)))

    def _library(self, library_id: int) -> Library:
        name = self.names[library_id]
        status = _STATUSES[self._statuses[library_id]]
        providers = self._providers_of(library_id)
        package = providers[0] if providers and providers[0] != NO_DEFAULT else None
        successor = self._successors.get(name)
        if self.language.keeps_package_case:
            package, successor = (p and self.packages.spelled(p) for p in (package, successor))
        return Library(
            name,
            package,
            tuple(provider for provider in providers if provider != NO_DEFAULT),
            status,
            successor,
            int(self.repositories[library_id]),
            bool(self.importable[library_id]),
            bool(self.development[library_id]),
            bool(self.private[library_id]),
        )

    def usual_imports(self, library_id: int) -> list[Import]:
        """How people import the library, best first. Empty where that is not known."""
        name = self.names[library_id]
        forms = (form.split(" ") for form in self._usual[library_id].split("\t") if form)
        return [Import(module.replace(SAME, name, 1), *rest) for module, *rest in forms]

    def _statements_for(self, bound_name: str) -> Sequence[ImportCount]:
        """The imports that put `bound_name` in scope, the commonest first."""
        found = []
        for row in filter(None, (self._statements.get(bound_name) or "").split("\t")):
            module, name, alias, repositories, projects = row.split(" ")
            statement = Import(module, *(bound_name if p == SAME else p for p in (name, alias)))
            library = self.find(statement.module, statement.name)
            if library is not None:
                found.append(ImportCount(statement, library, int(repositories), int(projects)))
        return found

    def statement_rows(self) -> Iterator[tuple[str, str]]:
        """Yield each bound name with its imports as stored: one in each tab-separated cell."""
        return self._statements.items()

    def nearest(self, name: str) -> list[str]:
        """Known names that `name` may be short for, and then those that it may be a typo of."""
        # People say `guava` and `monolog`, without the group or the vendor.
        short = name.strip().casefold()
        longer = (known for n, known in enumerate(self.names) if short in self._parts_of(n))
        typos = most_alike(name, self.names, _NEAREST_COUNT)
        return [*dict.fromkeys((*islice(longer, _NEAREST_BY_PART), *typos))][:_NEAREST_COUNT]

    def _parts_of(self, library_id: int) -> list[str]:
        names = [self.names[library_id], *self._providers_of(library_id)[:1]]
        return _NAME_PART.findall(" ".join(names).casefold())

    @cached_property
    def packages(self) -> Packages:
        return Packages(self.language, self._read)

    def _search_providers(self, package: str) -> tuple[int, ...]:
        """A project declares a few dozen packages, and a table of all takes 10 ms and 2 MB."""
        if package in (SAME, NO_DEFAULT):
            return ()
        places = {self._ids[package]} if package in self._ids else set()
        places.update(line for line, _ in self._providers.holding(f" {package} "))
        providers = {place: self._providers_of(place) for place in sorted(places)}
        giving = (place for place in providers if package in providers[place])
        return tuple(sorted(giving, key=lambda place: providers[place][0] != package))

    def _having(self, status: Status) -> NDArray[np.bool_]:
        return np.asarray(self._statuses == _STATUSES.index(status))

    def _providers_of(self, library_id: int) -> list[str]:
        return self._providers[library_id].replace(SAME, self.names[library_id]).split()

    @property
    def provided(self) -> dict[str, tuple[int, ...]]:
        """Each normalised package name, with the libraries that it provides. Made at each call."""
        provided: dict[str, tuple[int, ...]] = {}
        for library_id in range(len(self)):
            for package in self._providers_of(library_id):
                provided[package] = (*provided.get(package, ()), library_id)
        provided.pop(NO_DEFAULT, None)
        return provided

    @cached_property
    def _usual(self) -> Lines:
        return Lines(self._read("usual_imports"))

    @cached_property
    def _statements(self) -> TextTable:
        return TextTable(self._read("statements"))


def _digits(text: str) -> NDArray[np.uint8]:
    return np.frombuffer(text.encode(), dtype=np.uint8) - np.uint8(ord("0"))
