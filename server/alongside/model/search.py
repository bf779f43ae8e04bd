"""Scores the libraries for a need that is put in words."""

from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from alongside.model.metadata import POPULARITY, LibraryMetadata, Role
from alongside.model.sparse import Floats, Ids, ids, largest
from alongside.model.terms import stems, words_in
from alongside.model.words import word_vectors

# Each is added to, or taken from, the cosine of the text and a library's text.
_SHARED_TERMS = 0.3
_WHOLE_NAME = 0.3
_PLUGIN_AT_HOME, _PLUGIN_ELSEWHERE, _PLUGIN_WITH_NO_STACK = 0.15, 0.2, 0.1
_FIT = 0.025
_LEAST_RELEVANCE = 0.5
_MOST_BEHIND = 0.55

_JOBS_SHARE = 0.7
_WORST_FIT = -10
_MOST_WORDS = 40
_LEAST_FOR_PREFIX = 3
_LENGTHS_FOR_SLIP = range(5, 20)
_NAME_RELEVANCE = 0.6
_WELL_KNOWN = -3.5


class Matches(NamedTuple):
    """How well each library answers a text, and the libraries that the text names."""

    relevance: Floats
    named: Ids


def match(metadata: LibraryMetadata, text: str) -> Matches:
    words = words_in(text)[:_MOST_WORDS]
    terms = stems(words)
    unknown = [place for place, term in enumerate(terms) if not _is_known(metadata, term)]
    if len(unknown) == 1:  # More than one is no slip of the finger, but another subject.
        place = unknown[0]
        terms[place] = _meant(metadata, words[place], is_last=place == len(terms) - 1)
    known = sum(_is_known(metadata, term) for term in terms) / max(len(terms), 1)
    # What is made of a text's few known words says little about the text.
    relevance = metadata.vectors.products(word_vectors().embed(terms)) * known
    relevance += _overlap(metadata, terms)
    relevance += _JOBS_SHARE * (_best_of_job(metadata, relevance) - relevance)
    if len(names := text.casefold().split()) == 1:
        _match_name(metadata, names[0], relevance, is_word=not unknown and len(words) == 1)
    found = map(metadata.catalogue.id_of, words)
    return Matches(relevance, ids(library for library in found if library is not None))


def search_scores(
    metadata: LibraryMetadata, matches: Matches, stack: Ids, fit: Floats | None
) -> Floats:
    """`stack` holds the libraries in use, and `fit` the logit of each beside them."""
    relevance = matches.relevance
    scores = relevance + POPULARITY * metadata.popularity
    scores -= metadata.by_role(undescribed=0.1, transitive=0.1, dated=0.13)
    scores += _PLUGIN_AT_HOME * metadata.hosted_by(stack)
    is_stray = metadata.is_plugin & ~metadata.hosted_by(np.append(stack, matches.named))
    scores -= is_stray * (_PLUGIN_ELSEWHERE if len(stack) else _PLUGIN_WITH_NO_STACK)
    if fit is not None:
        scores += _FIT * np.maximum(fit - fit.max(), _WORST_FIT)
    scores[relevance < max(_LEAST_RELEVANCE, relevance.max() - _MOST_BEHIND)] = -np.inf
    return scores


def _best_of_job(metadata: LibraryMetadata, relevance: Floats) -> Floats:
    """Rivals answer the same needs, whichever of them is described in the words that were used."""
    jobs = metadata.jobs[:, 0] * (metadata.roles != Role.UNDESCRIBED)
    described = np.flatnonzero(jobs)
    best = largest(jobs[described].astype(np.intp), relevance[described], len(metadata.job_names))
    return np.where(jobs, best.take(jobs), relevance)


def _is_known(metadata: LibraryMetadata, term: str) -> bool:
    return term in metadata.terms or term in word_vectors().rows


def _meant(metadata: LibraryMetadata, word: str, is_last: bool) -> str:
    """The commonest term that an unknown word is the start of, or else is one slip away from."""
    near = []
    if is_last and len(word) >= _LEAST_FOR_PREFIX:
        near = [term for term in metadata.terms if term.startswith(word)]
    if not near and len(word) in _LENGTHS_FOR_SLIP:
        near = [term for term in stems([*_slips(word)]) if term in metadata.terms]
    spread = np.diff(metadata.postings.offsets)
    return max(near, key=lambda term: spread[metadata.terms[term]], default=word)


def _slips(word: str) -> Iterator[str]:
    """With two letters swapped, one left out, or one more."""
    for cut in range(1, len(word)):
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:2] + tail[0] + tail[2:]
        yield head + tail[1:]
        yield from (head + letter + tail for letter in ascii_lowercase)


def _match_name(metadata: LibraryMetadata, typed: str, relevance: Floats, is_word: bool) -> None:
    """A library is found by its name. A plain word is first of all a topic, whoever took it."""
    catalogue = metadata.catalogue
    if not is_word and len(typed) >= _LEAST_FOR_PREFIX:
        begun = [n for n, name in enumerate(catalogue.names) if name.casefold().startswith(typed)]
        relevance[begun] = np.maximum(relevance[begun], _NAME_RELEVANCE)
    retirement = catalogue.packages.retired(typed)
    package = (retirement and retirement.successor) or typed
    for library in {catalogue.id_of(typed), *catalogue.for_package(package)[:1]}:
        if library is not None and (not is_word or metadata.popularity[library] > _WELL_KNOWN):
            relevance[library] = max(relevance.max(), _NAME_RELEVANCE) + _WHOLE_NAME * (not is_word)


def _overlap(metadata: LibraryMetadata, terms: list[str]) -> Floats:
    """The share of the terms, by rarity, under which each library is filed."""
    size = len(metadata.catalogue)
    rows = {term: metadata.terms[term] for term in terms if term in metadata.terms}
    places, libraries, weights = metadata.postings.gather(ids(rows.values()))
    rarity = np.log(size / np.maximum(np.bincount(places, minlength=len(rows)), 1))
    whole = max(1, rarity.sum() + np.log(size) * len({*terms} - rows.keys()))
    shares = _SHARED_TERMS * rarity / whole
    return np.bincount(libraries, shares[places] * weights / 100, size).astype(np.float32)
