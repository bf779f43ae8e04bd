"""How likely a programmer is to know a library, which decides what completion may put first."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from alongside.advice.context import Context
from alongside.model.catalogue import Catalogue
from alongside.model.metadata import Role


class Level(NamedTuple):
    """The most used `share` of the packages, less any that under `least` repositories use."""

    share: float
    least: int


WELL_KNOWN, FAMOUS = Level(0.12, 2), Level(0.035, 5)


def is_familiar(context: Context, library: int, level: Level) -> bool:
    """Return whether a library is the project's or the team's, or is as popular as `level`."""
    catalogue = context.model.catalogue
    return bool(
        catalogue.repositories[library] >= least_repositories(catalogue, level)
        or catalogue.private[library]
        or library in context.rankings.in_use
        or library in context.preferences.favoured
    )


def may_be_meant(context: Context, library: int) -> bool:
    """Return whether someone who has typed all of the library's name probably means it."""
    is_chosen = context.model.metadata.roles[library] in (Role.CHOSEN, Role.TOOL)
    is_known = is_chosen or is_familiar(context, library, WELL_KNOWN)
    return bool(context.model.catalogue.advisable[library] and is_known)


@lru_cache(maxsize=16)
def least_repositories(catalogue: Catalogue, level: Level) -> int:
    """Return how many repositories must use a library for it to reach `level`."""
    counts = np.sort(catalogue.repositories[catalogue.advisable & catalogue.is_main])[::-1]
    return int(counts[int(level.share * len(counts)) :].max(initial=level.least))
