"""Ports a relation between two libraries to a third: a is to a2 as b is to what?"""

from typing import NamedTuple

import numpy as np

from alongside.model.model import Model
from alongside.model.sparse import Floats, Ids, best, ids
from alongside.model.terms import stems, words_in
from alongside.model.vectors import unit
from alongside.model.words import word_vectors

# Weights beside the cosine with the text vector a2 - a + b.
_SAME_JOB = 0.15
_TIED_TO_B = 0.15
_USED_WITH_B = 0.15
_NAMED_ALIKE = 0.15
_SHORTLIST = 400


class Term(NamedTuple):
    """`library` is None for a package that the catalogue lacks, of which only the name is known."""

    name: str
    library: int | None


def analogy_scores(model: Model, a: Term, a2: Term, b: Term) -> Floats:
    """Return how far each package does the work of `a2`, and is tied to `b` as `a2` is to `a`."""
    metadata, catalogue = model.metadata, model.catalogue
    first, second, third = (text_vector(model, term) for term in (a, a2, b))
    scores = metadata.vectors.products(unit(second - first + third))
    scores += _SAME_JOB * metadata.sharing_a_job(_libraries(model, a2))
    if a2.library in hosts_of(model, a):
        scores[hosts_of(model, b)] += _TIED_TO_B
    elif b.library is not None:
        scores += _TIED_TO_B * metadata.hosted_by(ids([b.library]))
        near = best(scores, _SHORTLIST, -np.inf)
        scores[near] += _USED_WITH_B * model.reliance(near, b.library)
    # The answer's name tends to be a2's, with b's words in place of a's, spaced in any way.
    a_stems, a2_stems, b_stems = ({*stems(words_in(term.name))} for term in (a, a2, b))
    wanted = (a2_stems - a_stems) | (b_stems if a_stems <= a2_stems else set())
    for library in best(scores, _SHORTLIST, -np.inf).tolist() if wanted else ():
        name = catalogue.names[library].lower()
        scores[library] += _NAMED_ALIKE * sum(stem in name for stem in wanted) / len(wanted)
    scores[~(catalogue.packaged & catalogue.is_main)] = -np.inf
    scores[_libraries(model, a, a2, b)] = -np.inf
    return scores


def text_vector(model: Model, term: Term) -> Floats:
    if term.library is None:
        return word_vectors().embed(stems(words_in(term.name)))
    return model.metadata.vectors.rows(term.library)


def hosts_of(model: Model, term: Term) -> list[int]:
    """Return the hosts in its description, or if it has none the libraries in its name."""
    if term.library is not None and model.metadata.is_described[term.library]:
        return [host.library for host in model.metadata.hosts_of(term.library)]
    named = map(model.catalogue.id_of, words_in(term.name))
    return [library for library in named if library is not None and library != term.library]


def _libraries(model: Model, *terms: Term) -> Ids:
    return ids(model.catalogue.main_of(t.library) for t in terms if t.library is not None)
