"""Scores the libraries for a need that is put in words."""

from typing import NamedTuple

import numpy as np

from alongside.model.guide import NO_HOST, Guide, Use
from alongside.model.sparse import Floats, Ids, ids
from alongside.model.terms import stems, with_pairs, words_in
from alongside.model.words import word_vectors

W = dict(
    lex=0.35,
    pair=0.1,
    pop=0.04,
    floor=0.42,
    host=0.1,
    stray=0.2,
    plumb=0.1,
    dated=0.15,
    undesc=0.05,
    ctx=0.01,
    unk=0.7,
    named=0.3,
    job=0.0,
)
POPULARITY = 0.04
"""What a library gains, as a cosine, from being used e times as much."""
_MOST_TERMS = 40
_LEAST_FOR_SLIP = 5


class Matches(NamedTuple):
    """How well each library's words answer a text, and the libraries that the text names."""

    relevance: Floats
    named: Ids


def match(guide: Guide, text: str) -> Matches:
    words = words_in(text)[:_MOST_TERMS]
    vectors = word_vectors()
    terms = [_corrected(guide, term) for term in stems(words)]
    known = sum(term in vectors.rows or term in guide.terms for term in terms)
    meaning = guide.vectors.products(vectors.embed(terms))
    # What is made of a text's few known words says little about the text.
    relevance = meaning * (known / max(len(terms), 1)) ** W["unk"] + _overlap(guide, terms)
    found = map(guide.catalogue.id_of, words)
    return Matches(relevance, ids(library for library in found if library is not None))


def search_scores(guide: Guide, matches: Matches | None, stack: Ids, fit: Floats | None) -> Floats:
    """`stack` holds the libraries in use, and `fit` the log-probability of each beside them."""
    matches = matches or Matches(np.ones(len(guide.catalogue), np.float32), ids(()))
    in_use = np.zeros(len(matches.relevance), bool)
    in_use[guide.with_hosts(stack)] = True
    is_plugin = guide.hosts != NO_HOST
    at_home = is_plugin & in_use[guide.hosts]
    in_use[matches.named] = True
    scores = matches.relevance + W["pop"] * guide.standing + use_penalties(guide)
    scores += W["host"] * at_home - W["stray"] * (is_plugin & ~in_use[guide.hosts]) * (
        1 if len(stack) else W.get("free", 0.6)
    )
    if fit is not None:
        scores += W["ctx"] * np.maximum(fit - fit.max(), -10)
    scores[matches.relevance < W["floor"]] = -np.inf
    return scores


def use_penalties(guide: Guide) -> Floats:
    penalties = np.zeros(len(Use), np.float32)
    penalties[[Use.UNDESCRIBED, Use.PLUMBING, Use.DATED]] = -W["undesc"], -W["plumb"], -W["dated"]
    return penalties[guide.uses]


def _corrected(guide: Guide, term: str) -> str:
    """A known term that is one slip away from an unknown one."""
    if len(term) < _LEAST_FOR_SLIP or term in guide.terms or term in word_vectors().rows:
        return term
    from rapidfuzz import distance, process  # Only an unknown word pays for this import.

    near = process.extract(term, guide.terms.keys(), scorer=distance.OSA.distance, score_cutoff=1)
    counts = np.diff(guide.postings.offsets)
    return max((found for found, _, _ in near), key=lambda t: counts[guide.terms[t]], default=term)


def _overlap(guide: Guide, terms: list[str]) -> Floats:
    """The share of the terms, by rarity, under which each library is filed."""
    size = len(guide.catalogue)
    rows = {term: guide.terms[term] for term in with_pairs(terms) if term in guide.terms}
    places, libraries, weights = guide.postings.gather(ids(rows.values()))
    rarity = np.log(size / np.bincount(places, minlength=len(rows)))
    is_pair = np.array([" " in term for term in rows], bool)
    whole = rarity[~is_pair].sum() + np.log(size) / 2 * len({*terms} - rows.keys())
    shares = np.where(
        is_pair, W["pair"] / max(len(terms) - 1, 1), W["lex"] * rarity / max(whole, 1)
    )
    return np.bincount(libraries, shares[places] * weights / 100, size).astype(np.float32)
