"""Reads the user's files, whose names may come from a stranger's repository."""

import codecs
import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

from alongside.limits import LARGEST_CONFIGURATION_BYTES

# pip and the compilers honour these marks, and PowerShell writes one. UTF-32's begins with
# UTF-16's, so it is first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)

is_file = os.path.isfile
is_folder = os.path.isdir
"""Unlike `Path`'s methods, these do not raise where access is denied or a name is too long."""


def read_bytes(path: Path | str, most_bytes: int) -> bytes:
    """Return the file's start. Raises OSError, also for a pipe or a device, which may never end."""
    try:
        status = os.stat(path)  # noqa: PTH116 (making a Path would cost more than the call)
    except ValueError as error:
        raise OSError(errno.EINVAL, "No file can have this name", str(path)) from error
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "Not a regular file", str(path))
    with open(path, "rb") as file:  # noqa: PTH123
        return file.read(min(most_bytes, status.st_size))


def read_text(path: Path, most_bytes: int) -> tuple[str, str]:
    """Return the file's start, with its line ends and any byte order mark, and its encoding."""
    data = read_bytes(path, most_bytes)
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    # Names are ASCII, so a comment in some legacy encoding need not hide them.
    return data.decode(encoding, errors="replace"), encoding


def text_or_nothing(path: Path, most_bytes: int = LARGEST_CONFIGURATION_BYTES) -> str:
    """Return a file's text, or "" if it cannot be read. It is not for a file to be edited."""
    with suppress(OSError):
        return read_text(path, most_bytes)[0].removeprefix("\ufeff")
    return ""
