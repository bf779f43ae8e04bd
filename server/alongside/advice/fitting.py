"""The one ranking, less what cannot belong in a project and what the project has already."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from alongside.advice.check.unused import unused_candidates
from alongside.advice.conditions import Conditions, listed
from alongside.advice.context import Context
from alongside.advice.ordering import best_first
from alongside.model.fit_rules import fits_as_companion, suits_platform
from alongside.model.sparse import Floats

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
    return frozenset(
        package
        for manifest in project.manifests
        if manifest.path.parent == project.root
        for package, question in unused_candidates(manifest, project, imported)
        if project.size >= question.fewest_files
    )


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
