"""The libraries that could take one's place."""

from itertools import chain, islice

import numpy as np

from alongside.advice.context import Context, library_named
from alongside.advice.ordering import best_first
from alongside.advice.reasons import repositories
from alongside.advice.suggest import Suggestion, suggestion
from alongside.model.rivals import is_current, replaceable_jobs, rival_scores, successor_of


def alternatives(context: Context, name: str, count: int) -> list[Suggestion]:
    """Return the rivals of the library with this name. Raises UnknownLibraryError."""
    return alternatives_to(context, library_named(context.language, name), count)


def alternatives_to(context: Context, library: int, count: int) -> list[Suggestion]:
    """Return its rivals: those that people choose today, then other living ones, then the dead."""
    metadata, stack = context.model.metadata, context.stack
    scores = context.preferences.adjust(rival_scores(metadata, library, stack))
    current, living = is_current(metadata), metadata.catalogue.advisable
    groups = current, living & ~current, ~living
    ranked = (best_first(context, np.where(group, scores, np.float32(-np.inf))) for group in groups)
    return [
        suggestion(context, rival, scores[rival], _reason(context, library, rival))
        for rival in islice(chain.from_iterable(ranked), count)
    ]


def _reason(context: Context, library: int, rival: int) -> str:
    metadata = context.model.metadata
    if rival == successor_of(metadata, library):
        link = "its successor"
    else:
        job = next(
            job for job in replaceable_jobs(metadata, library) if job in metadata.jobs[rival]
        )
        link = f"same job ({metadata.job_names[job]})"
    if moved := metadata.migrations_from(library).get(rival):
        link += f"; {repositories(moved)} moved to it"
    return f"{link}; used in {repositories(int(metadata.catalogue.repositories[rival]))}"
