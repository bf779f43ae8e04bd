"""Finding and reading the source files of all languages."""

import errno
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from alongside.ecosystems import ECOSYSTEMS
from alongside.limits import LARGEST_SOURCE_BYTES
from alongside.project.walk import Walker
from alongside.reading import read_text

WALKER = Walker(ECOSYSTEMS)


def source_files(folder: Path, most_folders: int | None = None) -> Iterator[Path]:
    """Every source file and manifest below `folder`, those of nested projects included."""
    for path, found in islice(WALKER.walk(folder, {}, lambda *_: True), most_folders):
        yield from (path / name for name in found.files)


def read_source(path: Path) -> str:
    """A source file's text, with its line ends and any byte order mark. Raises OSError."""
    if path.stat().st_size > LARGEST_SOURCE_BYTES:
        raise OSError(
            errno.EFBIG, f"over the limit of {LARGEST_SOURCE_BYTES // 10**6} MB", str(path)
        )
    return read_text(path, LARGEST_SOURCE_BYTES)[0]
