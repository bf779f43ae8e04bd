"""Ports a stack: what `a2` is to `a`, the answer is to `b`."""

from itertools import islice

from alongside.advice.context import Context, UnknownLibraryError, library_named
from alongside.advice.ordering import best_first
from alongside.advice.suggest import Suggestion, suggestion
from alongside.model.analogies import Term, analogy_scores, hosts_of


def analogy(context: Context, a: str, a2: str, b: str, count: int) -> list[Suggestion]:
    """A dead library may be among the answers: see its `status`. Raises UnknownLibraryError."""
    first, second, third = (term_named(context, name) for name in (a, a2, b))
    scores = analogy_scores(context.model, first, second, third)
    reason = f"is to {third.name} as {second.name} is to {first.name}"
    return [
        suggestion(context, library, scores[library], reason)
        for library in islice(best_first(context, scores), count)
    ]


def term_named(context: Context, name: str) -> Term:
    """A plug-in that the catalogue lacks will do, if its name tells what it is for."""
    try:
        library = library_named(context.language, name)
    except UnknownLibraryError:
        if not hosts_of(context.model, Term(name, None)):
            raise
        return Term(name, None)
    return Term(context.model.catalogue.names[library], library)
