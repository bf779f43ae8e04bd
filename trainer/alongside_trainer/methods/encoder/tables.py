"""The counted parts of a pack: names, links between libraries, and the evidence shown to users."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from alongside.model.catalogue import Catalogue
from alongside.model.project_imports import words_of
from alongside.model.sparse import Rows, best
from alongside.model.vocabulary import RECENT_SET, Vocabulary
from alongside.source.words import subtokens
from alongside_trainer.catalogue.facts import Release
from alongside_trainer.corpus.tables import Corpus, SourceFile
from alongside_trainer.corpus.weights import file_weights, group_totals
from alongside_trainer.methods.ease import Ease, fit_ease, incidence
from alongside_trainer.methods.encoder.examples import LibrarySet, file_features, weights_by_age
from alongside_trainer.profiles import profile_of

_LINKS_KEPT, _PROJECT_LINKS_KEPT = 40, 80
_HINTS_KEPT = 10
_PAIRS_KEPT = 48
_LEAST_TOGETHER = 3
_PROJECTS_A_REPOSITORY = 20
_LEAST_BINDING_WEIGHT = 0.03
_FULL_WEIGHT_SHARE = 0.1
"""A word has full weight for a library if this share of the word's repositories import it."""


def word_tables(
    vocabulary: Vocabulary, files: Sequence[SourceFile]
) -> tuple[list[str], dict[str, Any]]:
    """The terms, and for each the libraries that it names or whose imports bind it."""
    catalogue = vocabulary.catalogue
    offered = catalogue.advisable & catalogue.importable
    bags = {int(i): set(subtokens(catalogue.names[i])) for i in np.flatnonzero(offered)}
    spread = Counter(word for bag in bags.values() for word in bag)
    names: dict[str, dict[int, float]] = defaultdict(dict)
    for library, bag in bags.items():
        # A library's words share a weight of one, and the rarest takes most of it.
        rarity = {word: np.log1p(len(bags) / spread[word]) for word in sorted(bag)}
        for word in bag:
            names[word][library] = rarity[word] / sum(rarity.values())

    users: dict[int, set[str]] = defaultdict(set)
    binders: dict[tuple[str, int], set[str]] = defaultdict(set)
    for repo, imported in {(file.repo, i) for file in files for i in file.usage.imports}:
        found = vocabulary.library_of(imported)
        if found is not None and offered[found]:
            users[found].add(repo)
            for word in words_of(imported):
                binders[word, found].add(repo)
    binding_spread = Counter(word for word, _ in binders)
    writers = Counter(word for _, word in {(f.repo, w) for f in files for w in f.usage.words})
    bindings: dict[str, dict[int, float]] = defaultdict(dict)
    for (word, library), repos in binders.items():
        weight = (len(repos) / (len(users[library]) + 0.5) / binding_spread[word] ** 0.5) ** 0.75
        # Everybody writes `read` and `csv`, and few of them mean a rare library's `read_csv`.
        weight *= min(1, len(repos) / (_FULL_WEIGHT_SHARE * writers[word] + 1e-9))
        if weight >= _LEAST_BINDING_WEIGHT:
            bindings[word][library] = weight

    terms = sorted({*names, *bindings})
    return terms, {
        **_table([dict(sorted(names[t].items())) for t in terms], np.float16).sections("names"),
        **_table([dict(sorted(bindings[t].items())) for t in terms], np.float16).sections(
            "bindings"
        ),
    }


def link_table(vocabulary: Vocabulary, corpus: Corpus) -> dict[str, Any]:
    """The largest weights of an EASE model of the files."""
    catalogue, files = vocabulary.catalogue, corpus.files
    rows = incidence([vocabulary.libraries(file.usage.imports) for file in files], len(catalogue))
    ease = fit_ease(rows, file_weights(files, corpus.applications))
    return _largest_links(ease, catalogue, _LINKS_KEPT).sections("links")


def project_link_table(catalogue: Catalogue, sets: Sequence[LibrarySet]) -> dict[str, Any]:
    """Return the largest weights of an EASE model of whole projects."""
    sizes = group_totals((found.repo for found in sets), np.ones(len(sets)))
    counted = np.minimum(1, _PROJECTS_A_REPOSITORY / sizes)
    rows = incidence([found.libraries for found in sets], len(catalogue))
    ease = fit_ease(rows, counted * weights_by_age(sets))
    return _largest_links(ease, catalogue, _PROJECT_LINKS_KEPT).sections("project_links")


def _largest_links(ease: Ease, catalogue: Catalogue, count: int) -> Rows:
    links: list[dict[int, float]] = [{} for _ in range(len(catalogue))]
    for library, row in zip(ease.items, ease.links * catalogue.advisable[ease.items], strict=True):
        kept = np.sort(best(np.abs(row), count, 0.004))
        links[library] = dict(zip(ease.items[kept], row[kept], strict=True))
    return _table(links, np.float16)


