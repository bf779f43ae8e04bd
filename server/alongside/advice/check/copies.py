"""Tells other people's libraries, copied into a project, from its own code."""

import re
from itertools import pairwise
from pathlib import Path

from alongside.ecosystems import ecosystem_of
from alongside.model.catalogue import Catalogue
from alongside.project.file_system import list_folder
from alongside.reading import is_file

# Projects keep their own code in such folders too, so the name alone proves nothing.
_MAY_HOLD_COPIES = re.compile(
    r"(?:.*[-_])?(?:libs?|libraries|ext|extern|externals?|deps|overrides|public|static|wwwroot)",
    re.IGNORECASE,
)
_LICENCE = re.compile(r"licen[cs]e|copying", re.IGNORECASE)
_FEWEST_LIBRARIES = 3


def is_copied(catalogue: Catalogue, root: Path, folder: Path) -> bool:
    """Return whether a folder below a project's `root` is part of a copy of a library."""
    parts = folder.relative_to(root).parts
    folders = [root.joinpath(*parts[:count]) for count in range(len(parts) + 1)]
    for place, holder in enumerate(folders):
        if _MAY_HOLD_COPIES.fullmatch(holder.name) and (below := folders[place + 1 :]):
            names = (f"{vendor.name}/{each.name}" for vendor, each in pairwise(below))
            if any(map(catalogue.packages.exists, names)) or any(map(_has_licence, below)):
                return True
            if _holds_libraries(catalogue, holder):
                return True
    return False


def _has_licence(folder: Path) -> bool:
    listing = list_folder(folder)
    suffixes = ("", ".md", ".rst", ".txt")
    names = (name for name in listing.files | listing.folders if Path(name).suffix in suffixes)
    return any(map(_LICENCE.match, names))


def _holds_libraries(catalogue: Catalogue, folder: Path) -> bool:
    """Return whether most of its packages of source files are named as known libraries are."""
    marker = ecosystem_of(catalogue.language).package_marker
    if not marker or is_file(folder / marker):
        return False
    names = [name for name in list_folder(folder).folders if is_file(folder / name / marker)]
    libraries = (each for each in map(catalogue.id_of, names) if each is not None)
    known = sum(bool(catalogue.packaged[library]) for library in libraries)
    return known >= max(_FEWEST_LIBRARIES, len(names) / 2)
