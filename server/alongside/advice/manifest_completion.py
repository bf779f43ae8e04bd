"""Completion inside a manifest's dependency lists.

An editor focuses the first row and Enter takes it. So a whole name gets no rows, and the first
row is always a well-known package.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.advice.context import Context
from alongside.advice.dependencies import is_safe_by_name
from alongside.advice.familiarity import WELL_KNOWN, is_familiar, may_be_meant
from alongside.advice.fitting import fitting_scores
from alongside.advice.import_completion import COUNT
from alongside.advice.ordering import best_first
from alongside.advice.package_versions import version_for
from alongside.advice.prefix_search import NameIndex
from alongside.advice.reasons import reason_for
from alongside.manifest import Manifest, Slot
from alongside.model.catalogue import Catalogue
from alongside.model.metadata import Role
from alongside.model.model import Model
from alongside.model.model_input import ModelInput
from alongside.model.sparse import ids
from alongside.text import Insertion

# Added to a log-probability: too little to lift a guess over what the code already imports.
_OTHER_LIST_PENALTY, _DATED_PENALTY = -1.5, -1.5
_SEPARATORS = tuple("-_./:@")


class PackageCompletion(NamedTuple):
    package: str
    text: str
    reason: str


class Completions(NamedTuple):
    """An item's `text` replaces the span from `start` to `end`, and `insertions` go with it."""

    start: int
    end: int
    items: list[PackageCompletion]
    insertions: tuple[Insertion, ...] = ()


def complete_dependency(context: Context, manifest: Manifest, offset: int) -> Completions | None:
    """The packages to declare next: first those that the code imports, then those that fit."""
    slot = manifest.cursor(offset)
    if slot is None:
        return None
    inputs = context.inputs._replace(declared=_declared_besides(context, manifest, offset))
    if context.path:  # A script's own dependencies have nothing to do with its project's.
        inputs = inputs._replace(project_imports=None)
    context = context._replace(inputs=inputs)
    is_whole = _is_whole_name(context, manifest, slot.prefix)
    items = [] if is_whole else _items(context, manifest, slot)
    if any(item.text == manifest.text[slot.start : offset] for item in items):
        items = []  # The slot is for a part of a name, such as Maven's group, and that is whole.
    return Completions(slot.start, slot.end, items, slot.insertions)


def _items(context: Context, manifest: Manifest, slot: Slot) -> list[PackageCompletion]:
    catalogue, inputs = context.model.catalogue, context.inputs
    scores = context.preferences.adjust(_scores(context.model, inputs, slot.dev))
    in_project = context.project.manifests if context.project and not context.path else ()
    family, taken = [manifest, *in_project], inputs.declared | {manifest.name}
    # No name ends in a separator, so nobody presses Enter there for a new line.
    may_be_finished = bool(slot.prefix) and not slot.prefix.endswith(_SEPARATORS)
    items: dict[str, PackageCompletion] = {}
    for package, library in _matching(context, scores, slot.prefix, slot.dev):
        if (
            package in items
            or catalogue.language.normalise_package(package) in taken
            or (not slot.prefix and context.is_transitive(library))
            or (may_be_finished and not items and not is_familiar(context, library, WELL_KNOWN))
            or catalogue.packages.retired(package)
            or (catalogue.packages.is_malicious(package) and not catalogue.private[library])
            or not is_safe_by_name(context, package, family)
        ):
            continue
        version = version_for(context, manifest, package) if "{version}" in slot.template else None
        if text := manifest.completion(slot, package, version, in_project):
            items[package] = PackageCompletion(package, text, reason_for(context, library))
        if len(items) == COUNT:
            break
    return list(items.values())


def _is_whole_name(context: Context, manifest: Manifest, typed: str) -> bool:
    """Whether the user may be done with the name. An obscure or retired one does not count."""
    if not typed or typed.endswith(_SEPARATORS):
        return False
    catalogue, project = context.model.catalogue, context.project
    package = catalogue.language.normalise_package(typed)
    if package in context.inputs.declared or package == manifest.name:
        return True
    if context.language.is_standard(typed) or context.is_first_party(typed):
        return True
    if catalogue.packages.retired(package):
        return False
    return bool(project and project.installed(package)) or any(
        may_be_meant(context, library) for library in catalogue.for_package(package)
    )


