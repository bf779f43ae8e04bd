"""Libraries for a need that is put in words, as they suit the context."""

from itertools import islice

import numpy as np

from alongside.advice.context import Context
from alongside.advice.ordering import best_first
from alongside.advice.reasons import reason_for
from alongside.advice.suggest import Suggestion, suggestion
from alongside.model.metadata import POPULARITY
from alongside.model.search import Matches, match, search_scores
from alongside.model.sparse import ids


class UnknownCategoryError(LookupError):
    """The message lists the categories that there are."""


def search(
    context: Context, text: str, count: int, category: str | None = None
) -> list[Suggestion]:
    """Nothing for a text that no library answers. An empty text lists a whole category."""
    model, stack = context.model, context.rankings.in_use
    fit = model.beside(stack) if stack else None
    if text.strip() or category is None:
        matches = match(model.metadata, text)
    else:
        matches = Matches(np.ones(len(model.catalogue), np.float32), ids(()))
    scores = search_scores(model.metadata, matches, ids(stack), fit)
    scores[~model.catalogue.advisable] = -np.inf
    if category is not None:
        scores[model.metadata.categories != _category_number(context, category)] = -np.inf
    scores = context.preferences.adjust(context.preferences.substitute(scores), POPULARITY)
    return [
        suggestion(context, library, scores[library], _reason(context, library, stack))
        for library in islice(best_first(context, scores), count)
    ]


def _category_number(context: Context, category: str) -> int:
    names = context.model.metadata.category_names
    wanted = "-".join(category.casefold().replace("_", " ").split())
    if not wanted or wanted not in names:
        known = ", ".join(names[1:])
        raise UnknownCategoryError(f"No category is known as {category!r}. There are: {known}.")
    return names.index(wanted)


def _reason(context: Context, library: int, stack: frozenset[int]) -> str:
    return "already in use here" if library in stack else reason_for(context, library)
