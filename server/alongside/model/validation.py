"""Checks all of a pack that comes from elsewhere, once, so that the server can trust it.

A checksum shows that a pack is as its maker left it, and no more.
"""

import re
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from alongside.model.catalogue import WRITABLE_IMPORT, Catalogue, Status
from alongside.model.metadata import (
    DIMENSIONS,
    MIGRATIONS,
    NO_HOST,
    REPOSITORY,
    LibraryMetadata,
    Role,
)
from alongside.model.model import Model
from alongside.model.model_input import ModelInput
from alongside.model.pack import Pack, PackError, read_pack
from alongside.model.packages import NEWEST, TextTable
from alongside.model.sparse import Rows
from alongside.source.imports import FileUsage, Import

# All of these can end up in a user's source file, manifest or terminal.
_NAME = re.compile(r"[\w@][\w@.:/+-]*")
_LIBRARY = re.compile(rf"{_NAME.pattern}(\\\w+)*")
"""A namespace of PHP's has backslashes."""
_VERSION = re.compile(rf"{NEWEST}?[\w.!+-]*")
_LABEL = re.compile(r"[^\x00-\x1f]{0,100}")
_LARGEST_NUMBER = 1e5
"""Trained weights are far smaller, and products of such numbers cannot overflow."""
_TRIED_LIBRARIES = 20


def read_checked_pack(path: Path) -> Pack:
    """Return the pack at `path` if it is sound. Raises `PackError`."""
    return check_pack(read_pack(path), str(path))


def check_pack(pack: Pack, origin: str) -> Pack:
    """Return `pack` if it is sound. Raises `PackError`."""
    try:
        with np.errstate(all="raise", under="ignore"):
            model, sections = Model(pack), pack.sections()
            counts = (pack.header.get(key, 0) for key in ("files", "public_applications"))
            _require(all(type(n) is int and 0 <= n < 2**31 for n in counts), "its header is odd")
            _check_catalogue(model.catalogue, sections)
            _check_arrays(sections, len(model.catalogue))
            _check_counts(sections, model)
            _check_metadata(model.metadata, sections)
            _try_questions(model)
    except PackError:
        raise
    except Exception as error:  # A section of the wrong shape can fail in any way at all.
        raise PackError(f"{origin} is not a sound model pack: {error}") from error
    return pack


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


def _require_like(pattern: re.Pattern[str], texts: Iterable[str]) -> None:
    for text in texts:
        _require(pattern.fullmatch(text), f"it holds the odd text {text[:80]!r}")


def _check_catalogue(catalogue: Catalogue, sections: Mapping[str, Any]) -> None:
    size = len(catalogue)
    columns = catalogue.repositories, catalogue.advisable, catalogue.importable
    _require(size and all(c.shape == (size,) for c in columns), "its catalogue is uneven")
    _require(len({*catalogue.names}) == size, "its catalogue repeats a name")
    _require(catalogue.repositories.min() >= 0, "its catalogue has a negative count")
    imports: list[Import] = []
    for library_id, library in enumerate(map(catalogue.library, range(size))):
        _require_like(_LIBRARY, (library.name, library.successor or library.name))
        _require_like(_NAME, library.providers)
        _require(
            library.status is Status.ACTIVE or not library.private,
            "a private library is not active",
        )
        imports += catalogue.usual_imports(library_id)
    _require_like(_NAME, catalogue.provided)
    for name, _ in TextTable(sections["catalogue/statements"]).items():
        for found in catalogue.statements(name):
            _require(all(0 <= count < 2**31 for count in found[2:]), f"{name!r} has odd counts")
            imports.append(found.statement)
    _require_like(WRITABLE_IMPORT, map(" ".join, {*imports}))

    packages = sections["catalogue/packages"]
    _require_like(_NAME, catalogue.packages.popular)
    _require_like(_NAME, filter(None, packages["retired"].values()))
    for package, spelling in TextTable(packages.get("spellings", [])).items():
        _require(spelling.isascii() and spelling.lower() == package, f"{package!r} is misspelt")
    _require_like(_VERSION, {version for _, version in TextTable(packages["versions"]).items()})
    if packages.get("has_requirements"):
        rows = TextTable(sections["catalogue/requirements"]).items()
        _require_like(_NAME, {name for _, row in rows for name in row.split()})


