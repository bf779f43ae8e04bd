"""Says why a library is offered, in a way that the reader can check."""

from functools import lru_cache

import numpy as np

from alongside.advice.conditions import Conditions
from alongside.advice.context import Context
from alongside.model.applications import Event
from alongside.model.model import Model
from alongside.model.sparse import Floats, ids

_LEAST_NEIGHBOURS = 3
_TELLING_SHARE = 0.15
"""A smaller share of one library's projects says less than the nearest applications do."""


def reason_for(context: Context, library: int) -> str:
    is_private = bool(context.model.catalogue.private[library])
    notes = "private" * is_private, context.preferences.favoured.get(library)
    return "; ".join(filter(None, (*notes, _reason(context, library, "team's " * is_private))))


def has_evidence(context: Context, library: int) -> bool:
    """Return whether something of this project's speaks for the library."""
    return _evidence_for(context, library, "") is not None


def _reason(context: Context, library: int, whose: str) -> str:
    sign, evidence = Conditions(context).sign_of(library), _evidence_for(context, library, whose)
    if sign or evidence:
        return "; ".join(filter(None, (sign, evidence)))
    use, in_use = _use(context.model, library), context.rankings.in_use
    if context.inputs.usage.words and not in_use:
        return f"seen with code like this; {use}"
    return f"seen with libraries like these; {use}" if in_use else f"popular: {use}"


def _use(model: Model, library: int) -> str:
    return f"used in {repositories(int(model.catalogue.repositories[library]))}"


def _evidence_for(context: Context, library: int, whose: str) -> str | None:
    model, inputs, rankings = context.model, context.inputs, context.rankings
    names = model.catalogue.names
    if inputs.project_imports and (files := int(inputs.project_imports.uses(inputs.file)[library])):
        return f"imported by {files:,} other file{'s' * (files > 1)} of this project"
    in_use = {*map(model.catalogue.main_of, rankings.in_use)}
    hosts = [host.library for host in model.metadata.hosts_of(library) if host.library in in_use]
    host = hosts and (model.catalogue.library(hosts[0]).package or names[hosts[0]])
    lead = f"extends {host}; " if host else ""
    found = (
        _evidence(model, library, given - {library})
        for given in (frozenset(hosts[:1]), rankings.in_file, rankings.in_project)
    )
    evidence = next(filter(None, found), None)
    using, adopting, total = _neighbours(model, frozenset(in_use))
    count = int(using[library])
    is_strong = evidence and evidence.together >= _TELLING_SHARE * evidence.total
    if count >= _LEAST_NEIGHBOURS and not is_strong and not whose:
        verb = "adopted" if adopting[library] >= count else "used"
        return f"{lead}{verb} by {count} of the {total} applications most like yours"
    if evidence:
        share = percentage(evidence.together, evidence.total)
        return f"{lead}in {share} of the {whose}projects that use {names[evidence.given]}"
    return lead + _use(model, library) if lead else None


_evidence = lru_cache(maxsize=64)(Model.evidence)  # The light bulb asks at each cursor move.


@lru_cache(maxsize=2)
def _neighbours(model: Model, stack: frozenset[int]) -> tuple[Floats, Floats, int]:
    """Return how many of the nearest applications use and adopted each library, and of how many."""
    if model.adoption is None:
        none = np.zeros(len(model.catalogue), np.float32)
        return none, none, 0
    applications = model.adoption.applications
    near = applications.neighbours(ids(stack)) > 0
    using, adopting = (applications.totals(near, event) for event in (Event.USES, Event.ADOPTED))
    return using, adopting, int(near.sum())


def repositories(count: int) -> str:
    if not count:
        return "no recent repository that the model has read"
    return f"{count:,} {'repository' if count == 1 else 'repositories'}"


def percentage(together: int, total: int) -> str:
    return f"{together / total:.0%}" if 100 * together >= total else "under 1%"
