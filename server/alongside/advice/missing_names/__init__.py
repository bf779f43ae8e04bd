"""Finds the imports to offer for a name that nothing defines.

A language's table proposes imports for the names that it lists, and the model for all others.
Both kinds of proposal are then ranked and judged here.
"""

from collections import defaultdict
from typing import NamedTuple

from alongside.advice.context import Context
from alongside.advice.import_versions import for_version
from alongside.advice.missing_names.from_model import propose_from_model
from alongside.advice.missing_names.from_table import propose_from_table
from alongside.advice.missing_names.hints import qualified_name, tool_globals, unversioned_module
from alongside.advice.missing_names.proposal import Confidence, Proposal
from alongside.source.imports import Import
from alongside.source.source import Unbound

_MOST_OFFERED = 4
_LEAST_SHARE = 0.03
_SURE_SHARE = 0.9


class Candidate(NamedTuple):
    """`share` is its probability, given that the name is an import. A `sure` one has no rival."""

    statement: Import
    library: int | None
    share: float
    sure: bool


def imports_of(context: Context, use: Unbound) -> list[Candidate]:
    """Return the imports worth offering for a name, best first."""
    if providers := context.language.name_providers(use):
        proposals = propose_from_table(context, use, providers)
    else:
        proposals = propose_from_model(context, use)
    proposals = [*filter(None, (_for_version(context, use, each) for each in proposals))]
    if not any(proposal.confidence for proposal in proposals) or _is_in_scope(context, use):
        return []
    return _ranked(context, use, proposals)


def _for_version(context: Context, use: Unbound, proposal: Proposal) -> Proposal | None:
    """Return the proposal as the project's version writes it, under the name that is missing."""
    statement = for_version(context, proposal.statement)
    if statement is None or statement == proposal.statement:
        return proposal if statement else None
    if context.language.bound_name(statement) != use.name:
        if not (statement.alias or proposal.statement.alias):
            return None  # The code uses the library's own name, which this version lacks.
        statement = statement._replace(alias="" if statement.name == use.name else use.name)
    library = context.model.catalogue.find(statement.module, statement.name)
    return proposal._replace(statement=statement, library=library)


def _ranked(context: Context, use: Unbound, proposals: list[Proposal]) -> list[Candidate]:
    """Return the best proposals with their shares. Those too weak to offer count in the total."""
    by_name: dict[str, float] = defaultdict(float)
    by_module: dict[str, float] = defaultdict(float)
    offered: dict[str, Proposal] = {}
    for proposal in proposals:
        name = qualified_name(proposal.statement)
        by_name[name] += proposal.weight
        by_module[unversioned_module(proposal.statement)] += proposal.weight
        if proposal.confidence:
            offered.setdefault(name, proposal)
    total = sum(by_name.values()) or 1.0
    candidates: list[Candidate] = []
    for name in sorted(offered, key=by_name.__getitem__, reverse=True)[:_MOST_OFFERED]:
        statement, library, _, confidence = offered[name]
        sure = (
            confidence is Confidence.SURE
            and not candidates
            and max(by_name[name], by_module[unversioned_module(statement)]) >= _SURE_SHARE * total
            and not _is_ambiguous_in_project(context, use)
            # An import would take the name from a wildcard that has it, and change the program.
            and (not use.wildcards or context.language.is_standard(statement.module))
        )
        if (share := by_name[name] / total) >= _LEAST_SHARE:
            candidates.append(Candidate(statement, library, share, sure))
    return candidates


def _is_ambiguous_in_project(context: Context, use: Unbound) -> bool:
    """Return whether the project's other files take the name from several modules."""
    usual = context.project_bindings(use.name)
    named = (each for each in usual if each.name == use.name and context.language.suits(each, use))
    return len(set(map(unversioned_module, named))) > 1


def _is_in_scope(context: Context, use: Unbound) -> bool:
    """Return whether the file has the name from its own namespace, or from a wildcard import."""
    project, project_imports = context.project, context.inputs.project_imports
    opened = use.namespace, *use.wildcards
    if project and any(project.defines(each, use.name, context.path) for each in opened):
        return True
    if not use.wildcards:
        return False
    known = [seen.statement for seen in context.model.catalogue.statements(use.name)]
    known += project_imports.bindings(use.name, "") if project_imports else ()
    known += (fix.statement for fix in tool_globals(context, use.name))
    return any(statement.module in use.wildcards for statement in known)
