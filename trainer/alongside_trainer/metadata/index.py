"""The words under which search finds each library, and the few that stand for a summary."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from alongside.model.sparse import Rows
from alongside.model.terms import stems, words_in
from alongside_trainer.metadata.library_texts import LibraryText

_INDEXED_WORDS = 7
_SHOWN_WORDS = 4
_LEAST_LIBRARIES = 3
"""A word of fewer summaries is more often a misprint or a brand than a topic."""
_JOB, _WRITTEN, _NAME, _PUBLIC = 100, 80, 70, 60


def keywords_of(profiles: Sequence[LibraryText]) -> list[list[str]]:
    """The rarest words of each library's public summary and tags, the rarest first."""
    bags = [{*words_in(" ".join([p.release.summary, *p.tags]))} for p in profiles]
    spread = Counter(word for bag in bags for word in bag)
    keywords = []
    for profile, bag in zip(profiles, bags, strict=True):
        bag -= {*words_in(profile.spelling)}
        topical = (w for w in bag if spread[w] >= _LEAST_LIBRARIES and w[1:] and w[0].isalpha())
        keywords.append(sorted(topical, key=lambda word: (spread[word], word))[:_INDEXED_WORDS])
    return keywords


def shown_keywords(profile: LibraryText, keywords: list[str]) -> list[str]:
    return [] if profile.description else sorted(keywords[:_SHOWN_WORDS])


def index_sections(profiles: Sequence[LibraryText], keywords: list[list[str]]) -> dict[str, Any]:
    postings: dict[str, dict[int, int]] = defaultdict(dict)
    for library, profile in enumerate(profiles):
        fields = [(_PUBLIC, stems(keywords[library])), (_NAME, stems(words_in(profile.spelling)))]
        if written := profile.description:
            fields.append((_WRITTEN, stems(words_in(written.line))))
            fields += ((_WRITTEN, stems(words_in(tag))) for tag in written.tags)
            fields += ((_JOB, stems(words_in(job))) for job in written.jobs)
        for weight, terms in fields:
            for term in terms:
                postings[term][library] = weight
    # A word that is just one library's name is found through the catalogue.
    terms = sorted(t for t, found in postings.items() if [*found.values()] != [_NAME])
    weights = np.array([weight for term in terms for weight in postings[term].values()], np.uint8)
    table = Rows.of([[*postings[term]] for term in terms])._replace(values=weights)
    return {"terms": "\n".join(terms), **table.sections("postings")}
