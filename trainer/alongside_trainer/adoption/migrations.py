"""Counts the repositories that replaced one library with a rival."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from alongside.model.fit_rules import Stack
from alongside.model.metadata import MIGRATIONS, LibraryMetadata
from alongside.model.model import Model
from alongside.model.pack import Pack, pack_bytes
from alongside.model.rivals import rivals
from alongside.model.sparse import ids
from alongside_trainer.adoption.timelines import Timeline, timelines
from alongside_trainer.corpus.tables import ManifestChange

_MONTHS_OF_OVERLAP = 6
"""A project often has both libraries for a while."""


def with_migrations(content: bytes, history: Iterable[ManifestChange]) -> bytes:
    """Return the pack, which must have its metadata, with the migrations of `history`."""
    pack = Pack(content, "the pack")
    metadata = Model(pack).metadata
    rows = migration_rows(timelines(history, metadata.catalogue), metadata)
    return pack_bytes(pack.header, pack.sections() | {MIGRATIONS: rows})


def migration_rows(projects: Iterable[Timeline], metadata: LibraryMetadata) -> NDArray[np.int32]:
    counts = sorted(count_migrations(projects, metadata).items())
    return np.array([(*pair, count) for pair, count in counts], np.int32).reshape(-1, 3)


def count_migrations(
    projects: Iterable[Timeline], metadata: LibraryMetadata
) -> Counter[tuple[int, int]]:
    """Return the number of repositories for each pair of a library and its replacement."""
    seen = {(project.repo, *pair) for project in projects for pair in _moves(project, metadata)}
    return Counter((old, new) for _, old, new in seen)


def _moves(project: Timeline, metadata: LibraryMetadata) -> Iterator[tuple[int, int]]:
    """Yield each library that left for good, with each rival that had lately arrived."""
    adopted = {library: month for month, new in project.adoptions() for library in new}
    for (_, before), (month, after) in pairwise(project.states.items()):
        recent = [n for n in after & adopted.keys() if month - adopted[n] <= _MONTHS_OF_OVERLAP]
        later = (state for when, state in project.states.items() if when >= month)
        for old in before.difference(*later) if recent else ():
            is_rival = rivals(metadata, old, Stack(ids(before & after)))
            yield from ((old, new) for new in recent if is_rival[new])
