"""The terms under which search finds each described package, with their BM25 weights."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from alongside.model.sparse import Rows
from alongside.model.terms import stems, words_in
from alongside_trainer.metadata.library_texts import LibraryText

_K1, _B = 1.2, 0.5  # BM25's saturation of a repeated term, and its correction for length.


def index_sections(texts: Sequence[LibraryText], mains: Sequence[int]) -> dict[str, Any]:
    """Return the terms and their postings, in which a package is its library among `mains`."""
    documents = {
        library: Counter(stems(words_in(f"{text.spelling} {text.written_text}")))
        for library, text in enumerate(texts)
        if text.description and mains[library] == library
    }
    usual = sum(counts.total() for counts in documents.values()) / max(len(documents), 1)
    postings: dict[str, dict[int, float]] = defaultdict(dict)
    for library, counts in documents.items():
        damping = _K1 * (1 - _B + _B * counts.total() / usual)
        for term, count in counts.items():
            postings[term][library] = count * (_K1 + 1) / (count + damping)
    terms = sorted(postings) or [""]
    percents = [round(100 * weight) for term in terms for weight in postings[term].values()]
    table = Rows.of([[*postings[term]] for term in terms])
    table = table._replace(values=np.array(percents, np.uint8))
    return {"terms": "\n".join(terms), **table.sections("postings")}
