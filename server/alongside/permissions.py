"""Keeps stored files their owner's alone. On Windows they inherit their folder's rights instead."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PRIVATE_FILE = 0o600
_PRIVATE_FOLDER = 0o700
_GROUP_AND_OTHERS = 0o077


def make_private_folder(folder: Path) -> None:
    """Make `folder` and any missing parents. Those that exist stay as they are."""
    for each in *reversed(folder.parents), folder:
        if not each.is_dir():
            each.mkdir(_PRIVATE_FOLDER, exist_ok=True)


def restrict(folder: Path, patterns: Iterable[str]) -> None:
    """Take others' access from what matches in `folder`, and from folders that hold nothing else.

    The user may have chosen a folder with other uses, such as their home, and that stays as it is.
    """
    with suppress(OSError):
        own = {path for pattern in patterns for path in folder.glob(pattern)}
        for parent in *{path.parent for path in own} - {folder}, folder:
            if own.issuperset(parent.iterdir()):
                own.add(parent)
        for path in own:
            with suppress(OSError):  # It is another user's, or its file system has no modes.
                if (mode := path.stat().st_mode) & _GROUP_AND_OTHERS:
                    path.chmod(mode & ~_GROUP_AND_OTHERS)


@contextmanager
def private_umask() -> Iterator[None]:
    """Whatever this process and its children create in the block is their owner's alone."""
    previous = os.umask(_GROUP_AND_OTHERS)
    try:
        yield
    finally:
        os.umask(previous)
