"""Places the libraries on a plane, so that those with like purposes and users lie together."""

from typing import Any

import numpy as np
from scipy.spatial import KDTree
from sklearn.manifold import TSNE
from threadpoolctl import threadpool_limits

from alongside.model.metadata import NO_HOST
from alongside.model.sparse import Floats
from alongside.model.vectors import unit

_USE_WEIGHT = 0.45
_HOST_WEIGHT = 0.3
_CATEGORY_WEIGHT = 0.42
_PERPLEXITY = 30
_START_SPREAD = 1e-4
_CROWDING = 0.33
"""Over the root of the number of libraries, this is the radius that the least used keep clear."""
_WELL_KNOWN = 60
_NUDGES = 60


def lay_out(texts: Floats, uses: Floats, categories: Any, hosts: Any) -> Floats:
    """By t-SNE (van der Maaten and Hinton, 2008), in a square from -1 to 1."""
    families = np.where(hosts == NO_HOST, np.arange(len(hosts)), hosts)
    features = np.hstack([texts, _USE_WEIGHT * unit(uses), _HOST_WEIGHT * texts[families]])
    with threadpool_limits(1):  # Threads add up in any order, and a pack's bytes must repeat.
        centres, regions = _regions(features, categories)
        start = np.random.default_rng(0).normal(0, 0.05, (len(features), 2))
        if len(centres) > 2:  # A category that starts in one piece mostly ends in one.
            homes = _embed(centres, "pca", method="exact", learning_rate=10)
            start += homes[regions] / homes.std()
        marks = _CATEGORY_WEIGHT * np.eye(len(centres), dtype=np.float32)[regions]
        places = _embed(np.hstack([features, marks]), _START_SPREAD * start, angle=0.7)
    return _in_square(_spread(_in_square(places)))


def _spread(places: Floats) -> Floats:
    """Pushes overlapping libraries apart: t-SNE piles near twins on one spot, hiding all but one.

    The first rows are the most used, which are drawn larger, and so get more room.
    """
    rows = np.arange(len(places))
    radii = _CROWDING / np.sqrt(len(places)) * (1 + 2 / np.sqrt(1 + rows / _WELL_KNOWN))
    jitter = np.random.default_rng(0).normal(0, radii.min() / 100, places.shape)
    places = places + jitter.astype(np.float32)  # Exact twins have no direction in which to part.
    for _ in range(_NUDGES):
        first, second = KDTree(places).query_pairs(2 * radii.max(), output_type="ndarray").T
        apart = places[first] - places[second]
        overlap = np.maximum(radii[first] + radii[second] - np.linalg.norm(apart, axis=1), 0)
        pushes = unit(apart) * overlap[:, None] / 3
        np.add.at(places, first, pushes)
        np.subtract.at(places, second, pushes)
    return places


def _in_square(places: Floats) -> Floats:
    places = places - (places.min(0) + places.max(0)) / 2
    return np.asarray(places / max(np.abs(places).max(), 1e-9), np.float32)


def _regions(features: Floats, categories: Any) -> tuple[Floats, Any]:
    """Each category's centre, and each library's index among them: the nearest, if it has none."""
    known = np.unique(categories[categories > 0] if categories.any() else categories)
    centres = unit(np.array([features[categories == each].mean(0) for each in known]))
    nearest = (features @ centres.T).argmax(1)
    return centres, np.where(categories > 0, np.searchsorted(known, categories), nearest)


def _embed(features: Floats, start: Any, **settings: Any) -> Floats:
    perplexity = min(_PERPLEXITY, len(features) / 4)
    tsne = TSNE(perplexity=perplexity, init=start, max_iter=500, random_state=0, **settings)
    return np.asarray(tsne.fit_transform(features), np.float32)
