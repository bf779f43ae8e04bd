"""What a project's files say together, once its own modules are told from libraries."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import filterfalse, groupby
from pathlib import Path

from alongside.project.state import ProjectState
from alongside.source.handmade import Finding
from alongside.source.imports import FileUsage, Import
from alongside.workspace.records import (
    Record,
    handmade_in,
    imports_in,
    sign_keys_in,
    unimported_in,
    words_in,
)

_ANY_FILE = "-"


class IndexedFiles(Mapping[str, FileUsage]):
    """Each file's usage by its path. Its words stay in its record until they are asked for."""

    def __init__(self) -> None:
        self.entries: dict[str, tuple[tuple[Import, ...], Record]] = {}

    def __getitem__(self, path: str) -> FileUsage:
        imports, record = self.entries[path]
        return FileUsage(imports, words_in(record))

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)


class Contents:
    """Filled by the indexer, and never changed once it is handed over."""

    def __init__(self) -> None:
        self.files = IndexedFiles()
        self.importers: dict[str, list[str]] = defaultdict(list)
        """The files that import each third-party module."""
        self.users_without_import: dict[str, list[str]] = defaultdict(list)
        """The files that use each module and leave it to others to load."""
        self.handmade: list[tuple[str, Finding]] = []
        """Each place where a file does a library's job by hand."""
        self.signs: dict[str, list[str]] = defaultdict(list)
        """The files that have each sign of the table of companions."""
        self.own_names: set[str] = set()
        self.open_namespaces: set[str] = set()
        """Those that some file opens for all the others, which it gives as the name `A.B.*`."""

    def is_like(self, other: "Contents") -> bool:
        return self.files.entries == other.files.entries and self.own_names == other.own_names

    def gather(self, state: ProjectState, records: Iterable[tuple[str, Record]]) -> Iterator[None]:
        """Take in the files, one a step. Those of a folder should come together."""
        for place, files in groupby(records, lambda file: file[0].rpartition(os.sep)[0]):
            beside, first_party = Path(place, _ANY_FILE), dict[str, bool]()
            for key, record in files:
                self._add(state, key, record, beside, first_party)
                yield
        # Namespaces that the manifests open for every file count as imports too.
        if opened := sorted(filterfalse(state.language.is_standard, state.open_namespaces)):
            self.files.entries[str(state.root)] = tuple(map(Import, opened)), ""
            for module in opened:
                self.importers[module].append(str(state.root))

    def _add(
        self,
        state: ProjectState,
        key: str,
        record: Record,
        beside: Path,
        first_party: dict[str, bool],
    ) -> None:
        """Add a file. `first_party` caches which modules are first-party to a file `beside` it."""
        stem, libraries, imports = key.rpartition(os.sep)[2].rpartition(".")[0], set(), []
        folder = key.rpartition(os.sep)[0].rpartition(os.sep)[2]
        for imported in imports_in(record):
            module = imported.module
            # A file supplies no import to itself, so one that is named as the module is, or
            # lies in a folder that is, may get another answer.
            if stem in module or folder in module:
                is_own = state.is_first_party(module, Path(key))
            elif module in first_party:
                is_own = first_party[module]
            else:
                is_own = first_party[module] = state.is_first_party(module, beside)
            if is_own:
                self.own_names.add(name := state.language.bound_name(imported))
                if name.endswith(".*"):
                    self.open_namespaces.add(name[:-2])
            else:
                libraries.add(module)
                imports.append(imported)
        for module in libraries:
            self.importers[module].append(key)
        for module in unimported_in(record):
            self.users_without_import[module].append(key)
        # A file named after a library, as plugins/axios.js is, only sets that library up.
        if stem not in libraries:
            self.own_names.add(stem)
        self.handmade += ((key, finding) for finding in handmade_in(record))
        for sign in sign_keys_in(record):
            self.signs[sign].append(key)
        self.files.entries[key] = tuple(imports), record