def hint_table(vocabulary: Vocabulary, files: Sequence[SourceFile]) -> dict[str, Any]:
    """Return, for each row of the vocabulary, the libraries that it predicts and P(library | row).

    The encoder has too few dimensions to remember a rare word's one library.
    """
    size = len(vocabulary.catalogue)
    features = [file_features(file, vocabulary) for file in files]
    rows = incidence([*map(list, features)], vocabulary.size)
    # A repository's files with some feature count as sqrt(n) in all, not n.
    repositories = np.unique([file.repo for file in files], return_inverse=True)[1]
    keys = np.repeat(repositories, np.diff(rows.indptr)) * vocabulary.size + rows.indices
    _, group, counts = np.unique(keys, return_inverse=True, return_counts=True)
    damped = sparse.csr_array((counts[group] ** -0.5, rows.indices, rows.indptr), rows.shape)
    totals, weights = damped.sum(0), file_weights(files)
    usual = weights @ rows[:, :size] / weights.sum()
    together = sparse.csr_array(damped.T @ rows[:, :size])
    together.sort_indices()
    owners = {row: owner for found in features for row, owner in found.items()}
    hints = []
    for row in range(vocabulary.size):
        span = slice(*together.indptr[row : row + 2])
        libraries, shares = together.indices[span], together.data[span] / (totals[row] + 3)
        strength = shares * np.log(shares / usual[libraries])
        strength *= vocabulary.catalogue.advisable[libraries]
        if row < vocabulary.first_word:
            strength *= libraries != owners.get(row)
        kept = np.sort(best(strength, _HINTS_KEPT, 0.05))
        hints.append(dict(zip(libraries[kept], shares[kept], strict=True)))
    return _table(hints, np.float16).sections("hints")


def pair_tables(catalogue: Catalogue, sets: Sequence[LibrarySet]) -> dict[str, Any]:
    """Counts over recent projects: of each library, and with its strongest companions."""
    by_repository: dict[str, list[list[int]]] = defaultdict(list)
    chance = random.Random(0)
    for found in (found for found in sets if found.kind == RECENT_SET):
        by_repository[found.repo].append(found.libraries)
    samples = [
        chance.sample(own, min(len(own), _PROJECTS_A_REPOSITORY)) for own in by_repository.values()
    ]
    projects = incidence([project for own in samples for project in own], len(catalogue))
    totals = projects.sum(0)
    together = sparse.csr_array(projects.T @ projects)
    # Projects of one repository are often copies, so a pair needs a second repository too.
    shared = sparse.csr_array(_repositories_of_pairs(samples, len(catalogue)))
    together = sparse.csr_array(together * (shared > 1))
    together.sort_indices()
    pairs = []
    for library in range(len(catalogue)):
        span = slice(*together.indptr[library : library + 2])
        others, counts = together.indices[span], together.data[span]
        lift = counts * projects.shape[0] / (totals[library] * totals[others])
        strength = counts * np.log(lift) * catalogue.advisable[others]
        strength *= (counts >= _LEAST_TOGETHER) & (others != library)
        kept = sorted(best(strength, _PAIRS_KEPT, 0), key=lambda place: -strength[place])
        pairs.append(dict(zip(others[kept], counts[kept], strict=True)))
    counter = np.min_scalar_type(int(totals.max(initial=0)))
    return {"projects": totals.astype(counter), **_table(pairs, counter).sections("pairs")}


def trait_tables(
    catalogue: Catalogue,
    files: Sequence[SourceFile],
    projects: NDArray[Any],
    vocabulary: Vocabulary,
    registry: Mapping[str, Release],
) -> dict[str, Any]:
    """Return each library's counts, and its family: `langchain_core` is in that of `langchain`."""
    uses = {(f.repo, library) for f in files for library in vocabulary.libraries(f.usage.imports)}
    importers = Counter(library for _, library in uses)
    common = profile_of(catalogue.language.name).common_prefixes
    families: dict[str, int] = {}
    family_of, traits = [], []
    for number, name in enumerate(catalogue.names):
        library = catalogue.library(number)
        release = registry.get(catalogue.language.normalise_package(library.package or ""))
        parts = re.split(r"[-_./]", name.lower().lstrip("@_"))
        stem = next((part for part in parts if part not in common), name)
        family_of.append(families.setdefault(stem, len(families)))
        downloads = release.downloads if release else 0
        counts = importers[number], library.repositories, int(projects[number]), downloads
        traits.append([*np.log1p(counts), library.development, len(subtokens(name))])
    return {
        "families": np.array(family_of, np.min_scalar_type(len(families))),
        "traits": np.array(traits, np.float16),
    }


def _repositories_of_pairs(samples: list[list[list[int]]], size: int) -> Any:
    rows = incidence([sorted(set().union(*own)) for own in samples], size)
    return rows.T @ rows


def _table(rows: Sequence[Mapping[int, float]], kind: Any) -> Rows:
    values = np.array([value for row in rows for value in row.values()], kind)
    return Rows.of([list(row) for row in rows])._replace(values=values)
