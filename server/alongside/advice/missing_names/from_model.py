"""Proposes imports for a name from the model's probabilities and the language's hints."""

from alongside.advice.context import Context
from alongside.advice.missing_names import hints
from alongside.advice.missing_names.confidence import confidence_in
from alongside.advice.missing_names.proposal import Confidence, Proposal
from alongside.model.model import NameFix
from alongside.source.source import Unbound


def propose_from_model(context: Context, use: Unbound) -> list[Proposal]:
    """Return a declared tool's global first. Only a library in use can compete with that."""
    supplied = hints.tool_globals(context, use.name)
    fixes = hints.with_standard(context, use.name, context.rankings.imports_for(use.name))
    others = (fix for fix in fixes if not supplied or fix.library in context.rankings.in_use)
    return [_proposal(context, use, fix, fix in supplied) for fix in (*supplied, *others)]


def _proposal(context: Context, use: Unbound, fix: NameFix, is_supplied: bool) -> Proposal:
    is_excluded = hints.is_from_another_tool(context, fix.statement, use.name)
    likelihood = 0.0 if is_excluded else hints.likelihood_of_use(context, fix, use)
    is_ignored = (
        fix.library in context.preferences.ignored and fix.library not in context.rankings.in_use
    )
    if not likelihood or is_ignored or hints.is_auto_imported(context, fix, use.name):
        confidence = Confidence.NONE
    else:
        confidence = Confidence.SURE if is_supplied else confidence_in(context, fix, use)
    statement = hints.with_submodule(context, fix.statement, use)
    return Proposal(statement, fix.library, fix.probability * likelihood, confidence)
