"""Finds the project's libraries that others are leaving, and what they leave them for."""

from typing import NamedTuple

import numpy as np

from alongside.advice.check.unused import is_used_by_import
from alongside.advice.conditions import Conditions
from alongside.advice.context import Context
from alongside.advice.fitting import files_in
from alongside.model.applications import Event
from alongside.model.fit_rules import suits_platform
from alongside.model.metadata import BUILT_IN, NO_JOB, Role
from alongside.model.model import FEW_FILES
from alongside.model.rivals import is_current, rivals, successor_of
from alongside.model.sparse import ids
from alongside.project.versions import version_of

# A healthy library is being left only if this many moved one way, and far fewer the other.
_LEAST_MOVED, _LEAST_LEAD = 4, 3
# They must also be this share of the applications that still use it. A tool is easier to change.
_LEAST_SHARE, _LEAST_SHARE_FOR_A_TOOL = 0.5, 0.2
_MAJORS_BEHIND = 2
_BUILT_IN_SINCE = "built_in_since.txt"


class Replacement(NamedTuple):
    """`new` is a library of the catalogue, or the name of something that the language has."""

    old: int
    new: int | str
    reason: str


def replacements(context: Context) -> list[Replacement]:
    """Return them for what a file imports or a project chose, the retired libraries' first."""
    catalogue, rankings = context.model.catalogue, context.rankings
    declared = (catalogue.for_package(package)[:1] for package in context.inputs.declared)
    own = (
        rankings.in_file if context.path or not context.inputs.declared else set().union(*declared)
    )
    libraries = sorted({catalogue.main_of(each) for each in own if catalogue.packaged[each]})
    found = filter(None, (_replacement(context, old) for old in libraries))
    named = set[int | str]()
    kept = []
    for each in sorted(found, key=lambda each: not _is_retired(context, each.old)):
        if each.new not in named or _is_retired(context, each.old):
            named.add(each.new)
            kept.append(each)
    return kept


def _is_retired(context: Context, library: int) -> bool:
    catalogue = context.model.catalogue
    return catalogue.packages.retired(catalogue.library(library).package or "") is not None


def _replacement(context: Context, old: int) -> Replacement | None:
    catalogue, metadata = context.model.catalogue, context.model.metadata
    package, declared = catalogue.library(old).package, context.inputs.declared
    if not package or old in context.preferences.favoured or metadata.is_transitive[old]:
        return None
    # A fork or a successor may be what gives the project this module.
    if declared and context.language.normalise_package(package) not in declared:
        return None
    state = _state_of(context, old, package)
    instead = metadata.about(old).instead or ""
    if state and instead.startswith(BUILT_IN):
        if not _has_built_in(context, instead.removeprefix(BUILT_IN)):
            return None
        reason = f"{state}, and this is built in{_files(context, old)}"
        return Replacement(old, instead.removeprefix(BUILT_IN), reason)
    new = _successor(context, old, bool(state))
    if new is None:
        return None
    facts = [state] if state else []
    if count := metadata.migrations_from(old).get(new):
        facts.append(f"{count} application{'s' * (count > 1)} moved from {package} to it")
    if not declared.isdisjoint(catalogue.library(new).providers[:1]):
        facts.append("you have it already")
    return Replacement(old, new, "; ".join(facts) + _files(context, old))


def _has_built_in(context: Context, name: str) -> bool:
    """Return whether every version of the language that the project supports has it."""
    data, project = context.language.data, context.project
    if project is None or not data.has(_BUILT_IN_SINCE):
        return True
    since = (
        version_of(first) for first, names in data.groups(_BUILT_IN_SINCE).items() if name in names
    )
    return all(map(project.platform.language_versions.is_at_least, filter(None, since)))


