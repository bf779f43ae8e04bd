"""The Parquet tables of one language, as plain rows."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from sys import intern
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from alongside.source.imports import FileUsage, Import
from alongside_trainer.corpus.shape import faults
from alongside_trainer.errors import TrainerError

FILES, MANIFESTS, HISTORY = "files.parquet", "manifests.parquet", "history.parquet"
FILE_COLUMNS = "repo", "project", "split", "year", "suffix", "imports", "words"
_BATCH_ROWS = 65_536


class CorpusError(TrainerError):
    """The corpus cannot be used. The message says what is needed."""


class SourceFile(NamedTuple):
    repo: str
    project: str
    split: str
    year: int | None
    suffix: str
    usage: FileUsage


class DependencySet(NamedTuple):
    """`kind` is "deps" or "frozen" for package names, and "imports" for module names."""

    repo: str
    project: str
    split: str
    year: int | None
    source: str
    kind: str
    libs: list[str]
    dev: list[str]


class ManifestChange(NamedTuple):
    """What a project's manifests gained and lost in a month. Its first is what it began with."""

    repo: str
    project: str
    split: str
    month: str
    added: list[str]
    added_dev: list[str]
    removed: list[str]


class Corpus(NamedTuple):
    language: str
    files: list[SourceFile]
    sets: list[DependencySet]
    history: Sequence[ManifestChange] = ()

    @property
    def applications(self) -> frozenset[str]:
        """Return the repositories that are products, as opposed to libraries and snippets."""
        return frozenset(found.repo for found in self.sets if found.source == "applications")

    def only(self, splits: Collection[str]) -> "Corpus":
        return Corpus(
            self.language,
            [file for file in self.files if file.split in splits],
            [found for found in self.sets if found.split in splits],
            [change for change in self.history if change.split in splits],
        )


def read_corpus(folder: Path, language: str) -> Corpus:
    """Read the tables in `folder/LANGUAGE`, with the files and sets in row order."""
    files = read_files(folder / language / FILES)
    sets = read_sets(folder / language / MANIFESTS)
    return Corpus(language, files, sets, read_history(folder / language / HISTORY))


def read_files(path: Path, chosen: NDArray[np.bool_] | None = None) -> list[SourceFile]:
    """Return the table's rows, or only those whose flag in `chosen` is set."""
    shared: dict[Import, Import] = {}  # Most imports recur, so keep one object for each.

    def usage(imports: list[dict[str, str | None]], words: list[str]) -> FileUsage:
        found = (Import(i["module"] or "", i["name"] or "", i["alias"] or "") for i in imports)
        return FileUsage(
            tuple(shared.setdefault(i, i) for i in found), frozenset(map(intern, words))
        )

    return [
        SourceFile._make((*about, usage(imports, words)))
        for *about, imports, words in _rows(path, FILE_COLUMNS, chosen)
    ]


def read_sets(path: Path, chosen: NDArray[np.bool_] | None = None) -> list[DependencySet]:
    return [
        DependencySet._make((*about, libs or [], dev or []))
        for *about, libs, dev in _rows(path, DependencySet._fields, chosen)
    ]


def read_history(path: Path) -> list[ManifestChange]:
    """Return the changes in the order of their months. A corpus need not have this table."""
    rows = _rows(path, ManifestChange._fields, None) if path.exists() else ()
    return sorted(map(ManifestChange._make, rows), key=lambda change: change.month)


def read_batches(path: Path, columns: Sequence[str]) -> Iterator[Any]:
    """Some columns, checked, as pyarrow tables that are small however long the file is."""
    needed = f"a Parquet table with the columns {', '.join(columns)}"
    if not path.exists():
        raise CorpusError(f"{path} is missing: `alongside-train extract` writes it, as {needed}")
    try:
        with pq.ParquetFile(path, pre_buffer=False, buffer_size=2**20) as file:
            if not {*columns} <= {*file.schema_arrow.names}:
                raise CorpusError(f"{path} must be {needed}")
            for batch in file.iter_batches(_BATCH_ROWS, columns=list(columns)):
                table = pa.table(batch).select(columns)
                if fault := next(faults(table), None):
                    raise CorpusError(f"{path}: {fault}")
                yield table
    except (OSError, ValueError) as error:
        raise CorpusError(f"{path} must be {needed}") from error


def _rows(
    path: Path, columns: Sequence[str], chosen: NDArray[np.bool_] | None
) -> Iterator[tuple[Any, ...]]:
    start = 0
    for table in read_batches(path, columns):
        kept = table if chosen is None else table.filter(chosen[start : start + len(table)])
        yield from zip(*(column.to_pylist() for column in kept.columns), strict=True)
        start += len(table)
