"""Says why a library is offered, in a way that the reader can check."""

from functools import lru_cache

import numpy as np

from alongside.advice.conditions import Conditions
from alongside.advice.context import Context
from alongside.advice.fitting import without_unused
from alongside.model.applications import Event
from alongside.model.model import Model
from alongside.model.sparse import Floats, ids

_LEAST_NEIGHBOURS = 3
_TELLING_SHARE = 0.15
"""A smaller share of one library's projects says less than the nearest applications do."""


def reason_for(context: Context, library: int) -> str:
    context = without_unused(context)
    is_private = bool(context.model.catalogue.private[library])
    notes = "private" * is_private, context.preferences.favoured.get(library)
    return "; ".join(filter(None, (*notes, _reason(context, library, "team's " * is_private))))


def has_evidence(context: Context, library: int) -> bool:
    """Return whether something of this project's speaks for the library."""
    return bool(_host_in_use(context, library) or _count_for(context, library, "", True))


def _reason(context: Context, library: int, whose: str) -> str:
    inputs, in_use = context.inputs, context.rankings.in_use
    if inputs.project_imports and (files := int(inputs.project_imports.uses(inputs.file)[library])):
        return f"imported by {files:,} other file{'s' * (files > 1)} of this project"
    cause = _cause(context, library)
    count = _count_for(context, library, whose, weak_too=not cause)
    if cause or count:
        return "; ".join(filter(None, (cause, count)))
    users = int(context.model.catalogue.repositories[library])
    if not users:
        return "rare in recent repositories"
    use = f"used in {repositories(users)}"
    if in_use:
        return use
    return f"seen with code like this; {use}" if inputs.usage.words else f"popular: {use}"


def _cause(context: Context, library: int) -> str | None:
    """Return what calls for the library: the code, a host, or other libraries of the project."""
    conditions, catalogue = Conditions(context), context.model.catalogue
    if sign := conditions.sign_of(library):
        return sign
    for host in _host_in_use(context, library):
        return f"extends {catalogue.library(host).package or catalogue.names[host]}"
    packages = map(catalogue.packages.spelled, conditions.packages_for(library)[:2])
    names = " and ".join(package.rpartition(":")[2] for package in packages)
    return f"goes with {names}" if names else None


def _host_in_use(context: Context, library: int) -> list[int]:
    """Return the first of a plug-in's hosts that the project has, in a list of one or none."""
    in_use = {*map(context.model.catalogue.main_of, context.rankings.in_use)}
    hosts = (host.library for host in context.model.metadata.hosts_of(library))
    return [host for host in hosts if host in in_use][:1]


def _count_for(context: Context, library: int, whose: str, weak_too: bool) -> str | None:
    """Return how many like applications have it, or else what share of some library's projects."""
    model, rankings = context.model, context.rankings
    # A library that only came with a declared package is nothing that the user chose.
    chosen = (model.catalogue.for_package(package)[:1] for package in context.inputs.declared)
    in_project = frozenset[int]().union(*chosen) or rankings.in_project
    in_project |= {each for each in rankings.in_project if model.catalogue.private[each]}
    hosts = frozenset(_host_in_use(context, library))
    found = (
        _evidence(model, library, given - {library})
        for given in (hosts, rankings.in_file, in_project)
    )
    evidence = next(filter(None, found), None)
    using, adopting, total = _neighbours(
        model, frozenset(map(model.catalogue.main_of, rankings.in_use))
    )
    count = int(using[library])
    is_strong = evidence and evidence.together >= _TELLING_SHARE * evidence.total
    if count >= _LEAST_NEIGHBOURS and not is_strong and not whose:
        verb = "adopted" if adopting[library] >= count else "used"
        return f"{verb} by {count} of the {total} applications most like yours"
    if evidence and (is_strong or weak_too or whose):
        share = percentage(evidence.together, evidence.total)
        return f"in {share} of the {whose}projects that use {model.catalogue.names[evidence.given]}"
    return None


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
        return "no recent repository"
    return f"{count:,} {'repository' if count == 1 else 'repositories'}"


def percentage(together: int, total: int) -> str:
    return f"{together / total:.0%}" if 100 * together >= total else "under 1%"
