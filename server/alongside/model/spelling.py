"""Finds the names that a mistyped one is near. An edit adds, drops, changes or swaps a letter.

rapidfuzz is imported at first use, so that only an unknown name pays for it.
"""

from collections.abc import Sequence

_LEAST_SIMILARITY = 0.6


def within_one_edit(typed: str, names: Sequence[str]) -> dict[str, int]:
    """Return those of `names` that are at most one edit from `typed`, each with its place."""
    from rapidfuzz import distance, process

    found = process.extract(typed, names, scorer=distance.OSA.distance, score_cutoff=1, limit=None)
    return {name: place for name, _, place in found}


def most_alike(typed: str, names: Sequence[str], count: int) -> list[str]:
    """Return up to `count` names that need few edits for their length, ignoring case."""
    from rapidfuzz import distance, process

    found = process.extract(
        typed,
        names,
        scorer=distance.OSA.normalized_similarity,
        processor=str.casefold,
        limit=count,
        score_cutoff=_LEAST_SIMILARITY,
    )
    return [name for name, _, _ in found]
