"""The terms under which search finds each library."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from alongside.model.sparse import Rows
from alongside.model.terms import stems, words_in
from alongside_trainer.metadata.library_texts import LibraryText

_PUBLIC_WORDS = 7
_LEAST_LIBRARIES = 3
"""A word of fewer summaries is more often a misprint or a brand than a topic."""
_JOB, _WRITTEN, _NAME, _PUBLIC = 100, 80, 70, 60


def index_sections(texts: Sequence[LibraryText], mains: Sequence[int]) -> dict[str, Any]:
    """Return the terms and their postings, in which a package is its library among `mains`."""
    postings: dict[str, dict[int, int]] = defaultdict(dict)
    for library, text, public in zip(mains, texts, _public_words(texts), strict=True):
        fields = [(_PUBLIC, " ".join(public)), (_NAME, text.spelling)]
        if written := text.description:
            fields.append((_WRITTEN, ", ".join([written.line, *written.needs])))
            fields.append((_JOB, ", ".join(written.jobs)))
        for weight, field in fields:
            for term in stems(words_in(field)):
                postings[term][library] = max(weight, postings[term].get(library, 0))
    # A word that is just one library's name is found through the catalogue.
    terms = sorted(t for t, found in postings.items() if [*found.values()] != [_NAME])
    weights = np.array([weight for term in terms for weight in postings[term].values()], np.uint8)
    table = Rows.of([[*postings[term]] for term in terms])._replace(values=weights)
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
