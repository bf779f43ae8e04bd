"""The rules that say whether a library could belong in a project at all."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from alongside.model.metadata import LibraryMetadata, Mask, Role
from alongside.model.sparse import Ids, ids

_UI_FRAMEWORK = "ui framework"
_FOUNDATIONS = (
    *(_UI_FRAMEWORK, "web framework", "full-stack framework"),
    *("desktop gui toolkit", "desktop app framework", "mobile app framework"),
)
"""A project's foundation is its own choice, and is never volunteered."""


class Stack(NamedTuple):
    """A project's libraries, the major versions that are known, and its runtimes if those are."""

    libraries: Ids
    majors: Mapping[int, int] = MappingProxyType({})
    runtimes: Collection[str] | None = None


def suits_platform(metadata: LibraryMetadata, stack: Stack) -> Mask:
    """Return the libraries that need no host, major version or runtime that the project lacks."""
    is_tied = metadata.is_plugin | metadata.needing()
    runs = metadata.needing(stack.runtimes)
    return ~is_tied | runs | metadata.hosted_by(stack.libraries, stack.majors)


def fits_as_companion(metadata: LibraryMetadata, stack: Stack) -> Mask:
    """Return the libraries that may be volunteered beside the stack."""
    had = metadata.with_hosts(stack.libraries)
    # What merely arrived fills no job: urllib3 in a frozen list is nobody's HTTP client.
    chosen = had[~metadata.is_transitive[had]]
    fits, is_rival = suits_platform(metadata, stack), metadata.sharing_a_job(chosen, True)
    for plugin in np.flatnonzero(is_rival & fits & metadata.is_plugin).tolist():
        is_rival[plugin] = not _wraps(metadata, plugin, chosen)
    fits &= ~is_rival
    fits &= ~metadata.is_transitive & (metadata.roles != Role.DATED)
    if len(chosen):
        fits &= ~_with_job_named(metadata, *_FOUNDATIONS)
    for framework, plugins in named_for_frameworks(metadata).items():
        fits[plugins] &= framework in had
    fits[_parts_of(metadata, stack.libraries)] = False
    return fits & ~np.isin(metadata.catalogue.mains, had)


def _wraps(metadata: LibraryMetadata, plugin: int, chosen: Ids) -> bool:
    """Return whether a plug-in builds on the library that has its job, as Flask-SQLAlchemy does."""
    catalogue = metadata.catalogue
    package = catalogue.library(plugin).package or ""
    needs = {*catalogue.packages.requires(package), *catalogue.packages.peers(package)}
    filling = chosen[metadata.sharing_a_job(ids([plugin]), filled_once=True)[chosen]]
    return all(catalogue.library(each).package in needs for each in filling.tolist())


def _with_job_named(metadata: LibraryMetadata, *jobs: str) -> Mask:
    return metadata.with_a_job([n for n, name in enumerate(metadata.job_names) if name in jobs])


@lru_cache(maxsize=8)
def named_for_frameworks(metadata: LibraryMetadata) -> dict[int, Ids]:
    """Return the plug-ins that need each UI framework too, as Vite's plug-in for React does."""
    names = metadata.catalogue.names
    frameworks = np.flatnonzero(_with_job_named(metadata, _UI_FRAMEWORK) & ~metadata.is_plugin)
    by_name = {names[each]: each for each in frameworks.tolist()}
    found: dict[int, list[int]] = {}
    for plugin in np.flatnonzero(metadata.is_plugin).tolist() if by_name else ():
        for word in by_name.keys() & re.split(r"[-/@]", names[plugin]):
            found.setdefault(by_name[word], []).append(plugin)
    return {framework: ids(plugins) for framework, plugins in found.items()}


def _parts_of(metadata: LibraryMetadata, libraries: Ids) -> Ids:
    """Return what a framework among the libraries requires, or another one in its own category.

    Such a library is used through the one that requires it, as mongodb is through mongoose.
    """
    catalogue, categories = metadata.catalogue, metadata.categories
    is_framework = metadata.with_a_job(framework_jobs(metadata))
    return ids(
        part
        for library in libraries.tolist()
        if (package := catalogue.library(library).package)
        for required in catalogue.packages.requires(package)
        for part in catalogue.for_package(required)
        if is_framework[library] or categories[part] == categories[library]
    )


def framework_jobs(metadata: LibraryMetadata) -> list[int]:
    """Return the jobs, such as "web framework", of the one library that a project is built on."""
    names, once = metadata.job_names, np.flatnonzero(metadata.is_filled_once).tolist()
    return [job for job in once if names[job].endswith("framework")]
