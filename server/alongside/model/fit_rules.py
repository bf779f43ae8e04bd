"""The rules that say whether a library could belong in a project at all."""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from alongside.model.metadata import LibraryMetadata, Mask, Role
from alongside.model.sparse import Ids, ids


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
    fits = suits_platform(metadata, stack) & ~metadata.sharing_a_job(chosen, filled_once=True)
    fits &= ~metadata.is_transitive & (metadata.roles != Role.DATED)
    fits[_required_by(metadata, stack.libraries)] = False
    return fits & ~np.isin(metadata.catalogue.mains, had)


def _required_by(metadata: LibraryMetadata, libraries: Ids) -> Ids:
    """Return what the libraries' packages require directly, which the project has already."""
    catalogue = metadata.catalogue
    packages = filter(None, (catalogue.library(library).package for library in libraries.tolist()))
    required = {other for package in packages for other in catalogue.packages.requires(package)}
    return ids(library for package in required for library in catalogue.for_package(package))
