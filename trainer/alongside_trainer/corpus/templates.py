"""Finds collections whose projects all follow one template, such as the answers to one exercise."""

from collections import Counter, defaultdict

from alongside_trainer.corpus.tables import Corpus

_USUAL_WITHIN = 0.5
_RARE_ELSEWHERE = 0.01
_LARGEST = 2000
"""A larger source is a survey of some platform's users, whose other choices are their own."""


def with_templates_as_one(corpus: Corpus) -> Corpus:
    """Return the corpus with each source that follows a template counted as one repository.

    In such a source, most sets have a package that is rare elsewhere.
    """
    sizes = Counter(found.source for found in corpus.sets)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for found in corpus.sets:
        counts[found.source].update({*found.libs, *found.dev})
    # Repositories that were read whole are chosen one by one, and their files go by their names.
    read_whole = {file.repo for file in corpus.files}
    gathered = sizes.keys() - {found.source for found in corpus.sets if found.repo in read_whole}

    def is_template(source: str) -> bool:
        others = len(corpus.sets) - sizes[source]
        return sizes[source] <= _LARGEST and any(
            sum(each[package] for each in counts.values()) - count < _RARE_ELSEWHERE * others
            for package, count in counts[source].items()
            if count > _USUAL_WITHIN * sizes[source]
        )

    templates = {*filter(is_template, gathered)}
    sets = [s._replace(repo=s.source) if s.source in templates else s for s in corpus.sets]
    return corpus._replace(sets=sets)
