"""The choices that the paper leaves to its reader, with its own as the defaults."""

from typing import NamedTuple


class Recipe(NamedTuple):
    """Reuse is counted in repositories, and `relevant_share` is a share of the projects."""

    granularity: str = "library"
    dimensions: int = 100
    least_reuse: int = 2
    relevant_reuse: int = 10
    relevant_share: float = 0.1
