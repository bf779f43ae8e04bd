"""Finds the imports to offer for a name that nothing defines.

A language's table proposes imports for the names that it lists, and the model for all others.
Both kinds of proposal are then ranked and judged here.
"""

from collections import defaultdict
from typing import NamedTuple

from alongside.advice.context import Context
from alongside.advice.import_versions import for_version, is_doubtful, needs_own_package
from alongside.advice.missing_names.confidence import may_be_something_else, means_one_thing
from alongside.advice.missing_names.from_model import propose_from_model
from alongside.advice.missing_names.from_table import propose_from_table
from alongside.advice.missing_names.hints import qualified_name, unversioned_module
from alongside.advice.missing_names.loaded_elsewhere import is_loaded_elsewhere
from alongside.advice.missing_names.plain_scripts import is_loaded_as_written
from alongside.advice.missing_names.proposal import Confidence, Proposal
from alongside.advice.missing_names.scope import beside_wildcards, is_in_scope
from alongside.source.imports import Import
from alongside.source.language import Match, NameProvider
from alongside.source.source import Unbound

_MOST_OFFERED = 4
_LEAST_SHARE = 0.03
_SURE_SHARE = 0.9
_UNDECLARED = 0.2  # The factor on the weight of an import that needs a new package.


class Candidate(NamedTuple):
    """`share` is its probability, given that the name is an import. A `sure` one has no rival."""

    statement: Import
    library: int | None
    share: float
    sure: bool


def imports_of(context: Context, use: Unbound) -> list[Candidate]:
    """Return the imports worth offering for a name, best first."""
    if providers := _spelt_like(context, use) or context.language.name_providers(use):
        proposals = propose_from_table(context, use, providers)
    else:
        proposals = propose_from_model(context, use)
    proposals = [*filter(None, (_for_platform(context, use, each) for each in proposals))]
    if not any(proposal.confidence for proposal in proposals):
        return []
    if is_in_scope(context, use) or is_loaded_as_written(context):
        return []
    listed = (provider.statement for provider in context.language.name_providers(use))
    if is_loaded_elsewhere(context, next(listed, proposals[0].statement).module):
        return []
    proposals = [_with_due_confidence(context, use, each) for each in proposals]
    return _ranked(context, use, _favouring_declared(context, proposals))


def _spelt_like(context: Context, use: Unbound) -> list[NameProvider]:
    """Return the project's own way to load a name, where modules are named for what they define."""
    project = context.project
    if not project or not (autoloader := project.autoloader):
        return []
    found = autoloader.import_of(use, project.contents.importers)
    is_standard = found is not None and context.language.is_standard(found.module)
    return [NameProvider(found, is_standard, Match.EXACT)] if found else []


def _for_platform(context: Context, use: Unbound, proposal: Proposal) -> Proposal | None:
    """Return the proposal as the project's platform writes it, under the name that is missing."""
    statement = for_version(context, proposal.statement)
    if statement is None:
        offer = proposal._replace(confidence=min(proposal.confidence, Confidence.OFFER))
        return offer if needs_own_package(context, proposal.statement) else None
    if statement != proposal.statement:
        if context.language.bound_name(statement) != use.name:
            if not (statement.alias or proposal.statement.alias):
                return None  # The code uses the library's own name, which this version lacks.
            statement = statement._replace(alias="" if statement.name == use.name else use.name)
        library = context.model.catalogue.find(statement.module, statement.name)
        is_stated = proposal.is_at_hand(context)
        proposal = proposal._replace(statement=statement, library=library, is_stated=is_stated)
    if is_doubtful(context, statement):
        return proposal._replace(confidence=min(proposal.confidence, Confidence.OFFER))
    return proposal


def _with_due_confidence(context: Context, use: Unbound, proposal: Proposal) -> Proposal:
    """Return the proposal, less sure if it may shadow a wildcard's name or need a new package."""
    if not proposal.confidence:
        return proposal
    confidence = min(proposal.confidence, beside_wildcards(context, use, proposal))
    is_stranger = context.inputs.declared and not proposal.is_at_hand(context)
    if is_stranger and not means_one_thing(context, proposal.statement):
        confidence = min(confidence, Confidence.OFFER)
    if may_be_something_else(context, proposal.statement, use):
        confidence = min(confidence, Confidence.OFFER)
    return proposal._replace(confidence=confidence)


def _favouring_declared(context: Context, proposals: list[Proposal]) -> list[Proposal]:
    """Return the proposals. If the best needs no new package, those that do weigh less."""
    if not (context.inputs.declared and max(proposals, key=lambda p: p.weight).is_at_hand(context)):
        return proposals
    return [
        each if each.is_at_hand(context) else each._replace(weight=each.weight * _UNDECLARED)
        for each in proposals
    ]


def _ranked(context: Context, use: Unbound, proposals: list[Proposal]) -> list[Candidate]:
    """Return the best proposals with their shares. Those too weak to offer count in the total."""
    by_name: dict[str, float] = defaultdict(float)
    by_module: dict[str, float] = defaultdict(float)
    offered: dict[str, Proposal] = {}
    for proposal in proposals:
        name = qualified_name(proposal.statement)
        by_name[name] += proposal.weight
        by_module[_origin(proposal.statement)] += proposal.weight
        if proposal.confidence:
            first = offered.get(name, proposal)
            offered[name] = first._replace(confidence=max(first.confidence, proposal.confidence))
    total = sum(by_name.values()) or 1.0
    names = [name for name in offered if by_name[name] >= _LEAST_SHARE * total]
    names.sort(key=by_name.__getitem__, reverse=True)
    if context.inputs.declared:
        at_hand = {
            qualified_name(each.statement)
            for each in proposals
            if qualified_name(each.statement) in names and each.is_at_hand(context)
        }
        names.sort(key=lambda name: name not in at_hand)
    likeliest = names[:1]
    names = _file_first(context, names, offered)
    candidates: list[Candidate] = []
    for name in names[:_MOST_OFFERED]:
        statement, library, _, confidence, _ = offered[name]
        sure = (
            confidence is Confidence.SURE
            and not candidates
            and name in likeliest
            and max(by_name[name], by_module[_origin(statement)]) >= _SURE_SHARE * total
            and not _is_ambiguous_in_project(context, use, proposals)
        )
        candidates.append(Candidate(statement, library, by_name[name] / total, sure))
    return candidates


def _origin(imported: Import) -> str:
    """Return the module, unless the import renames one of its members, as `gettext as _` does."""
    is_renamed = imported.alias and imported.name not in ("", "*", "default")
    return qualified_name(imported) if is_renamed else unversioned_module(imported)


def _file_first(context: Context, names: list[str], offered: dict[str, Proposal]) -> list[str]:
    """Return the names, led by those of the file's own libraries unless a standard one leads."""
    if not names or context.language.is_standard(offered[names[0]].statement.module):
        return names
    return sorted(names, key=lambda name: offered[name].library not in context.rankings.in_file)


def _is_ambiguous_in_project(context: Context, use: Unbound, proposals: list[Proposal]) -> bool:
    """Return whether the project's other files take the name from several modules that suit."""
    usual = context.project_bindings(use.name)
    suiting = (each.statement for each in proposals if each.weight and each.statement in usual)
    return len({unversioned_module(each) for each in suiting if each.name == use.name}) > 1
