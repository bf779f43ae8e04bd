"""The choices that the paper leaves to its reader, with its own as the defaults."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.model.sparse import Ids


class Recipe(NamedTuple):
    """`least_reuse` counts repositories, since the projects of one share their own modules.

    The bounds of relevance count projects.
    """

    granularity: str = "library"
    dimensions: int = 100
    least_reuse: int = 2
    relevant_reuse: int = 10
    relevant_share: float = 0.1

    def is_relevant(self, reuse: Ids, projects: int) -> NDArray[np.bool_]:
        """Return a mask of the relevant libraries. `reuse` counts the projects of each."""
        return (reuse >= self.relevant_reuse) & (reuse <= self.relevant_share * projects)
