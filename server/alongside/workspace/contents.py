"""What a project's files say together, once its own modules are told from libraries."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import filterfalse
from pathlib import Path

from alongside.languages.usage import Import
from alongside.workspace.layout import Layout
from alongside.workspace.records import Files, Record


class Contents:
    """Filled by the indexer, and never changed once it is handed over."""

    def __init__(self) -> None:
        self._records: dict[str, Record] = {}
        self.files = Files(self._records)
        self.importers: dict[str, list[str]] = defaultdict(list)
        """The files that import each third-party module."""
        self.own_names: set[str] = set()
        self.open_namespaces: set[str] = set()
        """Those that some file opens for all the others, which it gives as the name `A.B.*`."""

    def is_like(self, other: "Contents") -> bool:
        return self._records == other._records and self.own_names == other.own_names

    def gather(self, layout: Layout, records: Iterable[tuple[str, Record]]) -> Iterable[None]:
        """Take in the files, one a step. Those of a folder should come together."""
        bound_name = cache(layout.language.bound_name)
        folder, verdicts = "", dict[str, bool]()
        for key, record in records:
            path = Path(key)
            stem, modules = path.stem, {imported.module for imported in record.imports}
            if folder != (folder := key.removesuffix(path.name)):
                verdicts = {}
            own = set()
            for module in modules:
                # Files side by side get the same answer, unless one is named as the module is.
                if stem in module:
                    is_own = layout.is_first_party(module, path)
                elif (is_own := verdicts.get(module)) is None:
                    is_own = verdicts[module] = layout.is_first_party(module, path)
                if is_own:
                    own.add(module)
                else:
                    self.importers[module].append(key)
            # A file named after a library, as plugins/axios.js is, only sets that library up.
            if stem in own or stem not in modules:
                self.own_names.add(stem)
            if own:
                names = [bound_name(i) for i in record.imports if i.module in own]
                self.own_names.update(names)
                self.open_namespaces.update(name[:-2] for name in names if name.endswith(".*"))
                imports = tuple(i for i in record.imports if i.module not in own)
                record = Record(imports, record.words)
            self._records[key] = record
            yield
        # What the manifests open for every file is as much a habit as what the files write.
        if opened := sorted(filterfalse(layout.language.is_standard, layout.open_namespaces)):
            self._records[str(layout.root)] = Record(tuple(map(Import, opened)), "")
            for module in opened:
                self.importers[module].append(str(layout.root))
