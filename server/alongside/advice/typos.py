"""The popular package that an unknown name is a typo for.

Honest packages also lie one edit from popular ones, but by edits of other kinds: a letter put
before or after a name (`qtorch`, `ninjax`), another digit (`mocha2`), another short word
(`tap-stream`). So each kind of edit counts only in a name long enough to make chance unlikely.
"""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import count
from math import inf
from typing import NamedTuple

from alongside.model.packages import Packages
from alongside.model.spelling import within_one_edit


class _Edit(NamedTuple):
    """A kind of edit is believed in `letters` or more, and among the `most_used` packages."""

    letters: int
    most_used: float = inf


# These are typed so often that a typo is the likelier story even in a shorter name.
_BEST_KNOWN = 100
_LETTERS_FEWER = 3
_SHORTEST = 5

_SWAPPED_OR_DOUBLED = _Edit(5)
_LEFT_OUT = _Edit(7)
_NEXT_KEY = _Edit(8)
_OTHER_LETTER = _Edit(9)
# Other punctuation or another ending is also what authors choose when a name is taken.
_RESPELLED = _Edit(9, most_used=_BEST_KNOWN)

_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_SEPARATORS = "-_./@"
_ACRONYM = re.compile(r"[A-Z]{2,}(?![a-z])")


def meant_by(packages: Packages, name: str, declared: Collection[str]) -> str | None:
    """Return the package that was meant. A project that declares it too made no typo."""
    return next((meant for meant in _candidates(packages, name) if meant not in declared), None)


@lru_cache(maxsize=1024)  # Each keystroke in a manifest asks again about its other names.
def _candidates(packages: Packages, name: str) -> list[str]:
    return [
        meant
        for meant, rank in within_one_edit(name, packages.popular).items()
        if meant != name and len(meant) >= _SHORTEST and _is_typo(name, meant, rank)
        if not _changes_an_acronym(name, packages.spelled(meant))
    ]


def _changes_an_acronym(typed: str, spelled: str) -> bool:
    """`SNSEvents` is no typo for `SQSEvents`, however long the rest of the name is."""
    acronyms = (found.span() for found in _ACRONYM.finditer(spelled))
    return len(typed) == len(spelled) and any(
        sorted(typed[start:end].upper()) != sorted(spelled[start:end]) for start, end in acronyms
    )


def _is_typo(typed: str, meant: str, rank: int) -> bool:
    found = _classify(typed, meant)
    if found is None:
        return False
    edit, letters = found
    allowance = _LETTERS_FEWER if rank < _BEST_KNOWN else 0
    return letters + allowance >= edit.letters and rank < edit.most_used


def _classify(typed: str, meant: str) -> tuple[_Edit, int] | None:
    """Return the kind of the one edit, and the length of the name or word to judge it by."""
    at = next(at for at in count() if typed[at : at + 1] != meant[at : at + 1])
    written = typed[at] if len(typed) >= len(meant) else ""
    wanted = meant[at] if len(typed) <= len(meant) else ""
    beside = meant[max(at - 1, 0) : at] + meant[at + len(wanted) :][:1]
    if sorted(typed.lower()) == sorted(meant.lower()):
        return _SWAPPED_OR_DOUBLED, len(meant)
    if typed == meant[1:] or written.isdigit() or (written and typed[1:] == meant):
        return None
    if written + wanted in beside and (written + wanted).isalpha() and not (written and wanted):
        return _SWAPPED_OR_DOUBLED, len(meant)
    if not (written + wanted).strip(_SEPARATORS):
        return _RESPELLED, len(meant)
    before = re.split(r"[^a-z]", meant[:at])[-1]
    after = re.split(r"[^a-z]", meant[at + len(wanted) :])[0]
    word = len(before + wanted + after)
    if not written:
        inside = before and after
        return (_LEFT_OUT, len(meant)) if inside else (_RESPELLED, word)
    if before and after:
        next_key = any(_are_neighbours(written, key) for key in wanted or beside)
        return _NEXT_KEY if next_key else _OTHER_LETTER, word
    if before and (_are_neighbours(written, wanted) if wanted else written == "s"):
        return _RESPELLED, word
    return None


def _are_neighbours(first: str, second: str) -> bool:
    places = [
        (row, keys.index(key) + row / 2)  # Each row lies about half a key to the right.
        for key in (first, second)
        for row, keys in enumerate(_KEY_ROWS)
        if key in keys
    ]
    return len(places) == 2 and all(abs(a - b) <= 1 for a, b in zip(*places, strict=True))
