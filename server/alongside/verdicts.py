"""The verdicts that `vet` gives."""

from enum import StrEnum


class Verdict(StrEnum):
    """Of several that hold, the earliest is given."""

    MALICIOUS = "malicious"
    TYPO = "typo"
    RETIRED = "retired"
    IGNORED = "ignored"
    UNKNOWN = "unknown"
    MISFIT = "misfit"
    HAVE = "have"
    FINE = "fine"
