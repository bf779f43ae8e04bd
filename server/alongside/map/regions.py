"""Names the parts of the map, after the categories, jobs and hosts of the libraries there."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.model.guide import NO_HOST, NO_JOB, Guide
from alongside.model.sparse import Floats, Ids

PRECISION = 4
"""Decimal places of a position, which is about all that a pack keeps."""
_REGION_RADIUS = 0.16
_TOPIC_RADIUS = 0.05
_LEAST_FOR_TOPIC = 5
_CANDIDATES = 200


class Region(NamedTuple):
    """`size` of the libraries that `name` speaks of lie around this place."""

    name: str
    category: str
    x: float
    y: float
    size: int


def regions(guide: Guide, shown: Ids) -> list[Region]:
    """One for each category, the largest first."""
    found = (
        _region(guide, guide.category_names[category], members, _REGION_RADIUS)
        for category, members in _groups(shown, guide.categories[shown], 0, least=1)
    )
    return sorted(found, key=lambda region: -region.size)


def topics(guide: Guide, shown: Ids) -> list[Region]:
    """Smaller regions, the largest first: where a job's libraries or a host's plug-ins gather."""
    jobs, libraries = guide.job_names, guide.catalogue.names
    by_job = _groups(shown, guide.jobs[shown, 0], NO_JOB, _LEAST_FOR_TOPIC)
    by_host = _groups(shown, guide.hosts[shown], NO_HOST, _LEAST_FOR_TOPIC)
    found = [
        *(_region(guide, jobs[job], members, _TOPIC_RADIUS) for job, members in by_job),
        *(_region(guide, f"for {libraries[host]}", each, _TOPIC_RADIUS) for host, each in by_host),
    ]
    gathered = (topic for topic in found if topic.size >= _LEAST_FOR_TOPIC)
    return sorted(gathered, key=lambda topic: -topic.size)


def _groups(shown: Ids, labels: NDArray[Any], none: int, least: int) -> Iterator[tuple[int, Ids]]:
    for label, size in zip(*np.unique(labels, return_counts=True), strict=True):
        if label != none and size >= least:
            yield int(label), shown[labels == label]


def _region(guide: Guide, name: str, members: Ids, radius: float) -> Region:
    """At the thickest crowd of `members`: the mean of a group in two parts may lie in neither."""
    crowd = members[_thickest(guide.places[members], radius)]
    x, y = (round(float(each), PRECISION) for each in guide.places[crowd].mean(0))
    category = guide.category_names[np.bincount(guide.categories[crowd]).argmax()]
    return Region(name, category, x, y, len(crowd))


def _thickest(places: Floats, radius: float) -> Ids:
    points = places[:, 0] + 1j * places[:, 1]
    near = np.abs(points[:_CANDIDATES, None] - points) < radius
    return np.flatnonzero(near[near.sum(1).argmax()])
