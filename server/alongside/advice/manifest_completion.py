"""Completion inside a manifest's dependency lists."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.advice.complete import COUNT
from alongside.advice.dependencies import is_within_reach, version_for
from alongside.advice.situation import Situation
from alongside.advice.suggest import best_first, reason_for
from alongside.advice.typed import NameIndex
from alongside.manifests import Manifest
from alongside.model.catalogue import Catalogue
from alongside.model.context import Context
from alongside.model.guide import Use
from alongside.model.model import Model

# Added to a log-probability: too little to lift a guess over what the code already imports.
_RIGHT_LIST, _DATED = 1.5, -1.5


class Item(NamedTuple):
    package: str
    text: str
    reason: str


class Completions(NamedTuple):
    """An item's `text` replaces the span from `start` to `end`."""

    start: int
    end: int
    items: list[Item]


def complete_dependency(
    situation: Situation, manifest: Manifest, offset: int
) -> Completions | None:
    """The packages to declare next: first those that the code imports, then those that fit."""
    slot = manifest.cursor(offset)
    if slot is None:
        return None
    declared = _declared_besides(situation, manifest, offset)
    context = situation.context._replace(declared=declared)
    if situation.path:  # A script's block answers for the script, not for the project around it.
        context = context._replace(habits=None)
    situation = situation._replace(context=context)
    catalogue = situation.model.catalogue
    scores = situation.preferences.adjust(_scores(situation.model, context, slot.dev))
    items: dict[str, Item] = {}
    in_project = situation.project.manifests if situation.project and not situation.path else ()
    family, taken = [manifest, *in_project], declared | {manifest.name}
    for package, identifier in _matching(situation, scores, slot.prefix):
        if (
            package in items
            or catalogue.language.normalise_package(package) in taken
            or (not slot.prefix and situation.is_brought(identifier))
            or catalogue.packages.retired(package)
            or (catalogue.packages.is_malicious(package) and not catalogue.private[identifier])
            or not is_within_reach(situation, package, family)
        ):
            continue
        version = (
            version_for(situation, manifest, package) if "{version}" in slot.template else None
        )
        text = manifest.completion(slot, package, version, in_project)
        items[package] = Item(package, text, reason_for(situation, identifier))
        if len(items) == COUNT:
            break
    return Completions(slot.start, slot.end, list(items.values()))


def _declared_besides(situation: Situation, manifest: Manifest, offset: int) -> frozenset[str]:
    """The name being typed does not count, or `flask` could not be completed once typed whole."""
    typing = manifest.dependency_at(offset)
    here = {dependency.package for dependency in manifest.dependencies if dependency != typing}
    manifests = situation.project.manifests if situation.project else ()
    if all(other.path != manifest.path for other in manifests):  # A script stands alone.
        return frozenset(here)
    # What a tool compiled holds the dependencies of dependencies, which are worth declaring.
    others = (m for m in manifests if m.path != manifest.path and not m.generated)
    declaring = (other for other in others if not other.only_versions)
    return frozenset(here.union(d.package for other in declaring for d in other.dependencies))


@lru_cache(maxsize=2)  # Typing a name leaves the context as it was.
def _scores(model: Model, context: Context, dev: bool) -> NDArray[np.float32]:
    scores = model.next_dependencies(context)
    scores[model.catalogue.development == dev] += _RIGHT_LIST
    scores[model.guide.uses == Use.DATED] += _DATED
    return scores


def _matching(
    situation: Situation, scores: NDArray[np.float32], typed: str
) -> Iterator[tuple[str, int]]:
    """Each package that `typed` begins, with its library, best first.

    With nothing typed, a library's other providers would only crowd the list.
    """
    catalogue = situation.model.catalogue
    if not typed:
        for library in best_first(situation, scores):
            if package := catalogue.library(library).package:
                yield package, library
        return
    packages, index, libraries = _providers(catalogue)
    typed = catalogue.language.normalise_package(typed)
    places = np.concatenate((index.starting_with(typed), index.with_part(typed)))
    kept = np.full_like(scores, -np.inf)
    kept[libraries[places]] = scores[libraries[places]]
    matched = {(packages[place], int(libraries[place])) for place in places.tolist()}
    for library in best_first(situation, kept):
        found = (p for p in catalogue.library(library).providers if (p, library) in matched)
        yield from ((catalogue.packages.spelled(package), library) for package in found)


@lru_cache(maxsize=8)
def _providers(catalogue: Catalogue) -> tuple[list[str], NameIndex, NDArray[np.intp]]:
    """Pairs of a package and a library that it provides, as columns.

    A package that is some library's default is not ranked by those that it merely brings along.
    """
    every = range(len(catalogue))
    defaults = {each.providers[0] for each in map(catalogue.library, every) if each.package}
    packages, libraries = [], []
    for number, library in enumerate(map(catalogue.library, every)):
        for place, package in enumerate(library.providers):
            if (library.package and place == 0) or package not in defaults:
                packages.append(package)
                libraries.append(number)
    return packages, NameIndex(packages), np.array(libraries, dtype=np.intp)