def _check_arrays(sections: Mapping[str, Any], size: int) -> None:
    arrays = {name: array for name, array in sections.items() if isinstance(array, np.ndarray)}
    for name, array in arrays.items():
        _require(array.dtype.kind in "biuf", f"{name} does not hold numbers")
        if array.dtype.kind == "f":
            _require(float(abs(array).max(initial=0)) < _LARGEST_NUMBER, f"{name} is out of range")

    lists = {name: len(text.splitlines()) for name, text in sections["vocabulary"].items()}
    rows = size + lists["details"] + lists["words"]
    lengths = dict.fromkeys(("projects", "families", "traits"), size)
    lengths |= dict.fromkeys(("encoder/codes", "encoder/scales"), rows)
    heights = dict.fromkeys(("names", "bindings"), lists.get("terms")) | {"hints": rows}
    heights["guide/postings"] = len(sections["guide/terms"].split("\n"))
    for name in (name.removesuffix("/offsets") for name in arrays if name.endswith("/offsets")):
        offsets, columns, values = (arrays[f"{name}/{part}"] for part in Rows._fields)
        _require(
            offsets.shape == ((heights.get(name, size) or 0) + 1,)
            and offsets.dtype.kind in "iu"
            and offsets[0] == 0
            and (offsets[:-1] <= offsets[1:]).all()
            and columns.shape == (offsets[-1],)
            and values.shape == (*columns.shape, *[2] * (name == "team_pairs"))
            and (name.endswith("links") or (values >= 0).all()),
            f"the table {name} has the wrong shape",
        )
    for name, array in arrays.items():
        _require(name not in lengths or len(array) == lengths[name], f"{name} has the wrong length")
        if name.endswith(("/columns", "/libraries")) or name == "families":
            is_inside = array.dtype.kind in "iu" and ((array >= 0) & (array < size)).all()
            _require(is_inside, f"{name} points outside the catalogue")


def _check_counts(sections: Mapping[str, Any], model: Model) -> None:
    """Refuse a total of zero, since counts are shown as shares of their totals."""
    projects = sections["projects"]
    _require(projects.ndim == 1 and projects.min() >= 0, "projects has a negative count")
    totals = np.repeat(projects, np.diff(sections["pairs/offsets"].astype(np.intp)))
    _require((totals >= 1).all(), "pairs counts more projects than there are")
    if model.catalogue.private.any():
        _require((sections["team_pairs/values"] >= 1).all(), "team_pairs has a count of nothing")
        is_private = model.catalogue.private[sections["team_pairs/columns"]]
        _require(is_private.all(), "team_pairs points to a public library")


def _check_metadata(metadata: LibraryMetadata, sections: Mapping[str, Any]) -> None:
    size = len(metadata.catalogue)
    shapes: dict[str, tuple[int, ...]]
    shapes = dict.fromkeys(("categories", "hosts", "uses", "standing", "scales"), (size,))
    shapes |= {"jobs": (size, 2), "places": (size, 2), "codes": (size, DIMENSIONS)}
    for name, shape in shapes.items():
        _require(sections[f"guide/{name}"].shape == shape, f"guide/{name} has the wrong shape")
    for labels, least, end in (
        (metadata.categories, 0, len(metadata.category_names)),
        (metadata.jobs, 0, len(metadata.job_names)),
        (metadata.hosts, NO_HOST, size),
        (metadata.roles, 0, len(Role)),
    ):
        is_inside = labels.dtype.kind in "iu" and least <= labels.min() and labels.max() < end
        _require(is_inside, "its metadata has a label that it does not list")
    lists = sections["guide/lists"]
    runtimes, hosts = lists.get("runtimes", {}), lists.get("hosts", [])
    named = [*chain(*runtimes.values()), *(library for row in hosts for library in row[:2])]
    _require(all(type(n) is int and 0 <= n < size for n in named), "a host is not in its catalogue")
    if (moves := sections.get(MIGRATIONS)) is not None:
        is_table = moves.dtype.kind == "i" and moves.shape[1:] == (3,) and (moves >= 0).all()
        _require(is_table and (moves[:, :2] < size).all(), "a migration is not in its catalogue")
    metadata.hosted_by(np.arange(size))
    metadata.sharing_a_job(np.arange(size), filled_once=True)
    abouts = [*map(metadata.about, range(size))]
    _require_like(_LABEL, [*runtimes, *(about.instead or "" for about in abouts)])
    _require_like(_LABEL, [*metadata.category_names, *metadata.job_names, metadata.date or ""])
    _require_like(REPOSITORY, filter(None, (about.repository for about in abouts)))


def _try_questions(model: Model) -> None:
    """Run each kind of query once, since mismatched shapes or features fail only in use."""
    catalogue = model.catalogue
    tried = [*range(len(catalogue))[:_TRIED_LIBRARIES], len(catalogue) - 1]
    imports = tuple(Import(catalogue.names[library]) for library in tried)
    project_imports = model.project_imports({"other": FileUsage(imports[1::2])})
    for inputs in (
        ModelInput(FileUsage()),
        ModelInput(FileUsage(imports[::4], frozenset(catalogue.names)), project_imports),
    ):
        for rank in model.next_imports, model.next_dependencies, model.discoveries:
            scores = rank(inputs)
            _require(scores.shape == (len(catalogue),), "its scores have the wrong shape")
            _require((scores < np.inf).all(), "its scores are not numbers")
        for library in tried:
            model.companions(library)
            names = map(catalogue.language.bound_name, catalogue.usual_imports(library))
            for name in filter(None, names):
                model.imports_for(name, inputs)
    model.library_vectors()
