"""Proposes imports for a name from the model's probabilities and the language's hints."""

from alongside.advice.context import Context
from alongside.advice.missing_names import hints
from alongside.advice.missing_names.confidence import confidence_in, confidence_in_stated
from alongside.advice.missing_names.homes import certain_homes, usual_homes
from alongside.advice.missing_names.proposal import Confidence, Proposal
from alongside.model.model import NameFix
from alongside.source.imports import Import
from alongside.source.source import Unbound


def propose_from_model(context: Context, use: Unbound) -> list[Proposal]:
    """Return the proposals. The use outranks the project's habit, and that a stated home."""
    if certain := certain_homes(context, use):
        return [_proposal(context, use, _as_fix(context, home), True) for home in certain]
    habits = context.project_bindings(use.name)
    homes = [_as_fix(context, home) for home in usual_homes(context, use.name)]
    homes = [home for home in homes if _likelihood(context, use, home)]
    if any(_likelihood(context, use, _as_fix(context, habit)) for habit in habits):
        homes = []
    fixes = hints.with_standard(context, use.name, context.rankings.imports_for(use.name))
    others = (fix for fix in fixes if not homes or fix.library in context.rankings.in_use)
    return [_proposal(context, use, fix, fix in homes) for fix in (*homes, *others)]


def _as_fix(context: Context, statement: Import) -> NameFix:
    return NameFix(statement, context.model.catalogue.find(*statement[:2]), 1.0)


def _likelihood(context: Context, use: Unbound, fix: NameFix) -> float:
    is_excluded = hints.is_from_another_tool(context, fix.statement, use.name)
    return 0.0 if is_excluded else hints.likelihood_of_use(context, fix, use)


def _proposal(context: Context, use: Unbound, fix: NameFix, is_stated: bool) -> Proposal:
    likelihood = _likelihood(context, use, fix)
    is_ignored = (
        fix.library in context.preferences.ignored and fix.library not in context.rankings.in_use
    )
    if not likelihood or is_ignored or hints.is_auto_imported(context, fix, use.name):
        confidence = Confidence.NONE
    elif is_stated:
        confidence = confidence_in_stated(context, use)
    else:
        confidence = confidence_in(context, fix, use)
    statement = hints.with_submodule(context, fix.statement, use)
    return Proposal(statement, fix.library, fix.probability * likelihood, confidence, is_stated)
