"""What a colleague would not bring up, however often it comes with a project's libraries."""

import numpy as np

from alongside.model.guide import Guide, Use
from alongside.model.sparse import Floats, Ids, ids

# All are in units of log-probability.
_PLUMBING = _DATED = _RIVAL = _STRAY_PLUGIN = 4.0
_UNDESCRIBED = 0.5
_GUESSED_ROLE = 0.5
"""The share of a loss that is left where a library's job and host are only inferred."""
_SAME_CATEGORY, _SAME_JOB = 0.15, 1.5


def drawbacks(guide: Guide, had: Ids) -> Floats:
    """What each library loses as a suggestion for a project that has those given."""
    stack, at_home = guide.with_hosts(had), guide.hosted_by(had)
    # Plumbing fills no place: urllib3 in a lock file is no reason to keep quiet about httpx.
    is_rival = guide.sharing_a_job(stack[np.isin(guide.uses[stack], (Use.CHOSEN, Use.DATED))])
    # A part of what is in use has its job, and is no rival.
    is_rival &= ~(at_home & (guide.jobs[:, 0] == guide.jobs[:, 0].take(guide.hosts)))
    misplaced = _RIVAL * is_rival + _STRAY_PLUGIN * (guide.is_plugin & ~at_home)
    misplaced *= np.where(guide.uses == Use.UNDESCRIBED, _GUESSED_ROLE, 1)
    return np.add(guide.by_use(_UNDESCRIBED, _PLUMBING, _DATED), misplaced, dtype=np.float32)


def varied(guide: Guide, candidates: list[int], scores: Floats, count: int) -> dict[int, float]:
    """The best, in order, where each loses for those of its category and job that came before."""
    libraries = ids(candidates)
    left = scores[libraries]
    costs = (guide.categories[libraries], _SAME_CATEGORY), (guide.jobs[libraries, 0], _SAME_JOB)
    chosen = {}
    for _ in range(min(count, len(candidates))):
        place = left.argmax()
        chosen[candidates[place]] = float(left[place])
        for labels, cost in costs:
            if labels[place]:
                left[labels == labels[place]] -= cost
        left[place] = -np.inf
    return chosen
