"""Places the libraries on a plane, so that those with like purposes and users lie together."""

import numpy as np
from sklearn.manifold import TSNE
from threadpoolctl import threadpool_limits

from alongside.model.sparse import Floats
from alongside.model.vectors import unit

_USE_WEIGHT = 0.6
_PERPLEXITY = 30


def lay_out(texts: Floats, uses: Floats) -> Floats:
    """By t-SNE (van der Maaten and Hinton, 2008), in a square from -1 to 1."""
    features = np.hstack([texts, _USE_WEIGHT * unit(uses)])
    perplexity = min(_PERPLEXITY, len(features) / 4)
    with threadpool_limits(1):  # Threads add up in any order, and a pack's bytes must repeat.
        places = TSNE(perplexity=perplexity, max_iter=500, random_state=0).fit_transform(features)
    return np.asarray(places / max(np.abs(places).max(), 1e-9), np.float32)
