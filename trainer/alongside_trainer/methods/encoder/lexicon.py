"""Chooses the details and words that get a vector, and the words that describe each library."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from alongside.model.catalogue import Catalogue
from alongside.model.sparse import Rows
from alongside.model.vocabulary import Vocabulary, details_of
from alongside.source.words import subtokens
from alongside_trainer.catalogue.facts import Release
from alongside_trainer.corpus.tables import SourceFile
from alongside_trainer.profiles import profile_of

_WORD_LIBRARIES = 3
"""A word outside the vocabulary gets a vector if it is in this many names and summaries."""
_SUMMARY_WORDS = 16


class Texts(NamedTuple):
    """Row `2 * library` of `rows` has the words of its name, and the next those of its summary.

    Words that no file needs are numbered from the vocabulary's end up to `size`. They are
    folded into the libraries' vectors, and no pack holds them.
    """

    rows: Rows
    size: int


def choose_vocabulary(catalogue: Catalogue, files: Sequence[SourceFile]) -> Vocabulary:
    finder = Vocabulary(catalogue, (), ())
    by_repository: dict[str, list[SourceFile]] = defaultdict(list)
    for file in files:
        by_repository[file.repo].append(file)
    details: Counter[str] = Counter()
    words: Counter[str] = Counter()
    for own in by_repository.values():
        details.update(
            {file.suffix for file in own}.union(
                detail
                for imported in {imported for file in own for imported in file.usage.imports}
                if (library := finder.library_of(imported)) is not None
                for detail in details_of(imported, catalogue.names[library])
            )
        )
        words.update(set().union(*(file.usage.words for file in own)))
    profile = profile_of(catalogue.language.name)
    return Vocabulary(
        catalogue,
        _seen(details, profile.detail_repositories),
        _seen(words, profile.word_repositories),
    )


def library_texts(vocabulary: Vocabulary, registry: Mapping[str, Release]) -> Texts:
    catalogue = vocabulary.catalogue
    bags: list[list[str]] = []
    for library, name in enumerate(catalogue.names):
        package = catalogue.library(library).package or ""
        release = registry.get(catalogue.language.normalise_package(package))
        summary = subtokens(release.summary)[:_SUMMARY_WORDS] if release else []
        bags += sorted({*subtokens(name), *subtokens(package)}), sorted(set(summary))
    counts = Counter(word for bag in bags for word in bag if word not in vocabulary.words)
    further = _seen(counts, _WORD_LIBRARIES)
    rows = dict(vocabulary.words) | {word: vocabulary.size + n for n, word in enumerate(further)}
    table = Rows.of([[rows[word] for word in bag if word in rows] for bag in bags])
    return Texts(table, vocabulary.size + len(further))


def _seen(counts: Counter[str], least: int) -> list[str]:
    """Return the keys that were counted at least `least` times, sorted."""
    return sorted(key for key, count in counts.items() if key and count >= least)
