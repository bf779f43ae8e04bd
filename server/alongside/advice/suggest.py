"""The libraries worth knowing about in a context, each with its reason."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import filterfalse, islice
from typing import NamedTuple
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from alongside.advice.context import Context
from alongside.model.model import Model
from alongside.model.rerank import diversify
from alongside.source.imports import Import

_FIRST_SORTED = 40
_SPARE = 20
_TEAMS = "team's "


class Suggestion(NamedTuple):
    """`library` is the import name, `package` what to install, `statement` the usual import.

    `statement` is None for a tool or plug-in that nobody imports. `description` is model-written.
    """

    library: str
    package: str | None
    score: float
    reason: str
    statement: str | None
    private: bool
    category: str | None
    description: str | None
    keywords: list[str]
    status: str
    link: str | None


def suggest(context: Context, count: int) -> list[Suggestion]:
    """The best `count` libraries that the file and its project do not have yet."""
    return [
        suggestion(context, library, score, reason_for(context, library))
        for library, score in discover(context, count).items()
    ]


def suggestion(context: Context, number: int, score: float, reason: str) -> Suggestion:
    library, about = context.model.catalogue.library(number), context.model.metadata.about(number)
    statement = usual_import(context, number) if library.importable else None
    return Suggestion(
        library=library.name,
        package=library.package,
        score=round(float(score), 3),
        reason=reason,
        statement=statement and context.language.render(statement),
        private=library.private,
        category=about.category,
        description=about.description,
        keywords=[],
        status=library.status,
        link=link_to(context, number),
    )


def discover(context: Context, count: int) -> dict[int, float]:
    """The libraries to suggest, best first, with their scores."""
    rankings = context.rankings
    lacking = filterfalse(context.is_transitive, best_first(context, rankings.discoveries))
    if context.is_production_code:
        lacking = filterfalse(context.model.catalogue.development.item, lacking)
    new = one_a_package(context, lacking, rankings.in_use)
    return diversify(
        context.model.metadata, [*islice(new, count + _SPARE)], rankings.discoveries, count
    )


def one_a_package(
    context: Context, libraries: Iterable[int], had: Iterable[int] = ()
) -> Iterator[int]:
    """Without those that come in the package of an earlier one, or of one that is `had`."""
    catalogue = context.model.catalogue
    seen = {main for library in had for main in catalogue.library(library).providers[:1]}
    for library in libraries:
        providers = catalogue.library(library).providers
        if seen.isdisjoint(providers):
            seen.update(providers[:1])
            yield library


def link_to(context: Context, number: int) -> str | None:
    """A library's repository, or else its package's page at deps.dev."""
    library, system = context.model.catalogue.library(number), context.language.deps_dev
    if library.private:  # The registry could only speak of a stranger's namesake.
        return None
    if repository := context.model.metadata.about(number).repository:
        return f"https://github.com/{repository}"
    if not library.package or not system:
        return None
    return f"https://deps.dev/{system}/{quote(library.package, safe='')}"


def best_first(context: Context, scores: NDArray[np.float32]) -> Iterator[int]:
    """The libraries that may be offered, without those that the project's own modules shadow."""
    names, ignored = context.model.catalogue.names, context.preferences.ignored
    left, count = np.flatnonzero(scores > -np.inf), _FIRST_SORTED
    while len(left):
        # Callers want a few dozen, and sorting the whole catalogue would take a millisecond.
        values = scores[left]
        leading = values >= np.partition(values, -min(count, len(left)))[-min(count, len(left))]
        for library in left[leading][np.argsort(-values[leading], kind="stable")].tolist():
            if library not in ignored and not context.is_first_party(names[library]):
                yield library
        left, count = left[~leading], 4 * count


def usual_import(context: Context, library: int) -> Import:
    catalogue = context.model.catalogue
    return next(iter(catalogue.usual_imports(library)), Import(catalogue.names[library]))


def reason_for(context: Context, library: int) -> str:
    is_private = bool(context.model.catalogue.private[library])
    notes = "private" * is_private, context.preferences.favoured.get(library)
    return "; ".join(filter(None, (*notes, _reason(context, library, _TEAMS * is_private))))


def _reason(context: Context, library: int, whose: str) -> str:
    catalogue, inputs, rankings = context.model.catalogue, context.inputs, context.rankings
    if inputs.project_imports and (files := int(inputs.project_imports.uses(inputs.file)[library])):
        return f"imported by {files:,} other file{'s' * (files > 1)} of this project"
    for given in (rankings.in_file, rankings.in_project):
        if evidence := _evidence(context.model, library, given - {library}):
            share = percentage(evidence.together, evidence.total)
            return f"in {share} of the {whose}projects that use {catalogue.names[evidence.given]}"
    use = f"used in {repositories(int(catalogue.repositories[library]))}"
    if inputs.usage.words:
        return f"seen with code like this; {use}"
    if inputs.usage.imports or rankings.in_project:
        return f"seen with libraries like these; {use}"
    return f"popular: {use}"


_evidence = lru_cache(maxsize=64)(Model.evidence)  # The light bulb asks at each cursor move.


def repositories(count: int) -> str:
    if not count:
        return "none of the repositories that the model has read"
    return f"{count:,} {'repository' if count == 1 else 'repositories'}"


def percentage(together: int, total: int) -> str:
    return f"{together / total:.0%}" if 100 * together >= total else "under 1%"
