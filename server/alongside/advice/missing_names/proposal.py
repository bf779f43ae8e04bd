"""An import that might supply a missing name."""

from enum import IntEnum
from typing import NamedTuple

from alongside.source.imports import Import


class Confidence(IntEnum):
    """How sure it is that the name is this import, and not the user's own and yet to be written."""

    NONE = 0
    OFFER = 1
    SURE = 2


class Proposal(NamedTuple):
    """`weight` compares it with the other proposals for the same name."""

    statement: Import
    library: int | None
    weight: float
    confidence: Confidence
