"""Goes through a ranking from the top."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from alongside.advice.context import Context

_FIRST_SORTED = 40


def best_first(context: Context, scores: NDArray[np.float32]) -> Iterator[int]:
    """Yield the libraries that are not ignored, nor shadowed by the project's own modules."""
    names, ignored = context.model.catalogue.names, context.preferences.ignored
    left, count = np.flatnonzero(scores > -np.inf), _FIRST_SORTED
    while len(left):
        # Callers want a few dozen, and sorting the whole catalogue would take a millisecond.
        values = scores[left]
        leading = values >= np.partition(values, -min(count, len(left)))[-min(count, len(left))]
        for library in left[leading][np.argsort(-values[leading], kind="stable")].tolist():
            if library not in ignored and not context.is_first_party(names[library]):
                yield library
        left, count = left[~leading], 4 * count
