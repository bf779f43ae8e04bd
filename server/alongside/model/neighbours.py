"""A library's rivals, remembered, since the same few are hovered over and over."""

from functools import lru_cache

import numpy as np

from alongside.model.model import Model
from alongside.model.rivals import is_current, rival_scores
from alongside.model.sparse import best

_REMEMBERED = 64
_RIVALS = 20


@lru_cache(_REMEMBERED)
def living_rivals(model: Model, library: int) -> tuple[int, ...]:
    """Return the rivals that people choose today, best first."""
    scores = rival_scores(model.metadata, library)
    scores[~is_current(model.metadata)] = -np.inf
    return tuple(sorted(best(scores, _RIVALS, -np.inf).tolist(), key=lambda rival: -scores[rival]))
