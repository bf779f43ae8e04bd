"""Chooses the libraries to volunteer beside a project's own, from the one ranking."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from math import inf, log

import numpy as np

from alongside.advice.conditions import Conditions, listed
from alongside.advice.context import Context, adding
from alongside.advice.ordering import best_first
from alongside.advice.reasons import has_evidence
from alongside.model.fit_rules import fits_as_companion, suits_platform
from alongside.model.metadata import NO_JOB, Role
from alongside.model.model import FEW_FILES, Evidence
from alongside.model.model_input import ModelInput
from alongside.model.sparse import Floats, ids
from alongside.source.imports import FileUsage

MOST_UNASKED = 10
"""The length of a list for which no count is given."""
# Probabilities of adoption within a year. A sign in the code adds as much as the second.
_LIKELY, _PLAUSIBLE, _POSSIBLE = log(0.25), log(0.15), log(0.03)
_FEW = 4
"""A new project's list is made up to this length with libraries that are only plausible."""
_MOST_CALLED_FOR = 7
"""In a new project's list, which leaves room for the likeliest libraries."""
_MOST_ALIKE = 2
_CONSIDERED = 30


def companions(context: Context, count: int | None, is_new: bool | None = None) -> dict[int, float]:
    """Return the libraries, best first, each with the log-probability of its adoption.

    With no `count`, the list ends where confidence does. A longer one starts with the same.
    An established project gets only what it calls for, and a new one what is likely too. By
    default a project is new if it has few files.
    """
    conditions, model = Conditions(context), context.model
    scores = fitting_scores(context, conditions)
    if context.path:  # A file can only import.
        scores[~model.catalogue.importable] = -np.inf
    if context.is_production_code:
        scores[model.catalogue.development] = -np.inf
    called_for = [each for each in _listed_in(context, scores) if conditions.calls_for(each)]
    shown = [each for each in called_for if conditions.sign_of(each)]
    scores[shown] = np.logaddexp(scores[shown], _PLAUSIBLE).clip(max=0)
    private = np.flatnonzero(model.catalogue.private & (scores >= _POSSIBLE)).tolist()
    best = best_first(
        context, _only(scores, [*called_for, *private, *context.preferences.favoured])
    )
    wanted = [each for each in best if not _has_package(context, each)]
    if is_new is None:
        is_new = files_in(context) < FEW_FILES
    if is_new or model.adoption is None:
        others = [each for each in _plausible(context, conditions, scores) if each not in wanted]
        least = _LIKELY if model.adoption else -inf
        length = max(_FEW - len(wanted), sum(scores[others] >= least))
        wanted[_MOST_CALLED_FOR:_MOST_CALLED_FOR] = others[:length]
    varied = _varied(context, wanted)
    chosen = sorted(islice(varied, MOST_UNASKED), key=lambda each: -scores[each])
    if count is not None:
        chosen = [*dict.fromkeys([*chosen, *islice(_lacking(context, scores), count)])][:count]
    # One that was passed over has no more than the score of those that now precede it.
    return dict(zip(chosen, np.minimum.accumulate(scores[chosen]).tolist(), strict=True))


def files_in(context: Context) -> int:
    """Return the number of the project's other source files."""
    inputs = context.inputs
    return inputs.project_imports.others(inputs.file) if inputs.project_imports else 0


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


def fitting_scores(context: Context, conditions: Conditions | None = None) -> Floats:
    """Return the ranking's scores, with -inf for each library that a rule of fit excludes."""
    model, stack, favoured = context.model, context.stack, [*context.preferences.favoured]
    fits = fits_as_companion(model.metadata, stack) & model.catalogue.is_main
    if model.adoption:  # Other packs may be of a team's corpus alone, where little is described.
        fits &= model.metadata.is_described | model.catalogue.private
    ruled_out = (conditions or Conditions(context)).rules_out
    fits[[each for each in listed(model) if fits[each] and ruled_out(each)]] = False
    fits[favoured] = suits_platform(model.metadata, stack)[favoured]
    fits[stack.libraries] = False
    return np.where(fits, context.rankings.discoveries, np.float32(-np.inf))


def _listed_in(context: Context, scores: Floats) -> Iterator[int]:
    return (library for library in listed(context.model) if scores[library] > -inf)


def _lacking(context: Context, scores: Floats) -> Iterator[int]:
    """Yield the libraries, best first, that no package gives the project yet."""
    best = best_first(context, scores)
    return (n for n in best if not (_has_package(context, n) or context.is_transitive(n)))


def _has_package(context: Context, library: int) -> bool:
    """Return whether the project has it through another package, an extra or a member."""
    project, package = context.project, context.model.catalogue.library(library).package
    if project is None or package is None:
        return False
    package = context.language.normalise_package(package)
    is_brought = project.has_through_extra(package) or project.is_declared_nearby(package)
    return is_brought or context.has_transitively(package)


def _only(scores: Floats, libraries: list[int]) -> Floats:
    kept = np.full_like(scores, -inf)
    kept[libraries] = scores[libraries]
    return kept


def _plausible(context: Context, conditions: Conditions, scores: Floats) -> list[int]:
    """Return the plausible libraries that have a reason, and do a job that is not filled."""
    model, had = context.model, ids(context.rankings.in_use)
    roles = model.metadata.roles
    is_filled = model.metadata.sharing_a_job(had[roles[had] == Role.CHOSEN])
    least = _PLAUSIBLE if model.adoption else -inf
    is_open = ~is_filled & (roles != Role.TOOL) & (scores >= least)
    is_open &= model.catalogue.packaged | model.catalogue.private
    needs_reason = model.adoption is not None and len(had) > 0
    found = _lacking(context, np.where(is_open, scores, np.float32(-inf)))
    return [
        library
        for library in islice(found, _CONSIDERED)
        if conditions.has_stack_for(library)
        if not needs_reason or has_evidence(context, library)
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
