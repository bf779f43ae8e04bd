"""Counts which libraries are imported together, by file and by project.

Each task streams one row group of files.parquet, so memory grows with the number of distinct
pairs and of projects, and not with the number of files.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial, reduce
from itertools import pairwise
from operator import add
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray
from scipy import sparse
from tqdm import tqdm

from alongside_trainer.corpus.tables import CorpusError
from alongside_trainer.corpus.workers import Result, Workers

Counts = NDArray[np.int64]
Key = TypeVar("Key")

_COLUMNS = ["repo", "project", "split", "imports"]
_BATCH_ROWS = 65_536
_PAIRS_A_TASK = 20_000_000


class FileSelection(NamedTuple):
    """The rows of a files.parquet that count, and what their imports count as."""

    table: Path
    name_of: Callable[[str, str], str]
    """The library of an import's module and name, or "" for none. It must be picklable."""
    splits: tuple[str, ...] = ()
    """All of them, if this is empty."""


class Reuse(NamedTuple):
    """Who uses each library. The most widely used come first."""

    names: list[str]
    users: Any
    """A CSR array, projects by names: how many of the project's files import the library."""
    repositories: Counts
    """How many import each library."""
    project_sizes: Counts
    """Each project's number of files."""
    repository_count: int

    @property
    def projects(self) -> Counts:
        return np.bincount(self.users.indices, minlength=len(self.names))

    def only(self, wanted: NDArray[Any]) -> "Reuse":
        """The libraries that a mask or a list of positions picks."""
        ids = np.arange(len(self.names))[wanted]
        names = [self.names[number] for number in ids]
        return self._replace(
            names=names, users=self.users[:, ids], repositories=self.repositories[ids]
        )


class PairCounts(NamedTuple):
    together: Any
    """A symmetric CSR array, names by names, with nothing on its diagonal."""
    context_sizes: Counts
    """At index n, how many files or projects import exactly n of the libraries."""


def count_reuse(files: FileSelection, workers: Workers) -> Reuse:
    projects: dict[tuple[str, str], int] = {}
    names: dict[str, int] = {}
    rows, columns, counts, members, sizes = ([np.zeros(0, np.int32)] for _ in range(5))
    for found in _over_row_groups(partial(_reuse_in, files), files, workers, "Counting libraries"):
        for own_projects, own_names, users, own_sizes in found:
            members.append(_numbered(own_projects, projects))
            rows.append(members[-1][users.row])
            columns.append(_numbered(own_names, names)[users.col])
            counts.append(users.data)
            sizes.append(own_sizes)
    places = np.concatenate(rows), np.concatenate(columns)
    users = sparse.csr_array((np.concatenate(counts), places), (len(projects), len(names)))
    owners = _grouping(_numbered((repo for repo, _ in projects), {}))
    repositories = np.bincount((owners @ users).tocsr().indices, minlength=len(names))
    project_sizes = np.bincount(np.concatenate(members), np.concatenate(sizes)).astype(np.int64)
    reuse = Reuse(list(names), users, repositories, project_sizes, owners.shape[0])
    return reuse.only(np.lexsort((np.array(reuse.names, object), -reuse.projects)))


def pairs_by_file(files: FileSelection, names: Sequence[str], workers: Workers) -> PairCounts:
    """In how many files each two of `names` are both imported."""
    task = partial(_pairs_in, files, list(names))
    return _symmetric(_total(_over_row_groups(task, files, workers, "Counting pairs"), len(names)))


def pairs_by_row(contexts: Any, workers: Workers) -> PairCounts:
    """In how many rows of a CSR array each two columns are both set. `Reuse.users` has projects."""
    work = np.cumsum(np.diff(contexts.indptr).astype(np.int64) ** 2) // _PAIRS_A_TASK
    cuts = [0, *np.flatnonzero(np.diff(work)) + 1, len(work)]
    blocks = (contexts[start:end] for start, end in pairwise(cuts))
    return _symmetric(_total(workers.map(_upper_pairs, blocks), contexts.shape[1]))


def _over_row_groups(
    task: Callable[[int], Result], files: FileSelection, workers: Workers, label: str
) -> Iterable[Result]:
    needed = f"{files.table} must be a Parquet table with the columns {', '.join(_COLUMNS)}"
    try:
        with pq.ParquetFile(files.table) as table:
            schema, groups = table.schema_arrow, table.num_row_groups
        parts = {part.name for part in schema.field("imports").type.value_type}
    except (OSError, ValueError, KeyError, AttributeError, TypeError) as error:
        raise CorpusError(needed) from error
    if not ({*_COLUMNS} <= {*schema.names} and {"module", "name"} <= parts):
        raise CorpusError(needed)
    return tqdm(workers.map(task, range(groups)), label, groups, leave=False, disable=None)


