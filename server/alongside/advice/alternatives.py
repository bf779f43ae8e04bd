"""The libraries that could take one's place."""

from itertools import chain, islice

import numpy as np

from alongside.advice.context import Context, library_named
from alongside.advice.suggest import Suggestion, best_first, one_a_package, repositories, suggestion
from alongside.model.metadata import NO_JOB, POPULARITY, Role
from alongside.model.rivals import rival_scores


def alternatives(context: Context, name: str, count: int) -> list[Suggestion]:
    """Living rivals, and after them dead ones. Raises UnknownLibraryError."""
    return alternatives_to(context, library_named(context.language, name), count)


def alternatives_to(context: Context, library: int, count: int) -> list[Suggestion]:
    catalogue, metadata = context.model.catalogue, context.model.metadata
    # No registry says what a standard module does, and its bare name would match anything.
    is_bare = catalogue.standard[library] and metadata.roles[library] == Role.UNDESCRIBED
    if is_bare or not catalogue.library(library).status.is_library:
        return []
    scores, living = rival_scores(context.model, library), catalogue.advisable
    scores = context.preferences.adjust(scores, POPULARITY)
    groups = (np.where(group, scores, np.float32(-np.inf)) for group in (living, ~living))
    rivals = chain.from_iterable(best_first(context, group) for group in groups)
    return [
        suggestion(context, rival, scores[rival], _reason(context, library, rival))
        for rival in islice(one_a_package(context, rivals), count)
    ]


def _reason(context: Context, library: int, rival: int) -> str:
    catalogue, metadata = context.model.catalogue, context.model.metadata
    use = f"used in {repositories(int(catalogue.repositories[rival]))}"
    successor = catalogue.library(library).successor
    if successor and rival in catalogue.for_package(successor):
        return f"its successor; {use}"
    shared = {*metadata.jobs[library].tolist()}.intersection(metadata.jobs[rival].tolist()) - {
        NO_JOB
    }
    if shared and metadata.roles[rival] != Role.UNDESCRIBED:
        return f"same job ({metadata.job_names[min(shared)]}); {use}"
    return f"described alike; {use}"
