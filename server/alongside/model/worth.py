"""What a colleague would not bring up, however often it comes with a project's libraries."""

import numpy as np

from alongside.model.guide import NO_HOST, Guide, Use
from alongside.model.sparse import Floats, Ids, ids

D = dict(
    plumb=4.0, dated=4.0, undesc=0.5, rival=4.0, stray=4.0, guess=1.0, home=0.0, cat=0.15, job=1.5
)


def drawbacks(guide: Guide, had: Ids) -> Floats:
    """What each library loses, in log-probability, as a suggestion for a project."""
    by_use = np.zeros(len(Use), np.float32)
    by_use[[Use.UNDESCRIBED, Use.PLUMBING, Use.DATED]] = D["undesc"], D["plumb"], D["dated"]
    stack = guide.with_hosts(had)
    in_use = np.zeros(len(guide.hosts), bool)
    in_use[stack] = True
    is_plugin = guide.hosts != NO_HOST
    at_home = is_plugin & in_use[guide.hosts]
    # Plumbing fills no place: urllib3 in a lock file is no reason to keep quiet about httpx.
    is_rival = guide.sharing_a_job(stack[np.isin(guide.uses[stack], (Use.CHOSEN, Use.DATED))])
    is_rival &= ~(at_home & _shares_hosts_job(guide))
    is_sure = guide.uses != Use.UNDESCRIBED
    misplaced = D["rival"] * is_rival + D["stray"] * (is_plugin & ~at_home)
    lost = (
        by_use[guide.uses]
        + np.where(is_sure, misplaced, misplaced * (D["guess"] / 2))
        - D["home"] * at_home
    )
    return np.asarray(lost, np.float32)


def _shares_hosts_job(guide: Guide):
    return guide.jobs[:, 0] == guide.jobs[guide.hosts, 0]


def varied(guide: Guide, candidates: list[int], scores: Floats, count: int) -> dict[int, float]:
    """The best, in order, where each loses for those of its category and job that came before."""
    libraries = ids(candidates)
    left, categories, jobs = (
        scores[libraries],
        guide.categories[libraries],
        guide.jobs[libraries, 0],
    )
    chosen = {}
    for _ in range(min(count, len(candidates))):
        place = left.argmax()
        chosen[candidates[place]] = float(left[place])
        for labels, cost in (categories, D["cat"]), (jobs, D["job"]):
            if labels[place]:
                left[labels == labels[place]] -= cost
        left[place] = -np.inf
    return chosen
