"""Writes a stranger's files into a scratch folder, and nowhere else."""

import errno
import lzma
import os
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import IO

from alongside.ecosystems import is_manifest, language_of
from alongside_trainer.corpus.origins import OriginError

# docs/internals/corpus.md states these limits.
MAX_UNPACKED_BYTES = 4_000_000_000
MAX_ENTRIES = 2_000_000

# Settings that decide which imports are first-party, and the files of a repository's history.
_OTHER_READ_SUFFIXES = {"", ".json", ".yaml", ".txt", ".in", ".pack", ".idx"}
# npm and reproducible builds date every file to 1985, 1980 or 1970.
_FIRST_REAL_YEAR = 1990
_BAD_NAME = {errno.ENAMETOOLONG, errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.EINVAL}
_DAMAGE = (
    *(tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, RuntimeError, ValueError, OverflowError),
)


class Unpacker:
    """Makes plain files only, so no link or device can send a later write or read elsewhere."""

    def __init__(self, folder: Path) -> None:
        self.refused: list[str] = []
        self._folder = folder
        self._folders: set[tuple[str, ...]] = set()
        self._bytes = self._entries = 0

    def place(self, name: str) -> Path | None:
        """Make an empty file for an entry, and return its path if its content is wanted."""
        self._entries += 1
        if self._entries > MAX_ENTRIES:
            raise OriginError(f"it has more than {MAX_ENTRIES:,} files")
        parts = PurePosixPath(name.replace("\\", "/")).parts
        # Windows drops a name's last dots and spaces, and reads a drive before a colon.
        if not parts or any(not part.strip(". /") or part[1:2] == ":" for part in parts):
            self.refused.append(name)
            return None
        if "__MACOSX" in parts or parts[-1].startswith("._"):
            return None
        path = self._folder.joinpath(*parts)
        try:
            if parts[:-1] not in self._folders:
                path.parent.mkdir(parents=True, exist_ok=True)
                self._folders.add(parts[:-1])
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        except OSError as error:
            if error.errno not in _BAD_NAME:
                raise
            self.refused.append(name)
            return None
        is_read = language_of(path) or is_manifest(path) or path.suffix in _OTHER_READ_SUFFIXES
        return path if is_read else None

    def reserve(self, size: int) -> None:
        self._bytes += size
        if self._bytes > MAX_UNPACKED_BYTES:
            raise OriginError(f"its code unpacks to more than {MAX_UNPACKED_BYTES // 10**9} GB")


def unpack_archive(archive: Path, unpacker: Unpacker) -> int | None:
    """Unpack a zip or tar file, and return the year of its newest file."""
    is_zip = archive.suffix.lower() in (".zip", ".whl")
    newest = 0
    try:
        for name, size, year, content in (_zip_files if is_zip else _tar_files)(archive):
            newest = max(newest, year)
            if path := unpacker.place(name):
                unpacker.reserve(size)
                with path.open("wb") as file:
                    shutil.copyfileobj(content, file)
    except _DAMAGE as error:
        raise OriginError("it is damaged or encrypted, or is not an archive") from error
    return newest if _FIRST_REAL_YEAR <= newest <= datetime.now(UTC).year else None


def _zip_files(archive: Path) -> Iterator[tuple[str, int, int, IO[bytes]]]:
    with zipfile.ZipFile(archive) as opened:
        for entry in opened.infolist():
            if not (entry.is_dir() or stat.S_ISLNK(entry.external_attr >> 16)):
                with opened.open(entry) as content:
                    yield entry.filename, entry.file_size, entry.date_time[0], content


def _tar_files(archive: Path) -> Iterator[tuple[str, int, int, IO[bytes]]]:
    with tarfile.open(archive) as opened:
        for entry in opened:
            if entry.isfile() and (content := opened.extractfile(entry)):
                yield entry.name, entry.size, datetime.fromtimestamp(entry.mtime, UTC).year, content
