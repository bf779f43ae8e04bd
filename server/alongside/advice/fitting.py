"""The one ranking, less what cannot belong in a project and what the project has already."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from alongside.advice.check.unused import unused_candidates
from alongside.advice.conditions import Conditions, listed
from alongside.advice.context import Context
from alongside.advice.ordering import best_first
from alongside.model.fit_rules import fits_as_companion, framework_jobs, suits_platform
from alongside.model.metadata import Role
from alongside.model.sparse import Floats, ids
from alongside.model.store import load_model

if TYPE_CHECKING:
    from alongside.workspace import Project

_FEWEST_FILES = 5
"""With fewer, the code that will use a package may be yet to come."""


def fitting_scores(context: Context) -> Floats:
    """Return the ranking's scores, with -inf for each library that a rule of fit excludes."""
    model, stack, favoured = context.model, context.stack, [*context.preferences.favoured]
    fits = fits_as_companion(model.metadata, stack) & model.catalogue.is_main
    if model.adoption:  # Other packs may be of a team's corpus alone, where little is described.
        fits &= model.metadata.is_described | model.catalogue.private
    rules_out = Conditions(context).rules_out
    fits[[each for each in listed(model) if fits[each] and rules_out(each)]] = False
    used = without_unused(context)
    if used is not context:
        fits &= suits_platform(model.metadata, used.stack)
    fits[favoured] = suits_platform(model.metadata, stack)[favoured]
    fits[stack.libraries] = False
    return np.where(fits, used.rankings.discoveries, np.float32(-np.inf))


def without_unused(context: Context) -> Context:
    """Return the context less the declared packages that the project's code makes no use of."""
    project, inputs = context.project, context.inputs
    if project is None or files_in(context) < _FEWEST_FILES:
        return context
    unused = _unused(project, (project.generation, inputs.project_imports)) & inputs.declared
    if not unused:
        return context
    return context._replace(inputs=inputs._replace(declared=inputs.declared - unused))


@lru_cache(maxsize=4)
def _unused(project: "Project", state: Hashable) -> frozenset[str]:
    contents = project.contents
    imported = [*contents.importers, *contents.users_without_import]
    return _unused_frameworks(project, imported).union(
        package
        for manifest in project.manifests
        if manifest.path.parent == project.root
        for package, question in unused_candidates(manifest, project, imported)
        if project.size >= question.fewest_files
    )


def _unused_frameworks(project: "Project", imported: list[str]) -> frozenset[str]:
    """Return the declared frameworks that nothing in use builds on, with their plug-ins.

    `check` is never sure of these, since a command can run one. To be wrong here only costs a row.
    """
    if project.autoloader:  # Its code needs no import to use one.
        return frozenset()
    model, normalise = load_model(project.language.name), project.language.normalise_package
    catalogue, metadata = model.catalogue, model.metadata
    declared = {n: name for name in project.declared for n in catalogue.for_package(name)[:1]}
    is_framework = metadata.with_a_job(framework_jobs(metadata))
    found = {n for n in map(catalogue.find, imported) if n is not None}
    run = (n for n in declared if is_framework[n] or metadata.roles[n] == Role.TOOL)
    hosts = {host.library for n in found.union(run) for host in metadata.hosts_of(n)}
    in_use = {*metadata.with_hosts(ids(found | hosts)).tolist()}
    brought = catalogue.packages.brought_by(declared[n] for n in in_use & declared.keys())
    idle = {n for n, package in declared.items() if n not in in_use and package not in brought}
    # Only where a package is imported by its own name does the lack of that import say anything.
    named = (n for n in idle if normalise(catalogue.names[n]) == declared[n])
    unused = ids(n for n in named if is_framework[n] and not metadata.is_plugin[n])
    is_dropped = metadata.hosted_by(unused)
    is_dropped[unused] = True
    return frozenset(declared[n] for n in idle if is_dropped[n])


def files_in(context: Context) -> int:
    """Return the number of the project's other source files."""
    inputs = context.inputs
    return inputs.project_imports.others(inputs.file) if inputs.project_imports else 0


def lacking(context: Context, scores: Floats) -> Iterator[int]:
    """Yield the libraries, best first, that no package gives the project yet."""
    best = best_first(context, scores)
    return (n for n in best if not (has_package(context, n) or context.is_transitive(n)))


def has_package(context: Context, library: int) -> bool:
    """Return whether the project has it through another package, an extra or a member."""
    project, package = context.project, context.model.catalogue.library(library).package
    if project is None or package is None:
        return False
    package = context.language.normalise_package(package)
    is_brought = project.has_through_extra(package) or project.is_declared_nearby(package)
    return is_brought or context.has_transitively(package)
