"""An import that might supply a missing name."""

from enum import IntEnum
from typing import NamedTuple

from alongside.advice.context import Context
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
    is_stated: bool = False
    """A table gives it as the name's home in one of the project's packages, or in its successor."""

    def is_at_hand(self, context: Context) -> bool:
        """Return whether the project has chosen the import's library, or gets it anyway."""
        statement, library = self.statement, self.library
        return (
            self.is_stated
            or context.language.is_standard(statement.module)
            or statement in context.project_bindings(context.language.bound_name(statement))
            or library in context.rankings.in_use
            or (library is not None and context.is_transitive(library))
        )
