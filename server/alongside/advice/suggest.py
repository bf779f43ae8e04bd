"""The libraries worth knowing about in a situation, each with its reason."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.advice.situation import Situation
from alongside.languages.usage import Import


class Suggestion(NamedTuple):
    """`library` is the import name, `package` what to install, `statement` the usual import."""

    library: str
    package: str | None
    score: float
    reason: str
    statement: str


def suggest(situation: Situation, count: int) -> list[Suggestion]:
    """The best `count` libraries that the file and its project do not have yet."""
    catalogue = situation.model.catalogue
    scores = situation.model.discoveries(situation.context)
    return [
        Suggestion(
            catalogue.names[library],
            catalogue.library(library).package,
            round(float(scores[library]), 3),
            reason_for(situation, library),
            situation.language.render(usual_import(situation, library)),
        )
        for library in islice(best_first(situation, scores), count)
    ]


def best_first(situation: Situation, scores: NDArray[np.float32]) -> Iterator[int]:
    """The libraries that may be offered, without those that the project's own modules shadow."""
    names = situation.model.catalogue.names
    for library in np.argsort(-scores, kind="stable"):
        if scores[library] == -np.inf:
            return
        if not situation.is_first_party(names[library]):
            yield int(library)


def usual_import(situation: Situation, library: int) -> Import:
    catalogue = situation.model.catalogue
    return next(iter(catalogue.usual_imports(library)), Import(catalogue.names[library]))


def reason_for(situation: Situation, library: int) -> str:
    catalogue = situation.model.catalogue
    found = (catalogue.find(imported.module) for imported in situation.context.usage.imports)
    evidence = situation.model.evidence(library, [given for given in found if given is not None])
    if evidence is None:
        return f"popular: used in {catalogue.repositories[library]:,} repositories"
    share = evidence.together / evidence.total
    return f"in {share:.0%} of the projects that use {catalogue.names[evidence.given]}"
