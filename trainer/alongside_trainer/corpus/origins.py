"""Where code comes from: the repositories that a command line's paths and URLs stand for."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import Literal, NamedTuple

from alongside.ecosystems import is_manifest, language_of
from alongside.project.file_system import Listing
from alongside.project.folders import is_repository, is_skipped
from alongside.redaction import without_credentials
from alongside_trainer.errors import TrainerError

Kind = Literal["folder", "bare", "url", "archive"]

_URL = re.compile(r"(?:[a-z][a-z+]+://[^/]*/|[\w.-]+@[\w.-]+:)(?P<path>.+)", re.IGNORECASE)
_ARCHIVE = re.compile(r"\.(?:zip|whl|tgz|tar(?:\.(?:gz|bz2|xz))?)$", re.IGNORECASE)
_PARTS_OF_A_PROJECT = {"src", "lib", "test", "tests"}
_FEWEST_PROJECTS = 3
_DEEPEST_REPOSITORY = 3  # As in host/owner/repository.


class OriginError(TrainerError):
    """One origin cannot be read, which says nothing about the others."""


class Problem(NamedTuple):
    """Something that was skipped because it cannot be read."""

    place: str
    reason: str


class Origin(NamedTuple):
    name: str
    kind: Kind
    location: str
    """An absolute path, or a URL. Show and store it only `without_credentials`."""


def find_origins(places: Sequence[str], report: Callable[[Problem], None]) -> list[Origin]:
    """Each origin once, in the order given, and by name within a folder.

    A shell's `~/code/*` also names whatever lies beside the repositories. That is reported.
    """
    paths = {place: Path(place) for place in places if not _URL.fullmatch(place)}
    homes = {path.parent for path in paths.values() if is_repository(path)}
    found: dict[str, Origin] = {}
    for place in places:
        if place in paths and (reason := _why_stray(paths[place], homes)):
            report(Problem(place, reason))
            continue
        for origin in _origins_at(place):
            found.setdefault(without_credentials(origin.location), origin)
    return list(found.values())


def _why_stray(path: Path, homes: set[Path]) -> str | None:
    """Return why to skip a path, or None. `homes` are the parents of the named repositories."""
    if path.is_dir():
        is_leftover = path.parent in homes and is_skipped(path.name) and not is_repository(path)
        is_leftover = is_leftover and path.name != ".." and not _is_bare(_list(path))
        return "hidden, installed or built code beside the repositories" if is_leftover else None
    if os.path.lexists(path) and not (path.is_file() and _ARCHIVE.search(path.resolve().name)):
        return "it is not a folder, a git URL, or a zip or tar archive"
    return None


def _origins_at(place: str) -> Iterator[Origin]:
    if url := _URL.fullmatch(without_credentials(place)):
        parts = url["path"].strip("/").removesuffix(".git").strip("/").split("/")
        yield Origin("/".join(parts[-2:]), "url", place)
        return
    path = Path(place).resolve()
    if path.is_dir():
        yield from origins_in(path, path.name)
    elif path.is_file():
        yield Origin(_ARCHIVE.sub("", path.name), "archive", str(path))
    else:
        raise TrainerError(f"{without_credentials(place)} does not exist")


def origins_in(folder: Path, name: str) -> Iterator[Origin]:
    """The folder itself, under `name`, or else the repositories in it, under their own paths."""
    listing = _list(folder)
    if _is_whole(folder, listing) or _is_plain_project(folder, listing):
        yield _origin(folder, name, listing)
    else:
        yield from _members(folder, listing, "")


def _members(folder: Path, listing: Listing, prefix: str) -> Iterator[Origin]:
    for name in sorted(filter(_ARCHIVE.search, listing.files)):
        yield Origin(prefix + _ARCHIVE.sub("", name), "archive", str((folder / name).resolve()))
    for name in sorted(listing.folders):
        child = folder / name
        if is_skipped(name) and not is_repository(child):
            continue
        inner = _list(child)
        if not _is_whole(child, inner) and _holds_repositories(child, inner, _DEEPEST_REPOSITORY):
            yield from _members(child, inner, f"{prefix}{name}/")
        else:
            yield _origin(child.resolve(), prefix + name, inner)


def _origin(folder: Path, name: str, listing: Listing) -> Origin:
    if _is_bare(listing):
        return Origin(name.removesuffix(".git") or folder.parent.name, "bare", str(folder))
    return Origin(name, "folder", str(folder))


def _is_whole(folder: Path, listing: Listing) -> bool:
    """Whether a folder is sure to be one repository."""
    if is_repository(folder) or _is_bare(listing):
        return True
    # An `npm install` in the wrong place leaves a manifest beside a user's repositories.
    has_manifest = any(is_manifest(folder / name) for name in listing.files)
    return has_manifest and sum(is_repository(folder / name) for name in listing.folders) < 2


def _is_plain_project(folder: Path, listing: Listing) -> bool:
    """Whether a folder has code of its own, and not just a script beside others' folders."""
    has_code = any(language_of(PurePath(name)) for name in listing.files)
    if not (has_code or listing.folders & _PARTS_OF_A_PROJECT):
        return False
    children = [folder / name for name in listing.folders if not is_skipped(name)]
    projects = sum(_is_whole(child, _list(child)) for child in children)
    is_collection = projects >= _FEWEST_PROJECTS and 2 * projects > len(children)
    return not (is_collection or _holds_repositories(folder, listing, 1))


def _is_bare(listing: Listing) -> bool:
    return "HEAD" in listing.files and "objects" in listing.folders


def _holds_repositories(folder: Path, listing: Listing, depth: int) -> bool:
    """Whether version control shows that the folder's children are separate works."""
    for child in (folder / name for name in listing.folders if not is_skipped(name)):
        inner = _list(child)
        if is_repository(child) or _is_bare(inner):
            return True
        if depth > 1 and _holds_repositories(child, inner, depth - 1):
            return True
    return False


def _list(folder: Path) -> Listing:
    """Return a folder's entries, however many. The server's own listing has a limit."""
    _, folders, files = next(os.walk(folder), ("", [], []))
    return Listing(frozenset(files), frozenset(folders))
