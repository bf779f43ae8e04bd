"""Whether a name may be in scope already, so that an import would take it over."""

import re

from alongside.advice.context import Context
from alongside.advice.missing_names.confidence import means_one_thing
from alongside.advice.missing_names.homes import usual_homes
from alongside.advice.missing_names.proposal import Confidence, Proposal
from alongside.advice.missing_names.runner_globals import is_runner_global
from alongside.source.source import Unbound


def is_in_scope(context: Context, use: Unbound) -> bool:
    """Return whether a namespace, a wildcard, a supertype or a test runner gives the name."""
    if is_runner_global(context, use.name) or _is_global_type(context, use):
        return True
    project, project_imports = context.project, context.inputs.project_imports
    inherited = context.language.name_hints.get("wildcards", {})
    opened = [*use.wildcards, *use.supertypes]
    opened += [other for module in use.wildcards for other in inherited.get(module, ())]
    if project and any(
        project.defines(m, use.name, context.path) for m in (use.namespace, *opened)
    ):
        return True
    if not opened:
        return False
    known = [seen.statement for seen in context.model.catalogue.statements(use.name)]
    known += project_imports.bindings(use.name, "") if project_imports else ()
    known += usual_homes(context, use.name)
    return any(statement.module in opened for statement in known)


def _is_global_type(context: Context, use: Unbound) -> bool:
    """Return whether the file takes only types from a namespace that a package makes global."""
    row = context.language.name_hints.get("global_types", {}).get(use.name)
    if not (row and use.type_position and context.source):
        return False
    is_value = re.search(rf"\b{use.name}\.(?:{row['values']})\b", context.source.text)
    return row["package"] in context.inputs.declared and not is_value


def beside_wildcards(context: Context, use: Unbound, proposal: Proposal) -> Confidence:
    """Return the most confidence that is due, where a library's wildcard may hold the name."""
    language, statement = context.language, proposal.statement
    if all(context.is_first_party(m) or language.listed_names(m) for m in use.wildcards):
        return Confidence.SURE
    is_habit = statement in context.project_bindings(use.name)
    if language.is_standard(statement.module):
        if is_habit or means_one_thing(context, statement):
            return Confidence.SURE
        return Confidence.OFFER
    return Confidence.OFFER if proposal.is_at_hand(context) else Confidence.NONE
