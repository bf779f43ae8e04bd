"""Ranks the libraries that answer a search, for one project."""

import numpy as np

from alongside.model.fit_rules import Stack, framework_jobs, suits_platform
from alongside.model.metadata import LibraryMetadata, Mask
from alongside.model.relevance import LEAST_RELEVANCE, Matches
from alongside.model.rivals import is_current
from alongside.model.sparse import Floats, Ids, ids

# Weights beside relevance.
POPULARITY = 0.08
_PLUGIN = 0.3  # It gains beside its host, and loses where the project is unknown.
_NOT_CURRENT = 0.25

_SHARE_OF_BEST = 0.7
"""An answer has at least this share of the best one's relevance."""
_SYSTEMS = "windows", "macos", "linux"
"""No project rules these runtimes out."""
_USUAL_RUNTIMES = {"node", "browser"}
"""For a project that shows no sign of any."""


def search_scores(metadata: LibraryMetadata, matches: Matches, stack: Stack) -> Floats:
    """Return a score for each package that answers the search, and -inf for all else."""
    relevance, catalogue = matches.relevance, metadata.catalogue
    # To name a library in the search is as good as having it.
    own = np.append(stack.libraries, matches.named)
    is_answer = catalogue.advisable & catalogue.is_main
    if len(stack.libraries):
        is_answer &= _suits(metadata, stack._replace(libraries=own), matches)
    best = relevance[is_answer].max(initial=0)
    is_answer &= (relevance >= _SHARE_OF_BEST * best) & (best >= LEAST_RELEVANCE)
    scores = relevance + POPULARITY * metadata.popularity - _NOT_CURRENT * ~is_current(metadata)
    scores += _PLUGIN * metadata.hosted_by(stack.libraries)
    if not len(stack.libraries):
        scores -= _PLUGIN * (metadata.is_plugin & ~metadata.hosted_by(own))
    return np.where(is_answer, scores, -np.inf).astype(np.float32)


def _suits(metadata: LibraryMetadata, stack: Stack, matches: Matches) -> Mask:
    """Return what the project has or could run, without other frameworks than its own."""
    had, relevance = metadata.with_hosts(stack.libraries), matches.relevance
    could_answer = relevance >= _SHARE_OF_BEST * LEAST_RELEVANCE
    hosts = np.unique(metadata.hosts[could_answer & metadata.is_plugin]).astype(np.intp)
    platform = stack._replace(
        libraries=np.append(had, _brought(metadata, had, hosts)),
        runtimes={*_runtimes(metadata, stack), *_SYSTEMS, *matches.words},
    )
    # Rival frameworks answer only a need that the project's own framework answers too.
    jobs = metadata.jobs[had[relevance[had] < LEAST_RELEVANCE]]
    is_rival = metadata.with_a_job(np.intersect1d(jobs, framework_jobs(metadata)))
    suits = suits_platform(metadata, platform) & ~is_rival
    suits[had] = True
    return suits


def _brought(metadata: LibraryMetadata, had: Ids, hosts: Ids) -> Ids:
    """Return the `hosts` that come with the libraries `had`, unless one of those has their job."""
    catalogue = metadata.catalogue
    packages = (catalogue.library(library).package for library in had.tolist())
    brought = catalogue.packages.brought_by(filter(None, packages))
    free = hosts[~metadata.sharing_a_job(had, filled_once=True)[hosts]].tolist()
    return ids(host for host in free if brought.intersection(catalogue.library(host).providers[:1]))


def _runtimes(metadata: LibraryMetadata, stack: Stack) -> set[str]:
    """Return the project's runtimes, and those without which one of its libraries cannot run."""
    needed = map(metadata.runtimes_of, stack.libraries.tolist())
    implied = {runtimes[0] for runtimes in needed if len(runtimes) == 1}
    return implied.union(stack.runtimes or ()) or _USUAL_RUNTIMES
