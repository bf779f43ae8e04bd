"""The libraries worth knowing about in a situation, each with its reason."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.advice.situation import Situation
from alongside.languages.usage import Import

_FIRST_SORTED = 40
_TEAMS = "team's "


class Suggestion(NamedTuple):
    """`library` is the import name, `package` what to install, `statement` the usual import."""

    library: str
    package: str | None
    score: float
    reason: str
    statement: str
    private: bool


def suggest(situation: Situation, count: int) -> list[Suggestion]:
    """The best `count` libraries that the file and its project do not have yet."""
    catalogue = situation.model.catalogue
    return [
        Suggestion(
            catalogue.names[library],
            catalogue.library(library).package,
            round(float(situation.rankings.discoveries[library]), 3),
            reason_for(situation, library),
            situation.language.render(usual_import(situation, library)),
            bool(catalogue.private[library]),
        )
        for library in discover(situation, count)
    ]


def discover(situation: Situation, count: int) -> list[int]:
    return list(islice(best_first(situation, situation.rankings.discoveries), count))


def best_first(situation: Situation, scores: NDArray[np.float32]) -> Iterator[int]:
    """The libraries that may be offered, without those that the project's own modules shadow."""
    names, ignored = situation.model.catalogue.names, situation.preferences.ignored
    left, count = np.flatnonzero(scores > -np.inf), _FIRST_SORTED
    while len(left):
        # Callers want a few dozen, and sorting the whole catalogue would take a millisecond.
        values = scores[left]
        leading = values >= np.partition(values, -min(count, len(left)))[-min(count, len(left))]
        for library in left[leading][np.argsort(-values[leading], kind="stable")].tolist():
            if library not in ignored and not situation.is_first_party(names[library]):
                yield library
        left, count = left[~leading], 4 * count


def usual_import(situation: Situation, library: int) -> Import:
    catalogue = situation.model.catalogue
    return next(iter(catalogue.usual_imports(library)), Import(catalogue.names[library]))


def reason_for(situation: Situation, library: int) -> str:
    is_private = bool(situation.model.catalogue.private[library])
    notes = "private" * is_private, situation.preferences.favoured.get(library)
    return "; ".join(filter(None, (*notes, _reason(situation, library, _TEAMS * is_private))))


def _reason(situation: Situation, library: int, whose: str) -> str:
    catalogue, context, rankings = situation.model.catalogue, situation.context, situation.rankings
    if context.habits and (files := int(context.habits.uses(context.file)[library])):
        return f"imported by {files:,} other file{'s' * (files > 1)} of this project"
    for given in (rankings.in_file, rankings.in_project):
        if evidence := situation.model.evidence(library, given - {library}):
            share = percentage(evidence.together, evidence.total)
            return f"in {share} of the {whose}projects that use {catalogue.names[evidence.given]}"
    use = f"used in {repositories(int(catalogue.repositories[library]))}"
    if context.usage.imports or context.usage.words or rankings.in_project:
        return f"seen with code like this; {use}"
    return f"popular: {use}"


def repositories(count: int) -> str:
    return f"{count:,} {'repository' if count == 1 else 'repositories'}"


def percentage(together: int, total: int) -> str:
    return f"{together / total:.0%}" if 100 * together >= total else "under 1%"
