"""Files and dependency sets as one table of weighted contexts."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.model.catalogue import Catalogue
from alongside.model.sparse import Ids, Rows, ids
from alongside.model.vocabulary import FILE, OLD_SET, RECENT_SET, Vocabulary
from alongside.source.imports import Import
from alongside.source.words import subtokens
from alongside_trainer.corpus.recency import first_recent_year
from alongside_trainer.corpus.tables import Corpus, CorpusError, SourceFile
from alongside_trainer.corpus.weights import file_weights, group_totals
from alongside_trainer.profiles import profile_of

NO_OWNER = -1
SUFFIX = -2
_OLD_WEIGHT = 0.1
"""Weight of an old dependency set, where a recent one has 1."""
_LARGEST_SET = 150


class LibrarySet(NamedTuple):
    """The third-party libraries that a project declares or imports."""

    libraries: list[int]
    kind: int
    source: str
    repo: str


class Examples(NamedTuple):
    """A row's columns are rows of the vocabulary, and its values their owners.

    The owner is the library whose hiding gives a feature away: itself, for a library.
    """

    rows: Rows
    kinds: Ids
    weights: NDArray[np.float64]


@cache
def spelled_in(imported: Import) -> frozenset[str]:
    """Every word of an import statement."""
    return frozenset(subtokens(" ".join(imported)))


def library_groups(catalogue: Catalogue) -> Ids:
    """Return each library's group number. Jackson's many packages, say, are one group."""
    coarse = [*map(catalogue.language.coarse_library, catalogue.names)]
    return np.unique(coarse, return_inverse=True)[1]


def library_sets(corpus: Corpus, vocabulary: Vocabulary) -> list[LibrarySet]:
    catalogue = vocabulary.catalogue
    imported: dict[tuple[str, str], set[int]] = defaultdict(set)
    years = {}
    for file in corpus.files:
        imported[file.repo, file.project].update(vocabulary.libraries(file.usage.imports))
        years[file.repo, file.project] = file.year

    standard = set(np.flatnonzero(catalogue.standard).tolist())
    provided = {p for found in range(len(catalogue)) for p in catalogue.library(found).providers}

    @cache
    def library(name: str, kind: str) -> int | None:
        if kind == "imports":
            return catalogue.find(name)
        # `for_package` searches the whole catalogue, and most declared names are not in it.
        is_known = catalogue.language.normalise_package(name) in provided
        return catalogue.for_package(name)[0] if is_known else None

    def projects() -> Iterator[tuple[Iterable[int | None], int | None, str, str]]:
        for found in corpus.sets:
            declared = {library(name, found.kind) for name in (*found.libs, *found.dev)}
            used = imported.pop((found.repo, found.project), set())
            if found.kind == "imports":
                declared -= standard
            yield declared | (used - standard), found.year, found.source, found.repo
        for key, used in imported.items():
            yield used - standard, years[key], "repositories", key[0]

    first_recent = first_recent_year(corpus)
    sets = []
    for members, year, source, repo in projects():
        libraries = sorted(i for i in members if i is not None)
        if 0 < len(libraries) <= _LARGEST_SET:
            kind = RECENT_SET if (year or 0) >= first_recent else OLD_SET
            sets.append(LibrarySet(libraries, kind, source, repo))
    return sets


def weights_by_age(sets: Sequence[LibrarySet]) -> NDArray[np.float64]:
    """Return each set's weight, for methods that cannot be told which sets are old."""
    return np.array([1 if found.kind == RECENT_SET else _OLD_WEIGHT for found in sets], float)


def build_examples(
    files: list[SourceFile],
    sets: list[LibrarySet],
    vocabulary: Vocabulary,
    applications: Container[str] = (),
) -> Examples:
    """Return the contexts that have an advisable library to hide."""
    advisable = set(np.flatnonzero(vocabulary.catalogue.advisable).tolist())
    files = [f for f in files if not advisable.isdisjoint(vocabulary.libraries(f.usage.imports))]
    sets = [s for s in sets if len(s.libraries) > 1 and not advisable.isdisjoint(s.libraries)]
    if not files and not sets:
        raise CorpusError(
            "the corpus has no library to advise: it needs files or dependency sets from "
            "several repositories that use the same third-party libraries"
        )
    features = [file_features(file, vocabulary) for file in files]
    rows = Rows.of([*map(list, features), *(found.libraries for found in sets)])
    owners = ids(owner for found in features for owner in found.values())
    of_sets = profile_of(vocabulary.catalogue.language.name).share_of_sets
    parts = (file_weights(files, applications), 1 - of_sets), (_set_weights(sets), of_sets)
    return Examples(
        rows._replace(values=np.concatenate([owners, rows.columns[len(owners) :]])),
        ids([FILE] * len(files) + [found.kind for found in sets]),
        np.concatenate([share * weights / weights.sum() for weights, share in parts]),
    )


def file_features(file: SourceFile, vocabulary: Vocabulary) -> dict[int, int]:
    """Return the file's rows of the vocabulary, each with its owner (see `Examples`)."""
    imports, words = file.usage
    owners = {
        word: library
        for imported in imports
        if (library := vocabulary.library_of(imported)) is not None
        and not vocabulary.catalogue.standard[library]
        for word in spelled_in(imported)
    }
    features = {library: library for library in vocabulary.libraries(imports)}
    features |= vocabulary.detail_rows(imports)
    if file.suffix in vocabulary.details:
        features[vocabulary.details[file.suffix]] = SUFFIX
    for word in sorted(words):
        if word in vocabulary.words:
            features[vocabulary.words[word]] = owners.get(word, NO_OWNER)
    return features


def _set_weights(sets: list[LibrarySet]) -> NDArray[np.float64]:
    """Return `1 / sqrt(repository's sets) / sqrt(source's total weight)`, halved for an old set."""
    weights = group_totals(((s.source, s.repo) for s in sets), np.ones(len(sets))) ** -0.5
    weights *= group_totals((found.source for found in sets), weights) ** -0.5
    weights *= [0.5 if found.kind == OLD_SET else 1 for found in sets]
    return weights
