"""Chooses the libraries to volunteer beside a project's own, from the one ranking."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import inf, log

import numpy as np

from alongside.advice.conditions import Conditions, listed
from alongside.advice.context import Context, adding
from alongside.advice.fitting import files_in, fitting_scores, has_package, lacking, without_unused
from alongside.advice.ordering import best_first
from alongside.advice.reasons import has_evidence
from alongside.model.metadata import NO_JOB, Role
from alongside.model.model import FEW_FILES, Evidence
from alongside.model.model_input import ModelInput
from alongside.model.sparse import Floats, ids
from alongside.source.imports import FileUsage

MOST_UNASKED = 10
"""The length of a list for which no count is given."""
# Probabilities of adoption within a year.
_LIKELY, _PLAUSIBLE = log(0.25), log(0.05)
_FROM_A_SIGN = log(0.15)
"""What a sign in the code adds."""
_LEAST_FOR_A_TEAMS = log(0.03)
"""What a team's private or preferred library needs."""
_FEW = 4
"""A new project's list is made up to this length with libraries that are only plausible."""
_MOST_CALLED_FOR = 7
"""In a new project's list, which leaves room for the likeliest libraries."""
_MOST_ALIKE = 2
_CONSIDERED = 30


def companions(
    context: Context, count: int | None, is_new: bool | None = None, besides: Sequence[int] = ()
) -> dict[int, float]:
    """Return the libraries, best first, each with the log-probability of its adoption.

    With no `count`, the list ends where confidence does. A longer one has those too.
    An established project gets only what it calls for, and a new one what is likely too. By
    default a project is new if it has few files.
    """
    catalogue, scores = context.model.catalogue, fitting_scores(context)
    scores[ids(besides)] = -inf
    if context.path:  # A file can only import.
        scores[~catalogue.importable] = -inf
    if context.is_production_code:
        scores[catalogue.development] = -inf
    conditions = Conditions(without_unused(context))
    met = [n for n in listed(context.model) if scores[n] > -inf and conditions.calls_for(n)]
    shown = [each for each in met if conditions.sign_of(each)]
    scores[shown] = np.logaddexp(scores[shown], _FROM_A_SIGN).clip(max=0)
    wanted = _called_for(context, met, scores)
    if is_new is None:
        is_new = files_in(context) < FEW_FILES
    if is_new or context.model.adoption is None:
        wanted = _with_likely(context, conditions, scores, wanted)
    chosen = [*islice(_varied(context, wanted), MOST_UNASKED)]
    if count is not None:
        chosen.sort(key=lambda each: -scores[each])
        chosen = [*dict.fromkeys([*chosen, *islice(lacking(context, scores), count)])][:count]
    return {each: float(scores[each]) for each in sorted(chosen, key=lambda each: -scores[each])}


def companions_of(context: Context, library: int) -> dict[int, Evidence]:
    """Return what the corpus counts beside `library` and fits the project, best first."""
    model = context.model
    in_use = (model.catalogue.library(each).providers[:1] for each in context.rankings.in_use)
    inputs = ModelInput(FileUsage(), declared=context.inputs.declared.union(*in_use))
    scores = fitting_scores(adding(context._replace(inputs=inputs), [library]))
    counted = dict(model.companions(library))
    if plugins := _plugins_for_subject(context, library, counted):
        # They need a host besides the library, so the whole project ranks them.
        declared = inputs.declared.union(model.catalogue.library(library).providers[:1])
        whole = fitting_scores(context._replace(inputs=inputs._replace(declared=declared)))
        scores[plugins] = np.where(scores[plugins] > -np.inf, whole[plugins], -np.inf)
    fitting = (other for other in counted if scores[other] > -np.inf)
    is_tool, is_private = model.metadata.roles == Role.TOOL, model.catalogue.private
    order = sorted(fitting, key=lambda each: (not is_private[each], is_tool[each], -scores[each]))
    return {other: counted[other] for other in order}


def _plugins_for_subject(context: Context, library: int, others: Iterable[int]) -> list[int]:
    """Return the plug-ins of the project's other libraries that are in `library`'s category."""
    metadata = context.model.metadata
    category = metadata.about(library).category
    usable = metadata.hosted_by(context.stack.libraries) & ~metadata.hosted_by(ids([library]))
    return [each for each in others if usable[each] and metadata.about(each).category == category]


def _called_for(context: Context, met: list[int], scores: Floats) -> list[int]:
    """Return those whose conditions are `met`, and what the team calls for, best first."""
    teams = [
        *np.flatnonzero(context.model.catalogue.private).tolist(),
        *context.preferences.favoured,
    ]
    found = [*met, *(each for each in teams if scores[each] >= _LEAST_FOR_A_TEAMS)]
    kept = np.full_like(scores, -inf)
    kept[found] = scores[found]
    return [each for each in best_first(context, kept) if not has_package(context, each)]


def _with_likely(
    context: Context, conditions: Conditions, scores: Floats, called_for: list[int]
) -> list[int]:
    """Return a new project's libraries, in the order in which they get a place in its list."""
    others = [each for each in _plausible(context, conditions, scores) if each not in called_for]
    likely = int(np.sum(scores[others] >= _LIKELY)) if _needs_confidence(context) else len(others)
    others = others[: max(likely, _FEW - len(called_for))]
    return [*called_for[:_MOST_CALLED_FOR], *others, *called_for[_MOST_CALLED_FOR:]]


def _needs_confidence(context: Context) -> bool:
    """Return whether there are probabilities to go by. If not, the most popular are listed."""
    return context.model.adoption is not None and bool(context.rankings.in_use)


def _plausible(context: Context, conditions: Conditions, scores: Floats) -> list[int]:
    """Return the plausible libraries that have a reason, and do a job that is not filled."""
    model, had = context.model, ids(context.rankings.in_use)
    roles = model.metadata.roles
    is_filled = model.metadata.sharing_a_job(had[roles[had] == Role.CHOSEN])
    needs_reason = _needs_confidence(context)
    least = _PLAUSIBLE if needs_reason else -inf
    is_open = ~is_filled & (roles != Role.TOOL) & (scores >= least)
    is_open &= model.catalogue.packaged | model.catalogue.private
    found = lacking(context, np.where(is_open, scores, np.float32(-inf)))
    return [
        library
        for library in islice(found, _CONSIDERED)
        if not needs_reason
        or (conditions.has_stack_for(library) and has_evidence(context, library))
    ]


def _varied(context: Context, libraries: Iterable[int]) -> Iterator[int]:
    """Yield the libraries, less those too like the earlier ones."""
    seen = Counter[object]()
    for library in libraries:
        kinds = dict(_kinds(context, library))
        is_repeat = any(seen[kind] >= most for kind, most in kinds.items())
        if library in context.preferences.favoured or not is_repeat:
            seen.update(kinds.keys())
            yield library


def _kinds(context: Context, library: int) -> Iterator[tuple[object, int]]:
    """Yield the library's job and its npm scope, each with how many of those a list may have."""
    if (job := int(context.model.metadata.jobs[library, 0])) != NO_JOB:
        yield job, 1 if context.model.metadata.is_filled_once[job] else _MOST_ALIKE
    if scope := context.model.catalogue.names[library].rpartition("/")[0]:
        yield scope, _MOST_ALIKE
