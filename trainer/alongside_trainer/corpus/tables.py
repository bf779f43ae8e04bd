"""The two Parquet tables of one language, as plain rows."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow.parquet as pq

from alongside.languages.usage import Import, Usage
from alongside_trainer.corpus.shape import faults
from alongside_trainer.errors import TrainerError


class CorpusError(TrainerError):
    """The corpus cannot be used. The message says what is needed."""


class SourceFile(NamedTuple):
    repo: str
    project: str
    split: str
    year: int | None
    suffix: str
    usage: Usage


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


class Corpus(NamedTuple):
    language: str
    files: list[SourceFile]
    sets: list[DependencySet]

    def only(self, splits: Collection[str]) -> "Corpus":
        return Corpus(
            self.language,
            [file for file in self.files if file.split in splits],
            [found for found in self.sets if found.split in splits],
        )


def read_corpus(folder: Path, language: str) -> Corpus:
    """Read `folder/LANGUAGE/files.parquet` and `manifests.parquet`, in row order."""
    shared: dict[Import, Import] = {}  # Most imports recur, so keep one object for each.

    def usage(imports: list[dict[str, str | None]], words: list[str]) -> Usage:
        found = (Import(i["module"] or "", i["name"] or "", i["alias"] or "") for i in imports)
        return Usage(tuple(shared.setdefault(i, i) for i in found), frozenset(words))

    file_columns = (*SourceFile._fields[:-1], "imports", "words")
    files = [
        SourceFile._make((*about, usage(imports, words)))
        for *about, imports, words in _rows(folder / language / "files.parquet", file_columns)
    ]
    sets = [
        DependencySet._make((*about, libs or [], dev or []))
        for *about, libs, dev in _rows(
            folder / language / "manifests.parquet", DependencySet._fields
        )
    ]
    return Corpus(language, files, sets)


def _rows(path: Path, columns: tuple[str, ...]) -> list[tuple[Any, ...]]:
    needed = f"a Parquet table with the columns {', '.join(columns)}"
    if not path.exists():
        raise CorpusError(f"{path} is missing: `alongside-train extract` writes it, as {needed}")
    try:
        table = pq.read_table(path, columns=list(columns))
    except (OSError, ValueError) as error:
        raise CorpusError(f"{path} must be {needed}") from error
    if table.num_rows and (fault := next(faults(table), None)):
        raise CorpusError(f"{path}: {fault}")
    return list(zip(*(column.to_pylist() for column in table.columns), strict=True))
