"""Ranks the libraries that answer a search, for one project."""

from itertools import chain

import numpy as np

from alongside.model.fit_rules import Stack, required_by, suits_platform
from alongside.model.metadata import LibraryMetadata, Mask
from alongside.model.relevance import LEAST_RELEVANCE, Matches
from alongside.model.rivals import is_current
from alongside.model.sparse import Floats

# Weights beside relevance.
POPULARITY = 0.04
_PLUGIN = 0.15  # It gains beside its host, and loses where the project is unknown.
_NOT_CURRENT = 0.3
_SHARE_OF_BEST = 0.6
"""An answer has at least this share of the best one's relevance."""
_SYSTEMS = "windows", "macos", "linux"
"""No project rules these runtimes out."""
_USUAL_RUNTIMES = "node", "browser"
"""For a project that shows no sign of any."""


def search_scores(metadata: LibraryMetadata, matches: Matches, stack: Stack) -> Floats:
    """Return a score for each package that answers the search, and -inf for all else."""
    relevance, catalogue = matches.relevance, metadata.catalogue
    # To name a library in the search is as good as having it.
    own = np.append(stack.libraries, matches.named)
    is_answer = catalogue.advisable & catalogue.is_main
    if len(stack.libraries):
        is_answer &= _suits(metadata, stack._replace(libraries=own), matches)
    is_answer &= relevance >= max(
        LEAST_RELEVANCE, _SHARE_OF_BEST * relevance[is_answer].max(initial=0)
    )
    scores = relevance + POPULARITY * metadata.popularity
    scores += _PLUGIN * metadata.hosted_by(stack.libraries)
    scores -= _PLUGIN * (metadata.is_plugin & ~metadata.hosted_by(own))
    scores -= _NOT_CURRENT * ~(is_current(metadata) & (metadata.is_described | catalogue.private))
    return np.where(is_answer, scores, -np.inf).astype(np.float32)


def _suits(metadata: LibraryMetadata, stack: Stack, matches: Matches) -> Mask:
    """Return what the project has or could run, without other frameworks than its own."""
    had = metadata.with_hosts(stack.libraries)
    implied = (
        runtimes for runtimes in map(metadata.runtimes_of, had.tolist()) if len(runtimes) == 1
    )
    runtimes = [*(stack.runtimes or ()), *chain(*implied)] or _USUAL_RUNTIMES
    platform = stack._replace(
        libraries=np.append(had, required_by(metadata, had)),
        runtimes={*runtimes, *_SYSTEMS, *matches.words},
    )
    suits = suits_platform(metadata, platform)
    # Rival frameworks are answers only to a need that the project's own framework answers too.
    is_framework = np.array([job.endswith("framework") for job in metadata.job_names])
    jobs = metadata.jobs[had[matches.relevance[had] < LEAST_RELEVANCE]].ravel()
    suits &= ~metadata.with_a_job(jobs[(is_framework & metadata.is_filled_once)[jobs]])
    suits[had] = True
    return suits
