"""What a colleague would bring up, and what not, however often it comes with a project's libraries.

Gains and losses are in units of log-probability.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from alongside.model.metadata import LibraryMetadata, Role
from alongside.model.sparse import Floats, Ids, best, ids

RIVAL = 2.2
_RIVAL_FRAMEWORK = 3.0
_STRAY_PLUGIN = 4.0
_TRANSITIVE, _DATED = 5.5, 4.0
_UNDESCRIBED = 0.4
_GUESSED_ROLE = 0.5
"""The share of a loss that is left where a library's job and host are only inferred."""
_FRAMEWORK = 1.5  # Nobody adds one as an afterthought.
_PLUGINS_OF_A_FRAMEWORK = 6
_TOOL_PLUGIN = 1.5  # Only a configuration file imports one.
_ONE_REPOSITORY = 3.0
_FAME, _MOST_FAME = 2.2, 2.5
_WELL_KNOWN = 50
_SEASONED = 4
"""Whoever has chosen this many libraries has heard of the well-known ones."""
_PROJECTS_FOR_FAME = 150
"""With fewer, too little is known of the other libraries for them to take the lead."""
_TOPIC = 2.0
_SHORTLIST = 150
_SAME_CATEGORY, _SAME_JOB, _SAME_SCOPE = 0.12, 1.0, 0.7


def telling(metadata: LibraryMetadata, libraries: list[int]) -> list[int]:
    """Without plumbing, which says how a list was made and not what its project is about."""
    chosen: list[int] = ids(libraries)[metadata.roles[libraries] != Role.TRANSITIVE.value].tolist()
    return chosen or libraries


def penalties(metadata: LibraryMetadata, had: Ids) -> Floats:
    """What each library loses beside those given."""
    stack, at_home = metadata.with_hosts(had), metadata.hosted_by(had)
    # Plumbing fills no place: urllib3 in a lock file is no reason to keep quiet about httpx.
    chosen = stack[(metadata.roles[stack] == Role.CHOSEN) | (metadata.roles[stack] == Role.DATED)]
    is_framework = _frameworks(metadata)
    is_exclusive = is_framework | metadata.sharing_a_job(chosen[is_framework[chosen]])
    is_exclusive |= _in_category(
        metadata, "database"
    )  # A project has one SQL database, and one ORM.
    # A part of what is in use has its job, and is no rival.
    is_part = at_home & (metadata.jobs[:, 0] == metadata.jobs[:, 0].take(metadata.hosts))
    misplaced = (metadata.sharing_a_job(chosen) & ~is_part) * (
        RIVAL + _RIVAL_FRAMEWORK * is_exclusive
    )
    misplaced += _STRAY_PLUGIN * (metadata.is_plugin & ~at_home)
    misplaced *= np.where(metadata.roles == Role.UNDESCRIBED, _GUESSED_ROLE, 1)
    return np.asarray(metadata.by_role(_UNDESCRIBED, _TRANSITIVE, _DATED) + misplaced, np.float32)


def rerank(metadata: LibraryMetadata, scores: Floats, had: Ids, projects: Floats) -> Floats:
    """From how well each library fits a project, to how much its author gains by hearing of it."""
    if not len(had):
        return scores - penalties(metadata, had)
    is_tool = _in_category(metadata, "tooling")
    lost = _FRAMEWORK * _frameworks(metadata) + _TOOL_PLUGIN * (is_tool & metadata.is_plugin)
    lost += _ONE_REPOSITORY * ((metadata.catalogue.repositories < 2) & ~metadata.catalogue.private)
    seasoning = min(1, (len(had) - 1) / (_SEASONED - 1))
    lost += seasoning * _fame(projects) * ~metadata.hosted_by(had)
    news: Floats = np.subtract(scores, lost + penalties(metadata, had), dtype=np.float32)
    leading = best(news, _SHORTLIST, -np.inf)
    likeness = metadata.vectors.rows(leading) @ metadata.vectors.rows(had).T
    news[leading] += _TOPIC * likeness.max(1, initial=0)
    return news


def diversify(
    metadata: LibraryMetadata, candidates: list[int], scores: Floats, count: int
) -> dict[int, float]:
    """The best, in order, where each loses for those of its kind that came before."""
    libraries = ids(candidates)
    left = scores[libraries]
    scopes = np.array([metadata.catalogue.names[each].rpartition("/")[0] for each in candidates])
    costs = (
        (metadata.categories[libraries], _SAME_CATEGORY),
        (metadata.jobs[libraries, 0], _SAME_JOB),
        (scopes, _SAME_SCOPE),
    )
    chosen = {}
    for _ in range(min(count, len(candidates))):
        place = left.argmax()
        chosen[candidates[place]] = float(left[place])
        for labels, cost in costs:
            if labels[place]:
                left[labels == labels[place]] -= cost
        left[place] = -np.inf
    return chosen


def _in_category(metadata: LibraryMetadata, name: str) -> NDArray[np.bool_]:
    return np.equal(metadata.categories, [*metadata.category_names, name].index(name))


def _fame(projects: Floats) -> Floats:
    known = max(1, projects[best(projects, _WELL_KNOWN, -1)].min())
    fame: Floats = np.minimum(np.log1p((projects / known) ** 2), _MOST_FAME)
    return fame * np.float32(_FAME * min(1, known / _PROJECTS_FOR_FAME))


@lru_cache(maxsize=8)
def _frameworks(metadata: LibraryMetadata) -> NDArray[np.bool_]:
    hosts = metadata.hosts[metadata.is_plugin & (metadata.roles != Role.UNDESCRIBED)]
    return np.bincount(hosts, minlength=len(metadata.hosts)) >= _PLUGINS_OF_A_FRAMEWORK
