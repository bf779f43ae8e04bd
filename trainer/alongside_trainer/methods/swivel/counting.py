"""The co-occurrence matrix: in how many scopes each two tokens meet."""

from array import array
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from alongside_trainer.corpus.cooccurrence import pairs_by_row
from alongside_trainer.corpus.workers import Workers
from alongside_trainer.errors import TrainerError
from alongside_trainer.methods.swivel.stems import StemVocabulary, split

WIDEST_SCOPE = 200
"""Pairs grow with the square of a scope's tokens, so a wider one is cut into runs of this many."""

_FEWEST_TOKENS = 10


class FileTokens(NamedTuple):
    spellings: list[tuple[str, str]]
    """Each stem with each word that gave it."""
    scopes: list[list[str]]
    """Each scope's distinct stems."""


class Cooccurrence(NamedTuple):
    tokens: StemVocabulary
    counts: csr_array


def tokenise(scopes: Iterable[Iterable[str]]) -> FileTokens:
    """Return one file's tokens, given the identifiers in each of its scopes."""
    distinct = [dict.fromkeys(scope) for scope in scopes]
    parts = {name: split(name) for name in dict.fromkeys(chain.from_iterable(distinct))}
    stems = {name: [stem for stem, _ in found] for name, found in parts.items()}
    runs = []
    for names in distinct:
        tokens = list(dict.fromkeys(chain.from_iterable(map(stems.__getitem__, names))))
        runs += [tokens[at : at + WIDEST_SCOPE] for at in range(0, len(tokens) - 1, WIDEST_SCOPE)]
    return FileTokens(list(dict.fromkeys(chain.from_iterable(parts.values()))), runs)


class Scopes:
    """The tokens of many files' scopes, at four bytes each."""

    def __init__(self) -> None:
        self.files = 0
        self._numbers: dict[str, int] = {}
        self._file_counts: Counter[str] = Counter()
        self._spellings: Counter[tuple[str, str]] = Counter()
        self._tokens = array("i")
        self._ends = array("q", [0])

    def __len__(self) -> int:
        return len(self._ends) - 1

    def add(self, file: FileTokens) -> None:
        self.files += 1
        self._spellings.update(file.spellings)
        for stem in dict(file.spellings):
            self._numbers.setdefault(stem, len(self._numbers))
            self._file_counts[stem] += 1
        for scope in file.scopes:
            self._tokens.extend(map(self._numbers.__getitem__, scope))
            self._ends.append(len(self._tokens))

    def count(self, least_files: int, most_tokens: int, workers: Workers) -> Cooccurrence:
        common = self._file_counts.most_common(most_tokens)
        kept = {stem: files for stem, files in common if files >= least_files}
        if len(kept) < _FEWEST_TOKENS:
            raise TrainerError(
                f"too little code: it takes {_FEWEST_TOKENS} tokens that are each in "
                f"{least_files} files, and these {self.files:,} files have {len(kept)}. "
                "Give more code, a lower --min-files or a higher --max-tokens"
            )
        members = csr_array(
            (np.ones(len(self._tokens), np.int32), self._tokens, self._ends),
            shape=(len(self), len(self._numbers)),
        )[:, [self._numbers[stem] for stem in kept]]
        written = self._spellings.most_common()
        usual = dict(pair for pair, _ in reversed(written))
        spellings = {word: n for (stem, word), n in written if n >= least_files and stem in kept}
        tokens = StemVocabulary([usual[stem] for stem in kept], list(kept.values()), spellings)
        return Cooccurrence(tokens, pairs_by_row(members, workers).together)
