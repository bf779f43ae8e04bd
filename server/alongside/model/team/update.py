"""Carries a team's private libraries over to a newer model. It needs no corpus and no training."""

from collections import defaultdict
from typing import Any

import numpy as np

from alongside.model.applications import Entries
from alongside.model.catalogue import Catalogue, Library, Status
from alongside.model.metadata import Mask, about_rows
from alongside.model.model import Model
from alongside.model.pack import Pack, Sections, pack_bytes
from alongside.model.sparse import Ids, ids
from alongside.model.team.applications import team_applications, with_team_applications
from alongside.model.team.catalogue import extend_catalogue, part_of_catalogue
from alongside.model.team.metadata import extend_metadata
from alongside.model.team.tables import BY_TERM, Cells, entries, make_room, with_counts, with_terms
from alongside.model.team.vectors import GONE, carry_vectors
from alongside.model.vectors import Vectors


def is_outdated(team: Pack, base: Pack) -> bool:
    """Return whether `team` was tuned, and from an older model than `base`."""
    is_tuned = team.header["method"] == "encoder" and team.has("team_pairs")
    return is_tuned and _recency(team) < _recency(base)


def _recency(pack: Pack) -> tuple[str, int]:
    """Return the month of the pack's facts, and its number of files. Tuning keeps both."""
    return pack.json("guide/lists")["date"] or "", pack.header.get("files", 0)


def updated(team: Pack, base: Pack) -> bytes:
    """Return the bytes of `base` with all that tuning added to `team`."""
    old, model = Model(team).catalogue, Model(base)
    known, earlier, sections = model.catalogue, team.sections(), base.sections()
    marked = np.flatnonzero(old.private).tolist()
    private = ids(each for each in marked if not _is_public(old.library(each), model))
    if not len(private):
        return base.content
    carried = ids([*private, *_namespaces(old, private, known)])
    sections |= extend_catalogue(sections, known, part_of_catalogue(earlier, old, carried.tolist()))
    catalogue = Catalogue(old.language.name, lambda name: sections[f"catalogue/{name}"])
    new_ids = ids(GONE if (i := catalogue.id_of(name)) is None else i for name in old.names)

    sections |= make_room(sections, len(catalogue) - len(known), new_ids[carried])
    sections |= _word_tables(sections, earlier, private, new_ids)
    sections |= _count_tables(sections, earlier, private, new_ids, catalogue)
    sections["traits"][new_ids[private]] = earlier["traits"][private]
    sections["families"] = _families(sections["families"], earlier["families"], carried, new_ids)
    vectors = Vectors._make(part[carried] for part in Vectors.read(team, "guide"))
    abouts = [*map(about_rows(earlier).__getitem__, carried)]
    sections |= extend_metadata(sections, new_ids[carried], vectors, abouts)
    sections |= carry_vectors(
        team, Pack(pack_bytes(base.header, sections), "the pack"), private, new_ids
    )

    pack = Pack(pack_bytes(base.header, sections), "the pack")
    if (projects := team_applications(team)) is None:
        return pack.content
    libraries = new_ids[projects.libraries]
    kept = libraries != GONE
    mains = catalogue.mains[libraries[kept]]
    moved = Entries(projects.projects[kept], mains, projects.events[kept], projects.repositories)
    return with_team_applications(pack, moved)


def _is_public(library: Library, model: Model) -> bool:
    """Return whether it is a well-known package, which only the older model lacked."""
    found = model.catalogue.id_of(library.name)
    if found is None or not model.metadata.is_described[found]:
        return False
    return not {*library.providers}.isdisjoint(model.catalogue.library(found).providers)


def _namespaces(old: Catalogue, private: Ids, known: Catalogue) -> list[int]:
    """Return the namespaces that `known` lacks, such as `acme` for a private `acme.billing`."""

    def is_namespace(catalogue: Catalogue, name: str) -> bool:
        found = catalogue.id_of(name)
        return found is not None and catalogue.library(found).status is Status.NAMESPACE

    above = {name for each in private for name in old.language.library_names(old.names[each])}
    wanted = {name for name in above if is_namespace(old, name) and not is_namespace(known, name)}
    return [library for library, name in enumerate(old.names) if name in wanted]


def _word_tables(sections: Sections, earlier: Sections, private: Ids, new_ids: Ids) -> Sections:
    old_terms = earlier["vocabulary"]["terms"].splitlines()
    terms = {term: row for row, term in enumerate(sections["vocabulary"]["terms"].splitlines())}
    found: dict[str, dict[int, dict[int, float]]] = {name: defaultdict(dict) for name in BY_TERM}
    for name, cells in found.items():
        rows, columns, values = entries(earlier, name)
        for entry in np.flatnonzero(np.isin(columns, private)):
            row = terms.setdefault(old_terms[rows[entry]], len(terms))
            cells[row][new_ids[columns[entry]]] = values[entry]
    return with_terms(sections, terms, found)


def _count_tables(
    sections: Sections, earlier: Sections, private: Ids, new_ids: Ids, catalogue: Catalogue
) -> Sections:
    is_known = new_ids != GONE
    is_advisable = is_known & catalogue.advisable[new_ids]
    is_private = np.isin(np.arange(len(new_ids)), private)

    def moved(name: str, kept_rows: Mask, kept_columns: Mask) -> Cells:
        rows, columns, values = entries(earlier, name)
        cells: dict[int, dict[int, Any]] = defaultdict(dict)
        for entry in np.flatnonzero(kept_rows[rows] & kept_columns[columns]):
            cells[new_ids[rows[entry]]][new_ids[columns[entry]]] = values[entry]
        return cells

    projects = dict(zip(new_ids[private], earlier["projects"][private], strict=True))
    return with_counts(
        sections,
        projects,
        moved("pairs", is_private, is_advisable),
        moved("team_pairs", is_known, is_private),
    )


def _families(families: Ids, old_families: Ids, carried: Ids, new_ids: Ids) -> Ids:
    """Return the families, where each library `carried` is with the libraries that it was with."""
    is_public = new_ids != GONE
    is_public[carried] = False
    pairs = zip(old_families[is_public], families[new_ids[is_public]], strict=True)
    numbers: dict[int, int] = dict(pairs)
    families = families.astype(np.intp)
    for library in carried:
        families[new_ids[library]] = numbers.setdefault(old_families[library], families.max() + 1)
    return np.unique(families, return_inverse=True)[1].astype(np.min_scalar_type(len(families)))
