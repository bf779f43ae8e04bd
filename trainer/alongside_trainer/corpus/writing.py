"""Makes a corpus's tables from its journal, a row group at a time."""

import io
import json
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, islice, repeat
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq

from alongside.cli.output import printable
from alongside.ecosystems import LANGUAGES
from alongside.source.imports import Import
from alongside_trainer.corpus.clones import first_copies, without_import_clones
from alongside_trainer.corpus.journal import Journal, JournalEntry
from alongside_trainer.corpus.origins import Problem
from alongside_trainer.corpus.rows import DIGEST_BYTES
from alongside_trainer.corpus.tables import FILES, HISTORY, MANIFESTS

SKIPPED = "skipped.tsv"

_REPOSITORIES = "repositories.tsv"
_TEXT, _TEXTS = pa.string(), pa.list_(pa.string())
_COMMON = {"repo": _TEXT, "project": _TEXT, "split": _TEXT, "year": pa.int16()}
_IMPORTS = pa.list_(pa.struct(dict.fromkeys(Import._fields, _TEXT)))
_SCHEMAS = {
    FILES: _COMMON | {"suffix": _TEXT, "imports": _IMPORTS, "words": _TEXTS},
    MANIFESTS: _COMMON | {"source": _TEXT, "kind": _TEXT, "libs": _TEXTS, "dev": _TEXTS},
    HISTORY: dict.fromkeys(("repo", "project", "split", "month"), _TEXT)
    | dict.fromkeys(("added", "added_dev", "removed"), _TEXTS),
}
_ROW_GROUP = 65_536
_VALID_ONE_IN = 10
_FEWEST_OWNERS = 20
_OPENING = b'{"project": "'


class Written(NamedTuple):
    """One language's totals."""

    repositories: int
    files: int
    sets: int
    import_clones: int
    file_clones: int


class _Label(NamedTuple):
    repo: str
    split: str


def outputs_in(corpus: Path) -> list[Path]:
    tables = [corpus / language.name / name for language in LANGUAGES for name in _SCHEMAS]
    return [*tables, corpus / _REPOSITORIES, corpus / SKIPPED]


def write_corpus(
    journal: Journal, corpus: Path, scratch: Path, problems: Sequence[Problem], keep_clones: bool
) -> dict[str, Written]:
    entries = journal.entries()
    labels = _labels(entries)
    draft = scratch / "draft"
    totals = {}
    listed: dict[str, JournalEntry] = {}
    for language in (language.name for language in LANGUAGES):
        found = [entry for entry in entries if entry.language == language]
        if not (found or (corpus / language).exists()):
            continue
        kept = found if keep_clones else without_import_clones(found)
        is_kept: Iterable[Any] = repeat(True) if keep_clones else first_copies(kept)
        tables = (
            compress(_lines(journal, kept, labels, 0), is_kept),
            _lines(journal, kept, labels, 1),
            _lines(journal, kept, labels, 2),
        )
        counts = []
        for (name, columns), lines in zip(_SCHEMAS.items(), tables, strict=True):
            counts.append(_write_table(draft, pa.schema(columns), lines))
            journal.publish(draft, corpus / language / name)
        every, own = ({labels[e.origin, e.repository].repo: e for e in s} for s in (found, kept))
        listed |= own
        files, sets, _ = counts
        copies = sum(len(entry.digests) for entry in kept) // DIGEST_BYTES - files
        totals[language] = Written(len(own), files, sets, len(every) - len(own), copies)
    repositories = [(name, e.commit, str(e.year or "")) for name, e in sorted(listed.items())]
    lists: dict[str, list[tuple[str, ...]]] = {
        _REPOSITORIES: [("repository", "commit", "year"), *repositories],
        SKIPPED: [Problem._fields, *problems],
    }
    for name, rows in lists.items():
        draft.write_text("".join("\t".join(map(printable, r)) + "\n" for r in rows), "utf-8")
        journal.publish(draft, corpus / name)
    return totals


def _labels(entries: Sequence[JournalEntry]) -> dict[tuple[int, int], _Label]:
    """Each repository's name, which a later namesake takes with a number, and its split."""
    names = {(entry.origin, entry.repository): entry.name for entry in entries}
    taken, namesakes = set(names.values()), Counter[str]()
    # With few owners, a split by owner would put all of one team's work on one side.
    by_owner = len({name.rpartition("/")[0] or name for name in taken}) >= _FEWEST_OWNERS
    labels = {}
    for key, name in names.items():
        unit = (by_owner and name.rpartition("/")[0]) or name
        split = "train" if zlib.crc32(unit.encode()) % _VALID_ONE_IN else "valid"
        namesakes[name] += 1
        while namesakes[name] > 1 and f"{name}~{namesakes[name]}" in taken:
            namesakes[name] += 1
        labels[key] = _Label(f"{name}~{namesakes[name]}" if namesakes[name] > 1 else name, split)
    return labels


def _lines(
    journal: Journal,
    entries: Sequence[JournalEntry],
    labels: Mapping[tuple[int, int], _Label],
    table: int,
) -> Iterator[bytes]:
    """The entries' rows, each with its repository's columns and a project of "repo#folder"."""
    for entry in entries:
        repo, split = labels[entry.origin, entry.repository]
        # The rows are not parsed here, where one core would have to keep up with all the workers.
        common = {"repo": repo, "split": split, "year": entry.year, "project": repo}
        opening = json.dumps(common).removesuffix('"}').encode()
        for line in zlib.decompress(journal.rows_of(entry)[table]).splitlines():
            rest = line.removeprefix(_OPENING)
            yield opening + (b"" if rest.startswith(b'"') else b"#") + rest


def _write_table(path: Path, schema: Any, lines: Iterable[bytes]) -> int:
    parsing = pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="ignore")
    count, remaining = 0, iter(lines)
    with pq.ParquetWriter(path, schema, compression="zstd") as writer:
        while group := list(islice(remaining, _ROW_GROUP)):
            reading = pyarrow.json.ReadOptions(block_size=2**20 + max(map(len, group)))
            writer.write_table(
                pyarrow.json.read_json(io.BytesIO(b"\n".join(group)), reading, parsing)
            )
            count += len(group)
    return count
