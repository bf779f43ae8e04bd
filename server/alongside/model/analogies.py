"""Ports a relation between two libraries to a third: a is to a2 as b is to what?"""

from typing import NamedTuple

import numpy as np

from alongside.model.guide import NO_HOST
from alongside.model.model import Model
from alongside.model.sparse import Floats, best, ids
from alongside.model.terms import stems, words_in
from alongside.model.vectors import unit
from alongside.model.words import word_vectors

A = dict(off=1.0, like=0.3, job=0.35, tie=0.5, free=0.15, pop=0.03, name=0.3, rely=0.3, stray=0.3)
_SHORTLIST = 400


class Term(NamedTuple):
    """`library` is None for a package that the catalogue lacks: its name must speak for it."""

    name: str
    library: int | None


def analogy_scores(model: Model, a: Term, a2: Term, b: Term) -> Floats:
    """The answer does the work of `a2`, and is tied to `b` as `a2` is to `a`."""
    guide, catalogue = model.guide, model.catalogue
    first, second, third = (text_vector(model, term) for term in (a, a2, b))
    scores = guide.vectors.products(A["off"] * unit(second - first + third) + A["like"] * second)
    scores += A["pop"] * guide.standing
    if a2.library is not None:
        scores += A["job"] * guide.sharing_a_job(ids([a2.library]))

    if a2.library in (hosts := hosts_of(model, a)) or _relies_more(model, a, a2) and not hosts:
        scores[hosts_of(model, b)] += A["tie"]
        scores[guide.hosts != NO_HOST] -= A["free"]
        if b.library is not None:
            for other, evidence in model.companions(b.library):
                scores[other] += A["rely"] * evidence.together / (evidence.total + 2)
    elif b.library is not None:
        at_home = guide.hosts == b.library
        is_tied = a.library in hosts_of(model, a2)
        scores += at_home * A["tie"] * (1 if is_tied else 0.5)
        scores -= A["stray"] * ((guide.hosts != NO_HOST) & ~at_home)
        near = best(scores, _SHORTLIST, -np.inf)
        scores[near] += A["rely"] * model.reliance(near, b.library)

    # What a2's name adds to a's, the answer's tends to add to b's, spaced in any way.
    added = [stem for stem in stems(words_in(a2.name)) if stem not in stems(words_in(a.name))]
    for library in best(scores, _SHORTLIST, -np.inf).tolist() if added else ():
        name = catalogue.names[library].lower()
        scores[library] += A["name"] * sum(stem in name for stem in added) / len(added)
    scores[~catalogue.packaged] = -np.inf
    scores[[term.library for term in (a, a2, b) if term.library is not None]] = -np.inf
    return scores


def text_vector(model: Model, term: Term) -> Floats:
    if term.library is None:
        return word_vectors().embed(stems(words_in(term.name)))
    return model.guide.vectors.rows(term.library)


def hosts_of(model: Model, term: Term) -> list[int]:
    if term.library is None:
        named = map(model.catalogue.id_of, words_in(term.name))
        return [library for library in named if library is not None]
    return model.guide.with_hosts(ids([term.library]))[1:].tolist()  # type: ignore[no-any-return]


def _relies_more(model: Model, one: Term, other: Term) -> bool:
    if one.library is None or other.library is None:
        return False
    reliance = model.reliance(ids([one.library]), other.library)[0]
    return bool(reliance > max(0.5, model.reliance(ids([other.library]), one.library)[0]))
