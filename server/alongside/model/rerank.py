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
_PLUMBING, _DATED = 5.5, 4.0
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


def telling(guide: LibraryMetadata, libraries: list[int]) -> list[int]:
    """Without plumbing, which says how a list was made and not what its project is about."""
    chosen: list[int] = ids(libraries)[guide.uses[libraries] != Role.PLUMBING.value].tolist()
    return chosen or libraries


def penalties(guide: LibraryMetadata, had: Ids) -> Floats:
    """What each library loses beside those given."""
    stack, at_home = guide.with_hosts(had), guide.hosted_by(had)
    # Plumbing fills no place: urllib3 in a lock file is no reason to keep quiet about httpx.
    chosen = stack[(guide.uses[stack] == Role.CHOSEN) | (guide.uses[stack] == Role.DATED)]
    is_framework = _frameworks(guide)
    is_exclusive = is_framework | guide.sharing_a_job(chosen[is_framework[chosen]])
    is_exclusive |= _in_category(guide, "database")  # A project has one SQL database, and one ORM.
    # A part of what is in use has its job, and is no rival.
    is_part = at_home & (guide.jobs[:, 0] == guide.jobs[:, 0].take(guide.hosts))
    misplaced = (guide.sharing_a_job(chosen) & ~is_part) * (RIVAL + _RIVAL_FRAMEWORK * is_exclusive)
    misplaced += _STRAY_PLUGIN * (guide.is_plugin & ~at_home)
    misplaced *= np.where(guide.uses == Role.UNDESCRIBED, _GUESSED_ROLE, 1)
    return np.asarray(guide.by_use(_UNDESCRIBED, _PLUMBING, _DATED) + misplaced, np.float32)


def rerank(guide: LibraryMetadata, scores: Floats, had: Ids, projects: Floats) -> Floats:
    """From how well each library fits a project, to how much its author gains by hearing of it."""
    if not len(had):
        return scores - penalties(guide, had)
    is_tool = _in_category(guide, "tooling")
    lost = _FRAMEWORK * _frameworks(guide) + _TOOL_PLUGIN * (is_tool & guide.is_plugin)
    lost += _ONE_REPOSITORY * ((guide.catalogue.repositories < 2) & ~guide.catalogue.private)
    seasoning = min(1, (len(had) - 1) / (_SEASONED - 1))
    lost += seasoning * _fame(projects) * ~guide.hosted_by(had)
    news: Floats = np.subtract(scores, lost + penalties(guide, had), dtype=np.float32)
    leading = best(news, _SHORTLIST, -np.inf)
    likeness = guide.vectors.rows(leading) @ guide.vectors.rows(had).T
    news[leading] += _TOPIC * likeness.max(1, initial=0)
    return news


def diversify(
    guide: LibraryMetadata, candidates: list[int], scores: Floats, count: int
) -> dict[int, float]:
    """The best, in order, where each loses for those of its kind that came before."""
    libraries = ids(candidates)
    left = scores[libraries]
    scopes = np.array([guide.catalogue.names[each].rpartition("/")[0] for each in candidates])
    costs = (
        (guide.categories[libraries], _SAME_CATEGORY),
        (guide.jobs[libraries, 0], _SAME_JOB),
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


def _in_category(guide: LibraryMetadata, name: str) -> NDArray[np.bool_]:
    return np.equal(guide.categories, [*guide.category_names, name].index(name))


def _fame(projects: Floats) -> Floats:
    known = max(1, projects[best(projects, _WELL_KNOWN, -1)].min())
    fame: Floats = np.minimum(np.log1p((projects / known) ** 2), _MOST_FAME)
    return fame * np.float32(_FAME * min(1, known / _PROJECTS_FOR_FAME))


@lru_cache(maxsize=8)
def _frameworks(guide: LibraryMetadata) -> NDArray[np.bool_]:
    hosts = guide.hosts[guide.is_plugin & (guide.uses != Role.UNDESCRIBED)]
    return np.bincount(hosts, minlength=len(guide.hosts)) >= _PLUGINS_OF_A_FRAMEWORK
