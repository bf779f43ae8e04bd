"""How well each library's text answers a search, whatever the project."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alongside.model.metadata import NO_JOB, LibraryMetadata
from alongside.model.sparse import Floats, Ids, ids, largest
from alongside.model.spelling import within_one_edit
from alongside.model.terms import stems, words_in
from alongside.model.words import word_vectors

LEAST_RELEVANCE = 0.7
"""A search whose best match has less gets no answer."""
_BM25 = 0.7  # Its weight beside the cosine.
_BEST_OF_JOB = 0.5  # The weight of the best match with the same job, against a library's own.
_MOST_WORDS = 40
_SHORTEST_PREFIX = 3
_TYPO_LENGTHS = range(5, 20)


class Matches(NamedTuple):
    """Each library's relevance, the libraries that the text names, and its words."""

    relevance: Floats
    named: Ids
    words: Sequence[str] = ()


def match(metadata: LibraryMetadata, text: str) -> Matches:
    """Return relevance as the cosine of the text vectors, plus BM25.

    A private library has no terms, so its cosine counts twice. Any other without a description
    is found only by its name, since nothing says what it does or which host it needs.
    """
    words = words_in(text)[:_MOST_WORDS]
    terms = stems(words)
    unknown = [place for place, term in enumerate(terms) if not _is_known(metadata, term)]
    if len(unknown) == 1:  # Several are no typos, but another subject.
        place = unknown[0]
        terms[place] = _meant(metadata, words[place], is_last=place == len(terms) - 1)
    # The vector of a text's few known words says little about the text.
    known = sum(_is_known(metadata, term) for term in terms) / max(len(terms), 1)
    relevance = known * metadata.vectors.products(word_vectors().embed(terms))
    relevance += np.where(metadata.catalogue.private, relevance, _BM25 * _bm25(metadata, terms))
    relevance *= metadata.is_described | metadata.catalogue.private
    # Rivals meet the same needs, whichever of them is described in the words that were used.
    relevance += _BEST_OF_JOB * (_best_of_job(metadata, relevance) - relevance)
    named = [metadata.catalogue.id_of(word) for word in words]
    if len(names := text.casefold().split()) == 1:
        is_word = not unknown and len(words) == 1
        named += _match_name(metadata, names[0], relevance, is_word)
    return Matches(relevance, ids(library for library in named if library is not None), words)


def _bm25(metadata: LibraryMetadata, terms: list[str]) -> Floats:
    """Return BM25, scaled to 1 for a text of the usual length that has each term once."""
    size = len(metadata.catalogue)
    rows = {term: metadata.terms[term] for term in terms if term in metadata.terms}
    places, libraries, weights = metadata.postings.gather(ids(rows.values()))
    rarity = np.log(size / np.maximum(np.bincount(places, minlength=len(rows)), 1))
    total = max(1, rarity.sum() + np.log(size) * len({*terms} - rows.keys()))
    return np.bincount(libraries, rarity[places] * weights / 100 / total, size).astype(np.float32)


def _best_of_job(metadata: LibraryMetadata, relevance: Floats) -> Floats:
    """Return the highest relevance among those with each library's first job, or else its own."""
    jobs = metadata.jobs[:, 0].astype(np.intp)
    best = largest(jobs, relevance, len(metadata.job_names))
    return np.where(jobs == NO_JOB, relevance, best[jobs])


def _is_known(metadata: LibraryMetadata, term: str) -> bool:
    return term in metadata.terms or term in word_vectors().rows


def _meant(metadata: LibraryMetadata, word: str, is_last: bool) -> str:
    """Return the commonest term that an unknown word begins, or else is a typo for."""
    terms = [term for term in metadata.terms if term.startswith(word[0])]
    near = []
    if is_last and len(word) >= _SHORTEST_PREFIX:
        near = [term for term in terms if term.startswith(word)]
    if not near and len(word) in _TYPO_LENGTHS:
        # Terms are stems, so "valdiation" is matched as "valdi", and must then stem to "valid".
        near = [
            term
            for cut in range(_SHORTEST_PREFIX, len(word) + 1)
            for term in within_one_edit(word[:cut], terms)
            if stems([term + word[cut:]]) == [term]
        ]
    libraries = np.diff(metadata.postings.offsets)
    return max(near, key=lambda term: libraries[metadata.terms[term]], default=word)


def _match_name(
    metadata: LibraryMetadata, typed: str, relevance: Floats, is_word: bool
) -> list[int]:
    """Raise the relevance of the libraries that are called `typed`, and return them.

    A plain word is first of all a topic, so its namesake only ties with the best match.
    """
    catalogue, best = metadata.catalogue, max(relevance.max(), LEAST_RELEVANCE)
    if not is_word and len(typed) >= _SHORTEST_PREFIX:
        names = enumerate(catalogue.names)
        begun = catalogue.mains[[n for n, name in names if name.casefold().startswith(typed)]]
        relevance[begun] = best
    retirement = catalogue.packages.retired(typed)
    package = (retirement and retirement.successor) or typed
    found = catalogue.id_of(typed), *catalogue.for_package(package)[:1]
    called = [catalogue.main_of(library) for library in found if library is not None]
    relevance[called] = best + (not is_word)
    return called
