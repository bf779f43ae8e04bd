"""What has been read into a corpus so far. The tables are made from this, and can be again.

An origin's rows arrive in one transaction, so a kill at any moment loses and doubles nothing.
"""

import json
import os
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from hashlib import file_digest, sha256
from pathlib import Path
from typing import NamedTuple

from alongside.cli.output import printable
from alongside.permissions import restrict
from alongside.redaction import without_credentials
from alongside_trainer.corpus.origins import Origin, Problem
from alongside_trainer.corpus.repositories import Checkout
from alongside_trainer.corpus.tasks import Part
from alongside_trainer.errors import TrainerError

_NAME = ".journal.sqlite"
# The lock lasts until the process ends, however it ends.
_SET_UP = """
PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
PRAGMA secure_delete = ON;
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS origins (id INTEGER PRIMARY KEY, location UNIQUE, stamp, problems);
CREATE TABLE IF NOT EXISTS parts
    (origin, repository, language, name, revision, year, signature, digests, sets, files);
CREATE INDEX IF NOT EXISTS parts_of_origin ON parts (origin, repository);
CREATE TABLE IF NOT EXISTS histories (part INTEGER PRIMARY KEY, origin, changes);
CREATE INDEX IF NOT EXISTS histories_of_origin ON histories (origin);
CREATE TABLE IF NOT EXISTS written (digest PRIMARY KEY);
COMMIT;
"""


class JournalEntry(NamedTuple):
    """A part as it is stored, without its rows."""

    id: int
    origin: int
    repository: int
    language: str
    name: str
    commit: str
    year: int | None
    signature: bytes | None
    """The same for repositories whose code in this language has the same set of imports."""
    digests: bytes


class Journal:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def enrol(self, origins: Iterable[Origin]) -> list[tuple[int, str | None]]:
        """Each origin's number, and its stamp if it has been read. Numbers follow first mention."""
        keys = [(os.fsencode(without_credentials(origin.location)),) for origin in origins]
        with self._database as database:
            database.executemany("INSERT OR IGNORE INTO origins (location) VALUES (?)", keys)
        query = "SELECT id, stamp FROM origins WHERE location = ?"
        return [database.execute(query, key).fetchone() for key in keys]

    def record(
        self,
        origin: int,
        stamp: str,
        parts: Sequence[tuple[Checkout, Part]],
        problems: Sequence[Problem],
    ) -> None:
        """Put an origin's parts in the place of any that it had."""
        numbers = {r: n for n, r in enumerate(dict.fromkeys(found for found, _ in parts))}
        imports: dict[tuple[Checkout, str], set[tuple[str, str]]] = defaultdict(set)
        for repository, part in parts:
            imports[repository, part.language] |= part.raw_imports
        signatures = {
            k: sha256(ascii(sorted(v)).encode()).digest() for k, v in imports.items() if v
        }
        rows = (
            (
                *(origin, numbers[found], part.language, printable(found.name), found.commit),
                *(found.year, signatures.get((found, part.language))),
                *(part.digests, part.sets, part.files),
            )
            for found, part in parts
        )
        with self._database as database:
            database.execute("DELETE FROM parts WHERE origin = ?", (origin,))
            database.execute("DELETE FROM histories WHERE origin = ?", (origin,))
            for row, (_, part) in zip(rows, parts, strict=True):
                added = database.execute(
                    "INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row
                )
                history = added.lastrowid, origin, part.history
                database.execute("INSERT OR REPLACE INTO histories VALUES (?, ?, ?)", history)
            database.execute(
                "UPDATE origins SET stamp = ?, problems = ? WHERE id = ?",
                (stamp, json.dumps(problems), origin),
            )

    def entries(self) -> list[JournalEntry]:
        """Return all entries, in an order that does not depend on which worker finished first."""
        query = """SELECT rowid, origin, repository, language, name, revision, year, signature,
            digests FROM parts ORDER BY origin, repository, rowid"""
        return list(map(JournalEntry._make, self._database.execute(query)))

    def rows_of(self, entry: JournalEntry) -> tuple[bytes, bytes, bytes]:
        """Return its compressed files, dependency sets and history."""
        query = """SELECT files, sets, changes FROM parts
            LEFT JOIN histories ON part = parts.rowid WHERE parts.rowid = ?"""
        files, sets, history = self._database.execute(query, (entry.id,)).fetchone()
        return files, sets, history or zlib.compress(b"")

    def problems(self) -> list[Problem]:
        query = "SELECT problems FROM origins WHERE stamp IS NOT NULL ORDER BY id"
        return [
            Problem(*p) for (found,) in self._database.execute(query) for p in json.loads(found)
        ]

    def has_written(self, path: Path) -> bool:
        query = "SELECT 1 FROM written WHERE digest = ?"
        return self._database.execute(query, (_digest(path),)).fetchone() is not None

    def publish(self, draft: Path, path: Path) -> None:
        """Move a finished file into place, and remember it as one that may be replaced."""
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        with self._database as database:
            database.execute("INSERT OR IGNORE INTO written VALUES (?)", (_digest(draft),))
        database.execute("PRAGMA wal_checkpoint")
        path.parent.mkdir(exist_ok=True)
        draft.replace(path)


@contextmanager
def open_journal(corpus: Path, outputs: Sequence[Path]) -> Iterator[Journal]:
    """Refuse if any of the files that a run would replace holds what the journal does not."""
    existing = [path for path in outputs if path.exists()]
    if existing and not (corpus / _NAME).exists():
        raise _foreign(existing[0])
    corpus.mkdir(parents=True, exist_ok=True)
    restrict(corpus, [f"{_NAME}*", *(path.relative_to(corpus).as_posix() for path in outputs)])
    try:
        with closing(sqlite3.connect(corpus / _NAME, timeout=1)) as database:
            database.executescript(_SET_UP)
            journal = Journal(database)
            for path in existing:
                if not journal.has_written(path):
                    raise _foreign(path)
            yield journal
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise TrainerError(f"another extraction is writing to {corpus}") from error
        raise TrainerError(f"{corpus / _NAME} cannot be used: {error}") from error


def _foreign(path: Path) -> TrainerError:
    return TrainerError(
        f"{path} was not written by extract, or was changed since, and would be lost: "
        "move it, or choose another --out"
    )


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return file_digest(file, "sha256").digest()
