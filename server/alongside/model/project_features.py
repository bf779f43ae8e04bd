"""The ranker's signals that come from the user's project. Their order is part of the format."""

from typing import Any

import numpy as np

from alongside.model.encoded_input import EncodedInput
from alongside.model.sparse import Ids, best, ids, largest

_NEAREST_FILES = 40
_LARGEST_PROJECT = 300
"""The corpus has no larger projects, so the ranker is never shown a larger count."""


def project_signals(
    encoded: EncodedInput, unexplained: frozenset[str], libraries: Ids
) -> list[Any]:
    """Whether the project has each candidate, and in files like this one."""
    inputs, habits, size = encoded.inputs, encoded.habits, len(libraries)
    others = habits.others(inputs.file)
    scale = min(1, _LARGEST_PROJECT / max(others, 1))
    uses = encoded.uses[libraries]
    slots = np.full(len(encoded.uses), size)  # The last slot takes all that are not listed.
    slots[libraries] = np.arange(size)
    features = [
        uses > 0,
        np.log1p(uses * scale),
        np.sqrt(uses / max(others, 1)),
        np.log1p(others * scale),
        np.log1p(np.count_nonzero(uses)),
        np.mean(encoded.uses[ids(encoded.query.libraries)] > 0) if encoded.query.libraries else 0.5,
        [library in encoded.declared for library in libraries.tolist()],
        np.log1p(len(encoded.declared)),
    ]
    for likeness in habits.neighbours(inputs.usage, inputs.file):
        files = best(likeness, _NEAREST_FILES, 0)
        places, found, _ = habits.libraries.gather(files)
        alike, top = likeness[files], likeness.max(initial=1e-6)
        weights = (alike / top) ** 4
        votes = np.bincount(slots[found], weights[places], size + 1)[:size]
        nearest = largest(slots[found], alike[places], size + 1)[:size]
        features += np.sqrt(votes / (weights.sum() + 1e-6)), nearest / top, np.log1p(nearest)
    found, held, share, counts = habits.mentions(unexplained, inputs.file)
    whole = share == 1
    features += (
        np.log1p(largest(slots[found], values, size + 1)[:size])
        for values in (share, held * whole, counts * scale * whole)
    )
    features.append(np.log1p(np.bincount(slots[found], whole, size + 1)[:size]))
    return features
