"""Predicts libraries from the nearest projects, and weighs the precision (Import2vec, V-B)."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from annoy import AnnoyIndex

from alongside.model.sparse import Floats, Ids, ids
from alongside.model.vectors import unit

CONTEXT_SIZES = 2, 5, 10
NEIGHBOURS = 1, 20
PREDICTIONS = 5
_CASES = 1000
_TREES = 20
_FETCHED = 3 * max(NEIGHBOURS)
_INSPECTED = 5000
"""Candidates a search. At its default, annoy misses many neighbours of an averaged vector."""


class SearchCase(NamedTuple):
    """`shares` are of the held-out projects that have the context: how many use each library."""

    repo: str
    context: Ids
    libraries: Ids
    shares: Floats

    def precision(self, predicted: Ids) -> float:
        """Return `w / (w + wrong answers)`, where `w` is the sum of the right answers' shares."""
        right = np.isin(self.libraries, predicted)
        weight, wrong = self.shares[right].sum(), len(predicted) - right.sum()
        return float(weight / (weight + wrong)) if len(predicted) else 0


def draw_cases(
    projects: Any, repos: list[str], size: int, chance: np.random.Generator
) -> Iterator[SearchCase]:
    """Contexts of `size` libraries, from held-out projects that have at least one more."""
    users = projects.T.tocsr()
    for row in chance.permutation(np.flatnonzero(projects.sum(1) > size))[:_CASES]:
        context = chance.choice(np.sort(projects[[row]].indices), size, replace=False)
        sharing = projects[np.flatnonzero(users[context].sum(0) == size)]
        libraries, counts = np.unique(sharing.indices, return_counts=True)
        yield SearchCase(
            repos[row], context, libraries, (counts / sharing.shape[0]).astype(np.float32)
        )


def highest(scores: Any, context: Ids) -> Ids:
    """The best libraries that score at all. Their numbers, by popularity, break ties."""
    others = np.setdiff1d(np.flatnonzero(scores), context)
    return others[np.argsort(-scores[others], kind="stable")[:PREDICTIONS]].astype(np.intp)


class ProjectIndex:
    """Each project is the mean of its libraries' vectors, and nearness is the cosine."""

    def __init__(self, projects: Any, vectors: Floats, seed: int) -> None:
        self._members = np.split(projects.indices, projects.indptr[1:-1])
        self._vectors = vectors
        self._points = unit(projects @ vectors)
        self._index = AnnoyIndex(vectors.shape[1], "angular")
        self._index.set_seed(seed)
        for number, point in enumerate(self._points):
            self._index.add_item(number, point.tolist())
        self._index.build(_TREES, n_jobs=1)  # With more threads, the trees differ between runs.

    def search(self, context: Ids) -> tuple[list[Ids], float]:
        """The predictions for each of NEIGHBOURS, and the recall of the most of those."""
        query = unit(self._vectors[context].sum(0))
        found = ids(self._index.get_nns_by_vector(query.tolist(), _FETCHED, _INSPECTED))
        cosines, count = self._points @ query, min(max(NEIGHBOURS), len(self._points))
        farthest = np.partition(cosines, -count)[-count]
        recall = np.count_nonzero(cosines[found[:count]] >= farthest) / count

        # A project that lies within the context predicts nothing, so the next takes its place.
        given = set(context.tolist())
        useful = [own for n in found if not given.issuperset((own := self._members[n]).tolist())]
        counts = (np.bincount(np.concatenate([context, *useful[:k]])) for k in NEIGHBOURS)
        return [highest(found, context) for found in counts], float(recall)
