"""A corpus's files as a sparse matrix, read in batches with no Python object for a file."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse
from tqdm import tqdm

from alongside.source.imports import FileUsage, Import
from alongside_trainer.corpus.tables import FILE_COLUMNS, SourceFile, read_batches

Numbers = NDArray[np.int32]


class Numbering:
    """Numbers the distinct rows of some columns, in order of first sight, across batches."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def number(self, columns: Iterable[Any]) -> Numbers:
        texts = (column.cast(pa.string()) for column in columns)
        keys = pc.binary_join_element_wise(*texts, "\0", null_handling="replace")
        coded, numbers = keys.combine_chunks().dictionary_encode(), self._numbers
        distinct = [numbers.setdefault(key, len(numbers)) for key in coded.dictionary.to_pylist()]
        found: Numbers = np.array(distinct, np.int32)[coded.indices.to_numpy()]
        return found

    def rows(self, width: int) -> Iterable[list[str]]:
        """Each number's row, as text. A null is the empty string."""
        return (key.split("\0", width - 1) for key in self._numbers)


class FileTable(NamedTuple):
    """`imports` is a boolean matrix of files by `statements`, and `homes` each file's project.

    A project is described by a `SourceFile` that uses nothing.
    """

    imports: Any
    statements: list[Import]
    homes: Numbers
    projects: list[SourceFile]
    words: frozenset[str]

    def by_project(self, of_files: Any) -> Any:
        """A boolean matrix with a row a file, merged to a row a project."""
        return membership(self.homes, len(self.projects)).T.tocsr() @ of_files

    def by_repository(self, of_projects: Any) -> Any:
        """A boolean matrix with a row a project, merged to a row a repository."""
        numbers: dict[str, int] = {}
        repos = [numbers.setdefault(project.repo, len(numbers)) for project in self.projects]
        return membership(repos, len(numbers)).T.tocsr() @ of_projects

    def merged(self) -> list[SourceFile]:
        """Each project as one file, for whatever counts only projects and repositories.

        Words are not told apart by project: the first one has them all.
        """
        table = self.by_project(self.imports)
        statements = np.fromiter(self.statements, object, len(self.statements))[table.indices]
        spans = zip(self.projects, table.indptr[:-1], table.indptr[1:], strict=True)
        files = [
            project._replace(usage=FileUsage(tuple(statements[a:b]))) for project, a, b in spans
        ]
        first = [file._replace(usage=file.usage._replace(words=self.words)) for file in files[:1]]
        return first + files[1:]


def membership(groups: Sequence[int] | NDArray[np.integer[Any]], count: int) -> Any:
    """A boolean matrix of things by groups. A thing whose group is -1 is in none."""
    numbers = np.asarray(groups, np.int32)
    return _matrix(numbers >= 0, numbers[numbers >= 0], count)


def in_splits(table: Any, splits: Collection[str]) -> Any:
    """Whether each row of a pyarrow table is in one of `splits`."""
    return pc.is_in(table["split"], pa.array(splits, pa.string()))


def read_file_table(path: Path, splits: Collection[str]) -> FileTable:
    statements, projects = Numbering(), Numbering()
    homes, sizes, imported = ([np.zeros(0, np.int32)] for _ in range(3))
    words: set[str] = set()
    with tqdm(desc="reading", unit=" files", unit_scale=True, leave=False, disable=None) as bar:
        for batch in read_batches(path, FILE_COLUMNS):
            table = batch.filter(in_splits(batch, splits))
            if len(table):
                homes.append(projects.number(table.select(FILE_COLUMNS[:4]).columns))
                sizes.append(pc.list_value_length(table["imports"]).to_numpy())
                if len(found := pc.list_flatten(table["imports"])):
                    parts = (pc.struct_field(found, part) for part in Import._fields)
                    imported.append(statements.number(parts))
                words.update(pc.list_flatten(table["words"]).unique().to_pylist())
            bar.update(len(batch))
    return FileTable(
        _matrix(np.concatenate(sizes), np.concatenate(imported), len(statements)),
        [Import(*row) for row in statements.rows(3)],
        np.concatenate(homes),
        [
            SourceFile(
                repo, project, split, int(year) if year.isdecimal() else None, "", FileUsage()
            )
            for repo, project, split, year in projects.rows(4)
        ],
        frozenset(words),
    )


def _matrix(sizes: NDArray[Any], columns: Numbers, width: int) -> Any:
    offsets = np.zeros(len(sizes) + 1, sparse.get_index_dtype(maxval=len(columns)))
    np.cumsum(sizes, out=offsets[1:])
    return sparse.csr_array((np.ones(len(columns), bool), columns, offsets), (len(sizes), width))
