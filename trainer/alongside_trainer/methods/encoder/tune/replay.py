"""Samples synthetic contexts from a pack, in place of the public corpus that a team lacks.

Tuned on the team's code alone, a private library would be a good answer everywhere.
"""

import numpy as np

from alongside.model.encoder import Query
from alongside.model.features import Features
from alongside.model.project_imports import words_of
from alongside.model.sparse import best
from alongside.model.vocabulary import FILE, RECENT_SET
from alongside.source.imports import FileUsage, Import
from alongside_trainer.corpus.tables import SourceFile
from alongside_trainer.methods.encoder.examples import LibrarySet

_LIBRARIES = 3000
"""Rarer ones are too seldom met to matter, and would make this five times as slow."""
_AT_ONCE = 500
_MEAN_IN_FILE, _MEAN_IN_SET = 2.5, 7
_STANDARD_IN_FILE = 3
_WORDS = 20


def synthetic_files(
    features: Features, words: list[str], count: int, chance: np.random.Generator
) -> list[SourceFile]:
    """Return files with sampled libraries' usual imports, standard ones, and some of `words`."""
    catalogue = features.catalogue
    standard = np.flatnonzero(catalogue.standard)
    weights = catalogue.repositories[standard] / catalogue.repositories[standard].sum()
    files = []
    for number, libraries in enumerate(
        _sample_contexts(features, FILE, _MEAN_IN_FILE, count, chance)
    ):
        if len(standard):
            extra = chance.choice(standard, chance.integers(2 * _STANDARD_IN_FILE), p=weights)
            libraries = [*extra.tolist(), *libraries]
        imports = []
        for library in libraries:
            forms = catalogue.usual_imports(library) or [Import(catalogue.names[library])]
            imports += forms[: chance.integers(1, len(forms) + 1)]
        drawn = chance.integers(len(words), size=_WORDS) if words else ()
        found = frozenset(words[place] for place in drawn).union(*map(words_of, imports))
        files.append(
            SourceFile(str(number), "", "train", None, "", FileUsage(tuple(imports), found))
        )
    return files


def synthetic_sets(features: Features, count: int, chance: np.random.Generator) -> list[LibrarySet]:
    sets = _sample_contexts(features, RECENT_SET, _MEAN_IN_SET, count, chance)
    return [LibrarySet(sorted(found), RECENT_SET, "", str(n)) for n, found in enumerate(sets)]


def _sample_contexts(
    features: Features, kind: int, mean: float, count: int, chance: np.random.Generator
) -> list[list[int]]:
    """Return `count` lists of libraries. Each library is sampled given those before it."""
    catalogue, encoder = features.catalogue, features.encoder
    usual = np.where(
        catalogue.advisable & ~catalogue.private, encoder.score_all(Query(kind)), -np.inf
    )
    candidates = np.sort(best(usual, _LIBRARIES, -np.inf))
    sizes = chance.geometric(1 / mean, count).clip(max=min(len(candidates), round(3 * mean)))
    drawn: list[list[int]] = [[] for _ in range(count)]
    for turn in range(sizes.max()):
        growing = np.flatnonzero(sizes > turn)
        for start in range(0, len(growing), _AT_ONCE):
            contexts = [drawn[number] for number in growing[start : start + _AT_ONCE]]
            logits = encoder.score_some([Query(kind, found) for found in contexts], candidates)
            np.put_along_axis(logits, np.searchsorted(candidates, contexts), -np.inf, 1)
            sums = np.exp(logits - logits.max(1, keepdims=True)).cumsum(1)
            choices = (sums < chance.random((len(sums), 1)) * sums[:, -1:]).sum(1)
            for found, library in zip(contexts, candidates[choices].tolist(), strict=True):
                found.append(library)
    return drawn
