"""Finds the project's libraries that others are leaving, and what they leave them for."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from alongside.advice.context import Context
from alongside.model.applications import Event
from alongside.model.fit_rules import suits_platform
from alongside.model.metadata import BUILT_IN, Role
from alongside.model.rivals import is_current, successor_of

# A healthy library is being left only if this many moved one way, and far fewer the other.
_LEAST_MOVED, _LEAST_LEAD = 4, 3
# They must also be this share of the applications that still use it.
_LEAST_SHARE = 0.2


class Replacement(NamedTuple):
    """`new` is a library of the catalogue, or the name of something that the language has."""

    old: int
    new: int | str
    reason: str


def replacements(context: Context) -> list[Replacement]:
    """Return them for the libraries that a file imports, or that a project chose."""
    catalogue, rankings = context.model.catalogue, context.rankings
    declared = (catalogue.for_package(package)[:1] for package in context.inputs.declared)
    own = (
        rankings.in_file if context.path or not context.inputs.declared else set().union(*declared)
    )
    libraries = sorted({catalogue.main_of(each) for each in own if catalogue.packaged[each]})
    found = [each for old in libraries for each in _replacement(context, old)]
    return sorted(found, key=lambda each: not catalogue.library(each.old).successor)


def _replacement(context: Context, old: int) -> Iterator[Replacement]:
    catalogue, metadata = context.model.catalogue, context.model.metadata
    package = catalogue.library(old).package
    # A fork or a successor may be what gives the project this module.
    declared = context.inputs.declared
    is_other = declared and context.language.normalise_package(package or "") not in declared
    if (
        not package
        or is_other
        or old in context.preferences.favoured
        or metadata.is_transitive[old]
    ):
        return
    is_retired = catalogue.packages.retired(package) is not None
    is_dated = metadata.roles[old] == Role.DATED
    state = f"{package} is retired" if is_retired else f"few new projects choose {package}"
    instead = metadata.about(old).instead or ""
    if (is_retired or is_dated) and instead.startswith(BUILT_IN):
        name = instead.removeprefix(BUILT_IN)
        yield Replacement(old, name, f"{state}, since this is now built in{_files(context, old)}")
        return
    moved = metadata.migrations_from(old)
    leading = [new for new in moved if _is_trend(context, old, new, is_retired or is_dated)]
    successor = successor_of(metadata, old) if is_retired or is_dated else None
    options = [
        *sorted(leading, key=lambda new: -moved[new]),
        *([] if successor is None else [successor]),
    ]
    if not options:
        return
    allowed = is_current(metadata) & suits_platform(metadata, context.stack)
    for new in options:
        if allowed[new] and new not in context.preferences.ignored:
            facts = [state] if is_retired or is_dated else []
            if count := moved.get(new):
                facts.append(f"{count} application{'s' * (count > 1)} moved from {package} to it")
            if not declared.isdisjoint(catalogue.library(new).providers[:1]):
                facts.append("you have it already")
            yield Replacement(old, new, "; ".join(facts) + _files(context, old))
            return


def _is_trend(context: Context, old: int, new: int, is_old: bool) -> bool:
    metadata, adoption = context.model.metadata, context.model.adoption
    moved, back = metadata.migrations_from(old)[new], metadata.migrations_from(new).get(old, 0)
    if is_old:
        return moved > max(1, back)
    staying = adoption.applications.repositories[Event.USES][old] if adoption else np.inf
    return bool(moved >= max(_LEAST_MOVED, _LEAST_LEAD * back, _LEAST_SHARE * staying))


def _files(context: Context, old: int) -> str:
    """Return a clause that says how many of the project's files import the library."""
    project_imports = context.inputs.project_imports
    name = context.model.catalogue.names[old]
    modules = context.model.catalogue.mains == old
    count = int(project_imports.uses("")[modules].max()) if project_imports else 0
    return f"; {count:,} of your files import{'s' * (count == 1)} {name}" if count else ""
