"""The pack's tables from which the adoption ranker's features come."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from alongside.model.applications import Entries, Event
from alongside.model.catalogue import Catalogue
from alongside.model.model import Model
from alongside.model.pack import Pack, pack_bytes
from alongside.model.sparse import ids
from alongside.model.team.applications import with_team_applications
from alongside.model.vocabulary import RECENT_SET, Vocabulary
from alongside_trainer.adoption.timelines import Timeline
from alongside_trainer.adoption.timelines import timelines as timelines_of
from alongside_trainer.catalogue.facts import read_facts
from alongside_trainer.corpus.tables import Corpus, ManifestChange
from alongside_trainer.methods.encoder.examples import library_sets
from alongside_trainer.methods.encoder.tables import project_link_table

LEAST_REPOSITORIES = 10
_RECENT_MONTHS = 24


def entries_of(timelines: Sequence[Timeline]) -> Entries:
    """Return the table of what each timeline's project has done. Repositories go by their names."""
    now = max(month for timeline in timelines for month in timeline.states)
    rows: list[tuple[int, int, int]] = []
    for project, timeline in enumerate(timelines):
        events = dict.fromkeys(frozenset[int]().union(*timeline.states.values()), Event.REMOVED)
        events |= dict.fromkeys(timeline.at(now), Event.USES)
        for month, adopted in timeline.adoptions():
            for library in adopted:
                events[library] |= Event.ADOPTED
                events[library] |= Event.ADOPTED_RECENTLY * (now - month < _RECENT_MONTHS)
        rows += ((project, library, int(event)) for library, event in sorted(events.items()))
    projects, libraries, events_column = map(ids, zip(*rows, strict=True))
    repositories = np.unique([timeline.repo for timeline in timelines], return_inverse=True)[1]
    return Entries(projects, libraries, events_column.astype(np.uint8), repositories)


def with_adoption_tables(content: bytes, corpus: Corpus, facts: Path | None) -> bytes:
    """Return the pack with these tables, or as it is if too few repositories have a history."""
    pack = Pack(content, "the pack")
    catalogue = Model(pack).catalogue
    found = timelines_of(corpus.history, catalogue)
    if len({timeline.repo for timeline in found}) < LEAST_REPOSITORIES:
        return content
    return pack_bytes(pack.header, pack.sections() | _sections(catalogue, corpus, found, facts))


def with_team_history(content: bytes, history: Sequence[ManifestChange]) -> bytes:
    """Return the pack with a team's projects among its applications, in place of any earlier."""
    pack = Pack(content, "the pack")
    found = timelines_of(history, Model(pack).catalogue)
    return with_team_applications(pack, entries_of(found)) if found else content


def _sections(
    catalogue: Catalogue, corpus: Corpus, timelines: Sequence[Timeline], facts: Path | None
) -> dict[str, Any]:
    """Return the applications' table, and the tables about all other projects."""
    applications = {timeline.repo for timeline in timelines} | corpus.applications
    sets = library_sets(corpus, Vocabulary(catalogue, (), ()))
    others = [
        found._replace(libraries=sorted({*catalogue.mains[found.libraries].tolist()}))
        for found in sets
        if found.repo not in applications
    ] or sets
    uses = {(s.repo, library) for s in others if s.kind == RECENT_SET for library in s.libraries}
    repositories = np.bincount(ids(library for _, library in uses), minlength=len(catalogue))
    registry, normalise = (
        read_facts(facts, catalogue.language).releases,
        catalogue.language.normalise_package,
    )
    packages = (catalogue.library(library).package or "" for library in range(len(catalogue)))
    downloads = [
        release.downloads if release else 0
        for release in map(registry.get, map(normalise, packages))
    ]
    popularity = np.column_stack([repositories, np.minimum(downloads, 2**31)]).astype(np.uint32)
    return {
        **entries_of(timelines).sections(),
        "applications/popularity": popularity,
        **project_link_table(catalogue, others),
    }
