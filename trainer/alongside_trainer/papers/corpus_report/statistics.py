"""The numbers behind the report's plots."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from alongside.source.language import Language
from alongside_trainer.catalogue.corrections import read_corrections
from alongside_trainer.catalogue.naming import naming_of
from alongside_trainer.corpus.cooccurrence import (
    Counts,
    FileSelection,
    count_reuse,
    pairs_by_file,
    pairs_by_row,
)
from alongside_trainer.corpus.tables import FILES
from alongside_trainer.corpus.workers import Workers

CLASS_SHARES = (0.0001, 0.001, 0.01, 0.1)
"""The share of all projects at which each popularity class after the first begins."""

PAIR_COUNTS = (2, 10, 100, 1_000)
"""How often a pair must occur to be in each class of pairs after the first."""

_RELEVANT_REUSE = 10
_TRAINABLE_REUSE = 2
_FEWEST_REPOSITORIES = 200
"""With fewer, hardly a library is both in ten repositories and in under a tenth of the projects."""


class Statistics(NamedTuple):
    language: str
    names: list[str]
    """Every imported library, the standard ones too, the most popular first."""
    projects: Counts
    """How many import each."""
    project_sizes: Counts
    classes: Counts
    """How many libraries each popularity class has."""
    project_classes: Counts
    """The same for each project, a row each."""
    relevant: int
    relevance: str
    """The rule that chose the relevant libraries, to which all that follows is confined."""
    context_sizes: Counts
    by_file: Counts
    """For each library, how many of its companions are in each class of pairs."""
    by_project: Counts

    @property
    def zipf_exponent(self) -> float | None:
        """The slope of the curve, at ranks spaced evenly on its logarithmic axis."""
        reused = np.count_nonzero(self.projects > 1)
        if reused < 2:
            return None
        ranks = np.unique(np.geomspace(1, reused, 100).round().astype(int))
        return float(np.polyfit(np.log(ranks), np.log(self.projects[ranks - 1]), 1)[0])


def measure(corpus: Path, language: Language, workers: Workers) -> Statistics | None:
    """Return a language's statistics, or None if none of its files imports a library."""
    naming = naming_of(language, read_corrections(language.name))
    files = FileSelection(corpus / language.name / FILES, naming.library_of)
    reuse = count_reuse(files, workers)
    if not reuse.names:
        return None
    popularity = reuse.projects
    classes = np.digitize(popularity / len(reuse.project_sizes), CLASS_SHARES)
    if reuse.repository_count >= _FEWEST_REPOSITORIES:
        is_relevant = (reuse.repositories >= _RELEVANT_REUSE) & (classes < len(CLASS_SHARES))
        rule = f"in {_RELEVANT_REUSE} or more repositories, "
        rule += f"and under {CLASS_SHARES[-1]:.0%} of the projects"
    else:
        is_relevant = reuse.repositories >= _TRAINABLE_REUSE
        rule = f"in {_TRAINABLE_REUSE} or more repositories"
    relevant = reuse.only(is_relevant)
    by_file = pairs_by_file(files, relevant.names, workers)
    return Statistics(
        language.name,
        reuse.names,
        popularity,
        reuse.project_sizes,
        np.bincount(classes, minlength=len(CLASS_SHARES) + 1),
        _by_row(reuse.users, classes[reuse.users.indices], len(CLASS_SHARES) + 1),
        len(relevant.names),
        rule,
        by_file.context_sizes,
        _pair_classes(by_file.together),
        _pair_classes(pairs_by_row(relevant.users, workers).together),
    )


def _pair_classes(together: Any) -> Counts:
    return _by_row(together, np.digitize(together.data, PAIR_COUNTS), len(PAIR_COUNTS) + 1)


def _by_row(matrix: Any, classes: NDArray[np.intp], count: int) -> Counts:
    """How many of each row's entries are in each class, given every stored entry's."""
    entries = np.ones(len(classes), np.int32), classes, matrix.indptr
    return np.asarray(sparse.csr_array(entries, (matrix.shape[0], count)).toarray(), np.int64)
