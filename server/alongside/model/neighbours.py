"""A library's companions and rivals, remembered, since the same few are hovered over and over."""

from functools import lru_cache

import numpy as np

from alongside.model.model import Evidence, Model
from alongside.model.rerank import RIVAL, penalties
from alongside.model.rivals import is_current, rival_scores
from alongside.model.sparse import best, ids

_REMEMBERED = 64
_RIVALS = 20
_FIT = 0.5
"""The weight of suiting the project, against that of being telling company for the library."""


@lru_cache(_REMEMBERED)
def companions_for(model: Model, library: int, stack: frozenset[int]) -> dict[int, Evidence]:
    """What goes with `library` and would be news to a project that has `stack`, best first."""
    package = model.catalogue.library(library).package
    had = stack.union([library], model.catalogue.for_package(package) if package else ())
    evidence = {other: why for other, why in model.companions(library) if other not in had}
    others = ids(evidence)
    lost = penalties(model.metadata, ids(had))[others]
    scores = _FIT * model.beside(had)[others] - np.log1p(np.arange(len(others))) - lost
    # The team's own libraries lead, and their evidence outranks any guess at what they are for.
    is_private = model.catalogue.private[others]
    order = np.lexsort((-scores, ~is_private))
    is_kept = is_private | (lost < RIVAL)
    return {other: evidence[other] for other in others[order[is_kept[order]]].tolist()}


@lru_cache(_REMEMBERED)
def living_rivals(model: Model, library: int) -> tuple[int, ...]:
    """Return the rivals that people choose today, best first."""
    scores = rival_scores(model.metadata, library)
    scores[~is_current(model.metadata)] = -np.inf
    return tuple(sorted(best(scores, _RIVALS, -np.inf).tolist(), key=lambda rival: -scores[rival]))
