"""Labels for areas of the map, from the categories, jobs and hosts of their libraries."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.model.metadata import NO_HOST, NO_JOB, LibraryMetadata
from alongside.model.sparse import Floats, Ids

PRECISION = 4
"""Decimal places of a coordinate, about the precision that a pack stores."""
_REGION_RADIUS = 0.16
_TOPIC_RADIUS = 0.05
_MIN_TOPIC_SIZE = 5
_CENTRE_CANDIDATES = 200
"""How many of a group's most used libraries are tried as its centre."""


class Region(NamedTuple):
    """A label and its position. `size` counts the group's libraries near that position."""

    name: str
    category: str
    x: float
    y: float
    size: int


def regions(metadata: LibraryMetadata, shown: Ids) -> list[Region]:
    """One region for each category, the largest first."""
    found = (
        _region(metadata, metadata.category_names[category], members, _REGION_RADIUS)
        for category, members in _groups(shown, metadata.categories[shown], 0, min_size=1)
    )
    return sorted(found, key=lambda region: -region.size)


def topics(metadata: LibraryMetadata, shown: Ids) -> list[Region]:
    """Smaller regions, the largest first: clusters of one job or of one host's plug-ins."""
    jobs, libraries = metadata.job_names, metadata.catalogue.names
    by_job = _groups(shown, metadata.jobs[shown, 0], NO_JOB, _MIN_TOPIC_SIZE)
    by_host = _groups(shown, metadata.hosts[shown], NO_HOST, _MIN_TOPIC_SIZE)
    found = [
        *(_region(metadata, jobs[job], members, _TOPIC_RADIUS) for job, members in by_job),
        *(
            _region(metadata, f"for {libraries[host]}", each, _TOPIC_RADIUS)
            for host, each in by_host
        ),
    ]
    large_enough = (topic for topic in found if topic.size >= _MIN_TOPIC_SIZE)
    return sorted(large_enough, key=lambda topic: -topic.size)


def _groups(
    shown: Ids, labels: NDArray[Any], no_label: int, min_size: int
) -> Iterator[tuple[int, Ids]]:
    for label, size in zip(*np.unique(labels, return_counts=True), strict=True):
        if label != no_label and size >= min_size:
            yield int(label), shown[labels == label]


def _region(metadata: LibraryMetadata, name: str, members: Ids, radius: float) -> Region:
    """The region at the densest cluster of `members`. Their mean may lie between clusters."""
    cluster = members[_densest(metadata.places[members], radius)]
    x, y = (round(float(each), PRECISION) for each in metadata.places[cluster].mean(0))
    category = metadata.category_names[np.bincount(metadata.categories[cluster]).argmax()]
    return Region(name, category, x, y, len(cluster))


def _densest(places: Floats, radius: float) -> Ids:
    """The indexes of the points in the fullest circle of `radius`."""
    points = places[:, 0] + 1j * places[:, 1]
    near = np.abs(points[:_CENTRE_CANDIDATES, None] - points) < radius
    return np.flatnonzero(near[near.sum(1).argmax()])
