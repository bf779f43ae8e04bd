"""The kinds of finding that `check` and the editor report."""

from enum import StrEnum


class Kind(StrEnum):
    UNDECLARED = "undeclared"
    UNRESOLVED = "unresolved"
    MALICIOUS = "malicious"
    TYPO = "typo"
    BROKEN = "broken"
    TRANSITIVE = "transitive"
    UNUSED = "unused"
    MISPLACED = "misplaced"
    UNKNOWN = "unknown"
    RETIRED = "retired"
    SKIPPED = "skipped"


FAILING = frozenset({Kind.UNDECLARED, Kind.UNRESOLVED, Kind.MALICIOUS, Kind.TYPO, Kind.BROKEN})
"""Those that fail a check by default. The others are hints."""