def _state_of(context: Context, old: int, package: str) -> str | None:
    """Return a clause that says that the library is outdated, if it is for this project."""
    is_retired = _is_retired(context, old)
    is_outdated = is_retired or context.model.metadata.roles[old] == Role.DATED
    if not is_outdated or _serves_an_old_version(context, old):
        return None
    if is_retired:
        return f"{package} is retired"
    # One that no file imports is there for another package's sake, or should simply go.
    needs_import = files_in(context) >= FEW_FILES and is_used_by_import(context.model, old)
    if needs_import and not _importers(context, old):
        return None
    return f"few new projects choose {package}"


def _serves_an_old_version(context: Context, old: int) -> bool:
    """Return whether the project's version of its host or successor is too old to do its job."""
    metadata = context.model.metadata
    hosts = (_majors_behind(context, host.library) for host in metadata.hosts_of(old))
    successor = successor_of(metadata, old)
    is_too_old = successor is not None and _majors_behind(context, successor) > 0
    return is_too_old or any(behind >= _MAJORS_BEHIND for behind in hosts)


def _majors_behind(context: Context, library: int) -> int:
    catalogue, project = context.model.catalogue, context.project
    package = catalogue.library(library).package or ""
    newest = version_of(catalogue.packages.version(package) or "")
    major = project.platform.major(package) if project else None
    return newest[0] - major if newest and major is not None else 0


def _successor(context: Context, old: int, is_outdated: bool) -> int | None:
    """Return the first that fits of the rivals that projects move to, and a stated successor."""
    metadata = context.model.metadata
    moved = metadata.migrations_from(old)
    leading = (new for new in moved if _is_trend(context, old, new, is_outdated))
    options = sorted(leading, key=lambda new: -moved[new])
    if is_outdated and (successor := successor_of(metadata, old)) is not None:
        # A few moves are no match for what its description says.
        options.insert(sum(moved[new] >= _LEAST_MOVED for new in options), successor)
    if not options:
        return None
    # The team's choice of rival comes first, and then one that fills the same job here already.
    is_rival, declared = rivals(metadata, old, context.stack), context.inputs.declared
    had = ids(
        n for package in sorted(declared) for n in metadata.catalogue.for_package(package)[:1]
    )
    is_chosen = (
        metadata.sharing_a_job(ids([old]), filled_once=True) & ~metadata.is_plugin & is_outdated
    )
    own = [*context.preferences.favoured, *had[is_chosen[had]].tolist()]
    options = [*(each for each in own if is_rival[each]), *options]
    allowed = is_current(metadata) & suits_platform(metadata, context.stack)
    ignored, is_unfit = context.preferences.ignored, Conditions(context).cannot_take
    return next((n for n in options if allowed[n] and n not in ignored and not is_unfit(n)), None)


def _is_trend(context: Context, old: int, new: int, is_old: bool) -> bool:
    metadata, adoption = context.model.metadata, context.model.adoption
    moved, back = metadata.migrations_from(old)[new], metadata.migrations_from(new).get(old, 0)
    if is_old:
        return moved > max(1, back)
    if not {*metadata.jobs[old].tolist()} <= {*metadata.jobs[new].tolist(), NO_JOB}:
        return False  # It does only a part of the work, as a linter does beside a formatter.
    staying = adoption.applications.repositories[Event.USES][old] if adoption else np.inf
    is_tool = metadata.roles[old] == Role.TOOL or metadata.about(old).category == "testing"
    share = _LEAST_SHARE_FOR_A_TOOL if is_tool else _LEAST_SHARE
    return bool(moved >= max(_LEAST_MOVED, _LEAST_LEAD * back, share * staying))


def _files(context: Context, old: int) -> str:
    """Return a clause that says how many of the project's files import the library."""
    name, count = context.model.catalogue.names[old], _importers(context, old)
    return f"; {count:,} of your files import{'s' * (count == 1)} {name}" if count else ""


def _importers(context: Context, library: int) -> int:
    project_imports = context.inputs.project_imports
    modules = context.model.catalogue.mains == library
    return int(project_imports.uses("")[modules].max()) if project_imports else 0
