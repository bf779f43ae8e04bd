"""Made-up corpora and facts, written as the real files that the trainer reads."""

import pyarrow as pa
import pyarrow.parquet as pq

from alongside.ecosystems import language_named
from alongside.source.imports import Import
from alongside_trainer.corpus.tables import HISTORY, ManifestChange

_TEXTS = pa.list_(pa.string())
_ABOUT = {"repo": pa.string(), "project": pa.string(), "split": pa.string(), "year": pa.int32()}
_IMPORTS = pa.list_(pa.struct(dict.fromkeys(Import._fields, pa.string())))
_FILES = pa.schema(_ABOUT | {"suffix": pa.string(), "imports": _IMPORTS, "words": _TEXTS})
_SETS = pa.schema(
    _ABOUT | {"source": pa.string(), "kind": pa.string(), "libs": _TEXTS, "dev": _TEXTS}
)
_HISTORY = pa.schema(
    dict.fromkeys(ManifestChange._fields[:4], pa.string())
    | dict.fromkeys(ManifestChange._fields[4:], _TEXTS)
)
_COLUMNS = {
    "registry": ("package", "version", "released", "downloads"),
    "imports": ("import", "package", "source"),
    "locked": (
        *("package", "locked", "declared", "version", "licence"),
        *("deprecated", "successor", "requires", "peers", "provides"),
    ),
    "retired": ("package", "successor"),
    "malicious": ("package",),
}


class PlantedCorpus:
    """Collects rows, then writes `folder/corpus/LANGUAGE/` and `folder/facts/LANGUAGE/`."""

    def __init__(self, folder, language="python"):
        self.language = language
        self.corpus = folder / "corpus"
        self.facts = folder / "facts"
        self._files, self._sets, self._history = [], [], []
        self._tables = {name: [] for name in _COLUMNS}

    def file(self, repo, *imports, words=(), **about):
        """An import is a module's name or a (module, name, alias) tuple."""
        found = [Import(i) if isinstance(i, str) else Import(*i) for i in imports]
        row = {"imports": [i._asdict() for i in found], "words": list(words)}
        suffix = language_named(self.language).suffixes[0]
        self._files.append(_about(repo, **about) | row | {"suffix": suffix})

    def manifest(self, repo, *libs, dev=(), kind="deps", source="planted", **about):
        row = {"source": source, "kind": kind, "libs": list(libs), "dev": list(dev)}
        self._sets.append(_about(repo, **about) | row)

    def change(self, repo, month, *added, removed=()):
        row = ManifestChange(repo, f"{repo}#main", "train", month, [*added], [], [*removed])
        self._history.append(row._asdict())

    def package(self, name, *modules, version="1.0.0", released="2026-01", downloads=100_000):
        """List a package in the registry, as the provider of `modules`."""
        self.fact("registry", name, version, released, downloads)
        for module in modules:
            self.fact("imports", module, name, "planted")

    def lock(self, package, locked=5, declared=5, **cells):
        """Say what the applications' lock files hold of a package."""
        cells |= {"package": package, "locked": locked, "declared": declared}
        self.fact("locked", *(cells.get(column, "") for column in _COLUMNS["locked"]))

    def fact(self, table, *cells):
        self._tables[table].append(cells)

    def write(self):
        corpus, facts = self.corpus / self.language, self.facts / self.language
        corpus.mkdir(parents=True, exist_ok=True)
        facts.mkdir(parents=True, exist_ok=True)
        pq.write_table(pa.Table.from_pylist(self._files, _FILES), corpus / "files.parquet")
        pq.write_table(pa.Table.from_pylist(self._sets, _SETS), corpus / "manifests.parquet")
        if self._history:
            pq.write_table(pa.Table.from_pylist(self._history, _HISTORY), corpus / HISTORY)
        for name, rows in self._tables.items():
            lines = ("\t".join(map(str, row)) + "\n" for row in (_COLUMNS[name], *rows))
            (facts / f"{name}.tsv").write_text("".join(lines), encoding="utf-8")
        return self


def _about(repo, project="main", split="train", year=2026):
    return {"repo": repo, "project": f"{repo}#{project}", "split": split, "year": year}
