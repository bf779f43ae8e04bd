"""Completion and hover inside a manifest's dependency lists."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.advice.dependencies import version_for
from alongside.advice.situation import Situation
from alongside.advice.suggest import reason_for
from alongside.advice.typed import NameIndex
from alongside.manifests import Dependency, Manifest
from alongside.model.catalogue import Catalogue

# Added to a log-probability: too little to lift a guess over what the code already imports.
_RIGHT_LIST = 1.5
_ANY_VERSION = re.compile(r"[~^]?\{version\}")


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
    situation: Situation, manifest: Manifest, offset: int, count: int = 25
) -> Completions | None:
    """The packages to declare next: first those that the code imports, then those that fit."""
    slot = manifest.cursor(offset)
    if slot is None:
        return None
    declared = _declared_besides(situation, manifest, offset)
    context = situation.context._replace(declared=declared)
    # A script's block answers for the script alone, not for the project around it.
    situation = situation._replace(
        context=context._replace(habits=None) if situation.path else context
    )
    catalogue = situation.model.catalogue
    scores = situation.model.next_dependencies(situation.context)
    scores = scores + _RIGHT_LIST * (catalogue.development == slot.dev)
    items = []
    for package, identifier in _matching(catalogue, scores, slot.prefix):
        library = catalogue.library(identifier)
        if (
            package == manifest.name
            or not declared.isdisjoint(library.providers)
            or (package != library.package and not slot.prefix)
            or catalogue.packages.retired(package)
            or catalogue.packages.is_malicious(package)
            or situation.is_first_party(library.name)
        ):
            continue
        text = slot.template.replace("{package}", package)
        if "{version}" in text:
            version = version_for(situation, manifest, package)
            text = text.replace("{version}", version) if version else _ANY_VERSION.sub("*", text)
        items.append(Item(package, text, reason_for(situation, identifier)))
        if len(items) == count:
            break
    return Completions(slot.start, slot.end, items)


def hovered(situation: Situation, manifest: Manifest, offset: int) -> Dependency | None:
    """The dependency at `offset`, if it is a public package that the catalogue knows."""
    found = manifest.dependency_at(offset)
    known = found and found.from_registry and situation.model.catalogue.for_package(found.package)
    return found if known else None


def _declared_besides(situation: Situation, manifest: Manifest, offset: int) -> frozenset[str]:
    """The name being typed does not count, or `flask` could not be completed once typed whole."""
    typing = manifest.dependency_at(offset)
    here = {dependency.package for dependency in manifest.dependencies if dependency != typing}
    manifests = situation.project.manifests if situation.project else ()
    if all(other.path != manifest.path for other in manifests):  # A script stands alone.
        return frozenset(here)
    # What a tool compiled holds the dependencies of dependencies, which are worth declaring.
    others = (m for m in manifests if m.path != manifest.path and not m.generated)
    return frozenset(here.union(d.package for other in others for d in other.dependencies))


def _matching(
    catalogue: Catalogue, scores: NDArray[np.floating], typed: str
) -> Iterator[tuple[str, int]]:
    """Each package that `typed` begins, with its library, best first."""
    packages, index, libraries = _packages(catalogue)
    places = np.arange(len(packages))
    if typed:
        typed = catalogue.language.normalise_package(typed)
        places = np.union1d(index.starting_with(typed), index.with_part(typed))
    ranks = -scores[libraries[places]]
    offered = np.isfinite(ranks)
    for place in places[offered][np.argsort(ranks[offered], kind="stable")]:
        yield packages[place], int(libraries[place])


@lru_cache(maxsize=8)
def _packages(catalogue: Catalogue) -> tuple[list[str], NameIndex, NDArray[np.intp]]:
    packages = list(catalogue.provided)
    main_libraries = np.array([ids[0] for ids in catalogue.provided.values()], dtype=np.intp)
    return packages, NameIndex(packages), main_libraries
