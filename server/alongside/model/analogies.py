"""Ports a relation between two libraries to a third: a is to a2 as b is to what?"""

from typing import NamedTuple

import numpy as np

from alongside.model.model import Model
from alongside.model.sparse import Floats, best, ids
from alongside.model.terms import stems, words_in
from alongside.model.vectors import unit
from alongside.model.words import word_vectors

# Each is added to, or taken from, the cosine with the text vector a2 - a + b.
_LIKE_A2 = 0.3
_SAME_JOB = 0.35
_TIED_TO_B = 0.5
_NO_HOST_ITSELF = 0.15
_PLUGIN_ELSEWHERE = 0.3
_RELIANCE = 0.3
_NAMED_ALIKE = 0.3
_POPULARITY = 0.03
_SAME_PURPOSE = 0.4
_SHORTLIST = 400


class Term(NamedTuple):
    """`library` is None for a package that the catalogue lacks: its name must speak for it."""

    name: str
    library: int | None


def analogy_scores(model: Model, a: Term, a2: Term, b: Term) -> Floats:
    """The answer does the work of `a2`, and is tied to `b` as `a2` is to `a`."""
    metadata, catalogue = model.metadata, model.catalogue
    first, second, third = (text_vector(model, term) for term in (a, a2, b))
    scores = metadata.vectors.products(unit(second - first + third) + _LIKE_A2 * second)
    scores += _POPULARITY * metadata.popularity
    same_job = metadata.sharing_a_job(ids(() if a2.library is None else [a2.library]))
    scores += _SAME_JOB * same_job
    if _builds_on(model, a, a2):
        _favour_foundations(model, b, scores)
    elif b.library is not None:
        # Being made for b is no merit in a library that does other work.
        purpose = metadata.vectors.products(unit(second - (second @ first) * first))
        aptness = np.clip(purpose / _SAME_PURPOSE + same_job, 0, 1)
        is_tied = a.library in hosts_of(model, a2) or a.name in a2.name
        _favour_extensions(model, b.library, scores, aptness * (1 if is_tied else 0.5))

    # What a2's name adds to a's, the answer's tends to add to b's, spaced in any way.
    added = [stem for stem in stems(words_in(a2.name)) if stem not in stems(words_in(a.name))]
    for library in best(scores, _SHORTLIST, -np.inf).tolist() if added else ():
        name = catalogue.names[library].lower()
        scores[library] += _NAMED_ALIKE * sum(stem in name for stem in added) / len(added)
    scores[~catalogue.packaged] = -np.inf
    scores[[term.library for term in (a, a2, b) if term.library is not None]] = -np.inf
    return scores


def text_vector(model: Model, term: Term) -> Floats:
    if term.library is None:
        return word_vectors().embed(stems(words_in(term.name)))
    return model.metadata.vectors.rows(term.library)


def hosts_of(model: Model, term: Term) -> list[int]:
    if term.library is None:
        named = map(model.catalogue.id_of, words_in(term.name))
        return [library for library in named if library is not None]
    return [*map(int, model.metadata.with_hosts(ids([term.library]))[1:])]


def _builds_on(model: Model, one: Term, other: Term) -> bool:
    if hosts := hosts_of(model, one):
        return other.library in hosts
    if one.library is None or other.library is None:
        return False
    reliance = model.reliance(ids([one.library]), other.library)[0]
    return bool(reliance > max(0.5, model.reliance(ids([other.library]), one.library)[0]))


def _favour_foundations(model: Model, term: Term, scores: Floats) -> None:
    scores[hosts_of(model, term)] += _TIED_TO_B
    scores -= _NO_HOST_ITSELF * model.metadata.is_plugin
    for other, evidence in () if term.library is None else model.companions(term.library):
        scores[other] += _RELIANCE * evidence.together / (evidence.total + 2)


def _favour_extensions(model: Model, library: int, scores: Floats, aptness: Floats) -> None:
    names = model.catalogue.names
    # A plug-in has one host, and may name a second: eslint-plugin-vue.
    is_named = np.array([names[library] in name for name in names]) & model.metadata.is_plugin
    at_home = (model.metadata.hosts == library) | is_named
    scores += _TIED_TO_B * aptness * at_home
    scores -= _PLUGIN_ELSEWHERE * (model.metadata.is_plugin & ~at_home)
    near = best(scores, _SHORTLIST, -np.inf)
    scores[near] += _RELIANCE * aptness[near] * model.reliance(near, library)
