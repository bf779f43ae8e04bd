"""Which libraries could take another's place, and in what order to name them."""

import numpy as np

from alongside.model.fit_rules import Stack, framework_jobs, suits_platform
from alongside.model.metadata import BUILT_IN, NO_JOB, LibraryMetadata, Mask, Role
from alongside.model.sparse import Floats, ids

_SHARED_BY_ALL_DRIVERS = "main database"
"""A project has one, but a driver for MySQL cannot replace one for PostgreSQL."""
# Weights beside the logarithm of present-day use.
_MIGRATIONS = 2
_SIMILARITY = 8


def rivals(metadata: LibraryMetadata, library: int, stack: Stack | None = None) -> Mask:
    """Return the packages, living or not, that could replace `library`.

    They are its successor, and those with a job of its own that need no host or runtime besides
    its own and those of `stack`.
    """
    catalogue, main = metadata.catalogue, metadata.catalogue.main_of(library)
    stack = stack or Stack(ids(()))
    hosts = ids(host.library for host in metadata.hosts_of(library))
    runtimes = metadata.runtimes_of(library)
    platform = stack._replace(
        libraries=np.concatenate([stack.libraries, hosts]),
        runtimes=[*runtimes, *(stack.runtimes or ())] if runtimes else stack.runtimes,
    )
    found = metadata.with_a_job(replaceable_jobs(metadata, library))
    found &= suits_platform(metadata, platform) & (metadata.hosts != main)
    found &= catalogue.packaged & catalogue.is_main
    is_framework = metadata.with_a_job(framework_jobs(metadata))
    if not is_framework[library]:  # Nobody takes up Django for its ORM.
        found &= ~is_framework
    found[hosts] = False
    if (successor := successor_of(metadata, library)) is not None:
        found[successor] = catalogue.packaged[successor]
    found[main] = False
    return found


def is_current(metadata: LibraryMetadata) -> Mask:
    """Return the living libraries that people choose today."""
    is_chosen: Mask = ~metadata.is_transitive & (metadata.roles != Role.DATED)
    return metadata.catalogue.advisable & is_chosen


def replaceable_jobs(metadata: LibraryMetadata, library: int) -> list[int]:
    """Return the jobs in which another library could replace this one."""
    jobs, names = metadata.jobs[library].tolist(), metadata.job_names
    return [job for job in jobs if job != NO_JOB and names[job] != _SHARED_BY_ALL_DRIVERS]


def successor_of(metadata: LibraryMetadata, library: int) -> int | None:
    """Return the library that the users of a retired or dated one move to, if it is known."""
    catalogue = metadata.catalogue
    package = catalogue.library(library).successor or metadata.about(library).instead
    found = catalogue.for_package(package) if package and not package.startswith(BUILT_IN) else []
    return catalogue.main_of(found[0]) if found else None


def rival_scores(metadata: LibraryMetadata, library: int, stack: Stack | None = None) -> Floats:
    """Return how likely a replacement each rival is, and -inf for every other library."""
    similarity = metadata.vectors.products(metadata.vectors.rows(library))
    scores = metadata.popularity + _SIMILARITY * similarity
    for rival, repositories in metadata.migrations_from(library).items():
        scores[rival] += _MIGRATIONS * np.log1p(repositories)
    scores[~rivals(metadata, library, stack)] = -np.inf
    if (successor := successor_of(metadata, library)) is not None and scores[successor] > -np.inf:
        scores[successor] = scores.max() + 1
    return scores
