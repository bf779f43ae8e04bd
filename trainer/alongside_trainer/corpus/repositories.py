"""Turns an origin of any kind into repositories that lie in plain folders."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from alongside_trainer.corpus import git
from alongside_trainer.corpus.origins import Origin, OriginError, origins_in
from alongside_trainer.corpus.unpacking import Unpacker, unpack_archive


class Checkout(NamedTuple):
    name: str
    root: Path
    year: int | None
    """That of the last commit, or of an archive's newest file."""
    commit: str = ""
    git_folder: Path | None = None


class Opened(NamedTuple):
    repositories: list[Checkout]
    """One, unless the origin is an archive of several."""
    refused: list[str]
    """The entries that could not be unpacked."""


def open_origin(origin: Origin, scratch: Path) -> Opened:
    """Return its repositories, unpacked below `scratch` if need be. Raises OriginError.

    The caller removes `scratch`.
    """
    path = Path(origin.location)
    if origin.kind == "folder":
        if not path.is_dir():
            raise OriginError("it is not there, or not on the worker's machine")
        return Opened([_in_folder(origin.name, path)], [])
    root = _new_folder(scratch) / "code"
    root.mkdir()
    unpacker = Unpacker(root)
    if origin.kind == "archive":
        year = unpack_archive(path, unpacker)
        opened = Opened([], unpacker.refused)
        for inner in _origins_unpacked(root, origin.name):
            try:
                repositories, refused = open_origin(inner, scratch)
            except OriginError:
                repositories, refused = [], [Path(inner.location).relative_to(root).as_posix()]
            opened.repositories.extend(r._replace(year=r.year or year) for r in repositories)
            opened.refused.extend(refused)
        return opened
    if origin.kind == "url":
        path = root.with_name("clone")
        git.clone(origin.location, path)
    commit = git.head(path)
    git.unpack_commit(path, commit, unpacker)
    return Opened([Checkout(origin.name, root, commit.year, commit.id, path)], unpacker.refused)


def _new_folder(scratch: Path) -> Path:
    # Each attempt has its own, since a worker that was given up for dead may still be writing.
    scratch.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=scratch)).resolve()
    (folder / ".git").mkdir()  # So the ignore rules of a repository around `scratch` stop here.
    return folder


def _origins_unpacked(root: Path, name: str) -> Iterator[Origin]:
    """Yield the archive as one repository, unless version control shows that it holds several."""
    while len(entries := list(root.iterdir())) == 1 and entries[0].is_dir():
        root = entries[0]
    found = [origin for origin in origins_in(root, name) if origin.kind != "archive"]
    if not any(o.kind == "bare" or Path(o.location, ".git").is_dir() for o in found):
        found = [Origin(name, "folder", str(root))]
    for origin in found:
        # Only files are unpacked, and git knows a repository by a folder that is often empty.
        git_folder = Path(origin.location, "" if origin.kind == "bare" else ".git")
        if git_folder.is_dir():
            (git_folder / "refs").mkdir(exist_ok=True)
        is_whole = Path(origin.location) == root
        yield origin if is_whole else origin._replace(name=f"{name}/{origin.name}")


def _in_folder(name: str, folder: Path) -> Checkout:
    if os.access(folder / ".git", os.F_OK):
        with suppress(OriginError):
            commit = git.head(folder / ".git")
            return Checkout(name, folder, commit.year, commit.id, folder / ".git")
    return Checkout(name, folder, None)