def _declared_besides(context: Context, manifest: Manifest, offset: int) -> frozenset[str]:
    """The declared packages, without the name that is being typed."""
    typing = manifest.dependency_at(offset)
    here = {dependency.package for dependency in manifest.dependencies if dependency != typing}
    manifests = context.project.manifests if context.project else ()
    if all(other.path != manifest.path for other in manifests):  # A script stands alone.
        return frozenset(here)
    # What a tool compiled holds the dependencies of dependencies, which are worth declaring.
    others = (m for m in manifests if m.path != manifest.path and not m.generated)
    declaring = (other for other in others if not other.only_versions)
    return frozenset(here.union(d.package for other in declaring for d in other.dependencies))


@lru_cache(maxsize=2)  # Typing a name leaves the context as it was.
def _scores(model: Model, inputs: ModelInput, dev: bool) -> NDArray[np.float32]:
    scores = model.next_dependencies(inputs)
    scores[model.catalogue.development != dev] += _OTHER_LIST_PENALTY
    scores[model.metadata.roles == Role.DATED] += _DATED_PENALTY
    return scores


def _matching(
    context: Context, scores: NDArray[np.float32], typed: str, is_development: bool
) -> Iterator[tuple[str, int]]:
    """Each package that `typed` may mean, with its library, best first.

    The package that gives a module of that name leads, as pyyaml does for `yaml`. A library's
    other providers come last, and with nothing typed they would only crowd the list.
    """
    catalogue = context.model.catalogue
    if not typed:
        # What the code imports leads, and the suggestions follow.
        imported = ids(context.rankings.in_use)
        ranked = fitting_scores(context)
        ranked[catalogue.development != is_development] += _OTHER_LIST_PENALTY
        ranked[imported] = np.where(scores[imported] > -np.inf, np.exp(scores[imported]), -np.inf)
        for library in best_first(context, ranked):
            if package := catalogue.library(library).package:
                yield package, library
        return

    def best_of(libraries: list[int] | NDArray[np.intp]) -> Iterator[int]:
        kept = np.full_like(scores, -np.inf)
        kept[libraries] = scores[libraries]
        return best_first(context, kept)

    named = catalogue.id_of(typed)
    for library in best_of([] if named is None else [named]):
        if package := catalogue.library(library).package:
            yield package, library
    table = _package_names(catalogue)
    typed = catalogue.language.normalise_package(typed)
    places = np.array([*table.names.starting_with(typed), *table.names.with_part(typed)], np.intp)
    for group in places[table.is_default[places]], places[~table.is_default[places]]:
        matched = {(table.packages[place], int(table.libraries[place])) for place in group.tolist()}
        for library in best_of(table.libraries[group]):
            found = (p for p in catalogue.library(library).providers if (p, library) in matched)
            yield from ((catalogue.packages.spelled(package), library) for package in found)


class _PackageNames(NamedTuple):
    """Columns, with a row for each package and library that it provides."""

    packages: list[str]
    names: NameIndex
    libraries: NDArray[np.intp]
    is_default: NDArray[np.bool_]


@lru_cache(maxsize=8)
def _package_names(catalogue: Catalogue) -> _PackageNames:
    """Return the table. A package that is some library's default gets rows for those alone."""
    every = range(len(catalogue))
    defaults = {each.providers[0] for each in map(catalogue.library, every) if each.package}
    rows = [
        (package, number, is_default)
        for number, library in enumerate(map(catalogue.library, every))
        for place, package in enumerate(library.providers)
        if (is_default := bool(library.package) and place == 0) or package not in defaults
    ]
    packages = [package for package, _, _ in rows]
    return _PackageNames(
        packages,
        NameIndex(packages),
        np.array([library for _, library, _ in rows], np.intp),
        np.array([is_default for _, _, is_default in rows], bool),
    )
