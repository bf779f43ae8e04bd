"""Ports a stack: what `a2` is to `a`, the answer is to `b`."""

from itertools import islice

from alongside.advice.situation import Situation, UnknownLibraryError, library_named
from alongside.advice.suggest import Suggestion, best_first, suggestion
from alongside.model.analogies import Term, analogy_scores, hosts_of


def analogy(situation: Situation, a: str, a2: str, b: str, count: int) -> list[Suggestion]:
    """A dead library may be among the answers: see its `status`. Raises UnknownLibraryError."""
    first, second, third = (term_named(situation, name) for name in (a, a2, b))
    scores = analogy_scores(situation.model, first, second, third)
    reason = f"is to {third.name} as {second.name} is to {first.name}"
    return [
        suggestion(situation, library, scores[library], reason)
        for library in islice(best_first(situation, scores), count)
    ]


def term_named(situation: Situation, name: str) -> Term:
    """A plug-in that the catalogue lacks will do, if its name tells what it is for."""
    try:
        library = library_named(situation.language, name)
    except UnknownLibraryError:
        if not hosts_of(situation.model, Term(name, None)):
            raise
        return Term(name, None)
    return Term(situation.model.catalogue.names[library], library)
