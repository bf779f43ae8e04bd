"""Writes a file whole or not at all."""

import errno
import os
from pathlib import Path

from alongside.permissions import PRIVATE_FILE, make_private_folder


def write_atomically(path: Path, content: bytes, *, private: bool = False) -> None:
    """Whatever interrupts this, `path` keeps what it held. A link is written through.

    A `private` file, and any folder made for it, is its owner's alone. Others keep their mode,
    or follow the umask if they are new.
    """
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "Not a regular file", str(path))
    if private:
        make_private_folder(target.parent)
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f"{target.name}.{os.getpid()}.part")
    try:
        draft.touch(PRIVATE_FILE if private else 0o666)
        if target.exists() and not private:
            draft.chmod(target.stat().st_mode & 0o7777)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(path: Path) -> None:
    """Clear away what killed writers have left. The caller must hold the lock on `path`."""
    for draft in path.parent.glob(f"{path.name}.*.part"):
        draft.unlink()


def version_of(path: Path) -> tuple[int, int, int] | None:
    """Return a value that changes whenever `path` is replaced, even within one clock tick."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