def _reuse_in(
    files: FileSelection, group: int
) -> list[tuple[list[tuple[str, str]], list[str], Any, Any]]:
    found = []
    for batch, names, imported in _batches(files, group):
        repos, projects, members = _distinct_pairs(batch["repo"], batch["project"])
        users = (_grouping(members) @ imported).tocoo()
        found.append((list(zip(repos, projects, strict=True)), names, users, np.bincount(members)))
    return found


def _pairs_in(files: FileSelection, names: list[str], group: int) -> PairCounts:
    ids = {name: number for number, name in enumerate(names)}

    def pairs(own_names: list[str], imported: Any) -> PairCounts:
        found = imported.tocoo()
        columns = np.array([ids.get(name, -1) for name in own_names], np.int32)[found.col]
        known = columns >= 0
        entries = found.data[known], (found.row[known], columns[known])
        return _upper_pairs(sparse.csr_array(entries, (found.shape[0], len(names))))

    return _total((pairs(*found) for _, *found in _batches(files, group)), len(names))


def _batches(files: FileSelection, group: int) -> Iterator[tuple[Any, list[str], Any]]:
    """Each batch of rows, with its libraries, and a matrix of ones: its files by those."""
    name_of = cache(files.name_of)
    with pq.ParquetFile(files.table) as table:
        for batch in table.iter_batches(_BATCH_ROWS, [group], _COLUMNS, use_threads=False):
            if files.splits:
                batch = batch.filter(pc.is_in(batch["split"], pa.array(files.splits)))
            imports = batch["imports"].flatten()
            modules, members, kinds = _distinct_pairs(
                imports.field("module"), imports.field("name")
            )
            names = {"": 0}
            columns = _numbered(map(name_of, modules, members), names)[kinds]
            lengths = batch["imports"].value_lengths().fill_null(0).to_numpy()
            rows = np.repeat(np.arange(len(batch), dtype=np.int32), lengths)
            entries = np.ones(len(rows), np.int32), (rows, columns)
            imported = sparse.csr_array(entries, (len(batch), len(names)))[:, 1:].sign()
            yield batch, list(names)[1:], imported


def _distinct_pairs(first: Any, second: Any) -> tuple[list[str], list[str], NDArray[np.intp]]:
    """The halves of each distinct pair in two columns of strings, and which pair each row has."""
    left, right = (c.cast(pa.string()).fill_null("").dictionary_encode() for c in (first, second))
    width = max(1, len(right.dictionary))
    codes = left.indices.to_numpy().astype(np.int64) * width + right.indices.to_numpy()
    distinct, which = np.unique(codes, return_inverse=True)
    halves = left.dictionary.take(distinct // width), right.dictionary.take(distinct % width)
    return halves[0].to_pylist(), halves[1].to_pylist(), which


def _numbered(keys: Iterable[Key], numbers: dict[Key, int]) -> NDArray[np.int32]:
    return np.fromiter((numbers.setdefault(key, len(numbers)) for key in keys), np.int32)


def _grouping(groups: NDArray[Any]) -> Any:
    """The matrix that adds up the rows of each group."""
    places = groups.astype(np.int32), np.arange(len(groups), dtype=np.int32)
    shape = groups.max(initial=-1) + 1, len(groups)
    return sparse.csr_array((np.ones(len(groups), np.int32), places), shape)


def _upper_pairs(contexts: Any) -> PairCounts:
    used = contexts.sign()
    return PairCounts(sparse.triu(used.T @ used, 1, "csr"), np.bincount(np.diff(used.indptr)))


def _total(parts: Iterable[PairCounts], size: int) -> PairCounts:
    # Adding only sums of like size keeps the time from growing with the square of the parts.
    sums = [sparse.csr_array((size, size), dtype=np.int32)]
    sizes = np.zeros(size + 1, np.int64)
    for together, context_sizes in parts:
        sizes[: len(context_sizes)] += context_sizes
        while sums and sums[-1].nnz <= 2 * together.nnz:
            together = together + sums.pop()
        sums.append(together)
    return PairCounts(reduce(add, reversed(sums)), np.trim_zeros(sizes, "b"))


def _symmetric(upper: PairCounts) -> PairCounts:
    return upper._replace(together=(upper.together + upper.together.T).tocsr())
