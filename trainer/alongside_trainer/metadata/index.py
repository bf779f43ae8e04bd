"""The terms under which search finds each package, with their BM25 weights."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np

from alongside.model.sparse import Rows
from alongside.model.terms import stems, words_in
from alongside_trainer.metadata.library_texts import LibraryText

_K1, _B = 1.2, 0.5  # BM25's saturation of a repeated term, and its correction for length.
_PUBLIC_WORDS = 7
_LEAST_LIBRARIES = 3
"""A word of fewer summaries is more often a misprint or a brand than a topic."""


def index_sections(texts: Sequence[LibraryText], mains: Sequence[int]) -> dict[str, Any]:
    """Return the terms and their postings, in which a package is its library among `mains`."""
    packages = {library: texts[library] for library in sorted({*mains})}
    public = _public_words([*packages.values()])
    documents = {
        library: Counter(stems(words_in(f"{text.spelling} {text.written_text}") + words))
        for (library, text), words in zip(packages.items(), public, strict=True)
    }
    usual = fmean([d.total() for n, d in documents.items() if texts[n].description] or [1])
    postings: dict[str, dict[int, float]] = defaultdict(dict)
    for library, counts in documents.items():
        # A bare name is short for want of a description, and gains nothing by that.
        length = counts.total() / usual if texts[library].description else 1
        for term, count in counts.items():
            postings[term][library] = count * (_K1 + 1) / (count + _K1 * (1 - _B + _B * length))
    # A word that is just one undescribed library's name is found through the catalogue.
    terms = sorted(
        term for term, found in postings.items() if len(found) > 1 or texts[min(found)].description
    )
    weights = [round(100 * weight) for term in terms for weight in postings[term].values()]
    table = Rows.of([[*postings[term]] for term in terms])
    table = table._replace(values=np.array(weights, np.uint8))
    return {"terms": "\n".join(terms), **table.sections("postings")}


def _public_words(texts: Sequence[LibraryText]) -> list[list[str]]:
    """Return the few rarest words of each library's public summary and tags."""
    bags = [{*words_in(" ".join([text.release.summary, *text.tags]))} for text in texts]
    spread = Counter(word for bag in bags for word in bag)
    rarest = []
    for text, bag in zip(texts, bags, strict=True):
        bag -= {*words_in(text.spelling)}
        topical = (w for w in bag if spread[w] >= _LEAST_LIBRARIES and w[1:] and w[0].isalpha())
        rarest.append(sorted(topical, key=lambda word: (spread[word], word))[:_PUBLIC_WORDS])
    return rarest
