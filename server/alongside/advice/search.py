"""Libraries for a need that is put in words, as they suit the context."""

from itertools import islice

import numpy as np

from alongside.advice.context import Context
from alongside.advice.ordering import best_first
from alongside.advice.reasons import reason_for
from alongside.advice.suggest import Suggestion, suggestion
from alongside.model.relevance import Matches, match
from alongside.model.search import POPULARITY, search_scores
from alongside.model.sparse import ids


class UnknownCategoryError(LookupError):
    """The message lists the categories that there are."""


def search(
    context: Context, text: str, count: int, category: str | None = None
) -> list[Suggestion]:
    """Return the packages that answer the text, if any. An empty text lists a whole category."""
    metadata = context.model.metadata
    if text.strip() or category is None:
        matches = match(metadata, text)
    else:
        matches = Matches(metadata.is_described.astype(np.float32), ids(()))
    if category is not None:
        matches.relevance[metadata.categories != _category_number(context, category)] = 0
    scores = search_scores(metadata, matches, context.stack)
    scores = context.preferences.adjust(context.preferences.substitute(scores), POPULARITY)
    return [
        suggestion(context, library, scores[library], _reason(context, library))
        for library in islice(best_first(context, scores), count)
    ]


def _category_number(context: Context, category: str) -> int:
    names = context.model.metadata.category_names
    wanted = "-".join(category.casefold().replace("_", " ").split())
    if not wanted or wanted not in names:
        known = ", ".join(names[1:])
        raise UnknownCategoryError(f"No category is known as {category!r}. There are: {known}.")
    return names.index(wanted)


def _reason(context: Context, library: int) -> str:
    stack = map(context.model.catalogue.main_of, context.rankings.in_use)
    return "already in use here" if library in stack else reason_for(context, library)
