"""The next-import benchmark for a corpus with too few repositories to spare some for good.

Each owner is held out once, and is scored by a model and baselines that were trained without it.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable

from alongside.model.model import Model
from alongside.source.language import Language
from alongside_trainer.corpus.tables import Corpus, CorpusError
from alongside_trainer.evaluation.next_import import Figure, ImportCase, Outcome, figures, outcomes

_CASES_A_REPOSITORY = 120
"""So that no repository, however large, decides the score."""


def cross_validate(
    corpus: Corpus, language: Language, folds: int, fit: Callable[[Corpus], Model], seed: int
) -> list[Figure]:
    cases = draw_cases(corpus, language, seed)
    sizes = Counter(_owner(corpus.files[case.row].repo) for case in cases)
    if not 2 <= folds <= len(sizes):
        raise CorpusError(
            f"the number of folds must be from 2 to that of the owners who share a library with "
            f"another, which is {len(sizes)} here"
        )
    found: list[Outcome] = []
    for fold in range(folds):
        # Dealing the owners out by size gives folds of much the same size.
        held = {owner for owner, _ in sizes.most_common()[fold::folds]}
        split = _holding_out(corpus, held)
        own = [case for case in cases if split.files[case.row].split == "valid"]
        found += outcomes(fit(split.only(["train"])), split, own)
    return figures(found)


def draw_cases(corpus: Corpus, language: Language, seed: int) -> list[ImportCase]:
    """Return cases that each hide a library of a file. Another owner must import it too."""
    owners: dict[str, set[str]] = defaultdict(set)
    for repo, module in {(f.repo, i.module) for f in corpus.files for i in f.usage.imports}:
        if not language.is_standard(module):
            owners[language.coarse_library(module)].add(_owner(repo))
    chance = random.Random(seed)
    by_repository: dict[str, list[ImportCase]] = defaultdict(list)
    for row, file in enumerate(corpus.files):
        libraries = ((language.coarse_library(i.module), i) for i in file.usage.imports)
        shared = {library: i for library, i in libraries if len(owners[library]) > 1}
        if shared:
            hidden = chance.choice(sorted(shared))
            by_repository[file.repo].append(
                ImportCase(row, hidden, language.bound_name(shared[hidden]))
            )
    return [
        case
        for cases in by_repository.values()
        for case in chance.sample(cases, min(len(cases), _CASES_A_REPOSITORY))
    ]


def _holding_out(corpus: Corpus, owners: set[str]) -> Corpus:
    def split(repo: str) -> str:
        return "valid" if _owner(repo) in owners else "train"

    return Corpus(
        corpus.language,
        [file._replace(split=split(file.repo)) for file in corpus.files],
        [found._replace(split=split(found.repo)) for found in corpus.sets],
    )


def _owner(repo: str) -> str:
    return repo.partition("/")[0]
