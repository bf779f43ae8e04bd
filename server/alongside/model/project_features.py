"""The ranker's features that come from the user's project."""

from typing import Any

import numpy as np

from alongside.model.encoded_input import EncodedInput
from alongside.model.ranker import FeatureValues
from alongside.model.sparse import Ids, best, ids, largest

_NEAREST_FILES = 40
_LARGEST_PROJECT = 300
"""The corpus has no larger projects, so the ranker is never shown a larger count."""


def project_features(
    encoded: EncodedInput, unexplained: frozenset[str], libraries: Ids
) -> FeatureValues:
    """Return whether the project has each candidate, and in files like this one."""
    inputs, project_imports, size = encoded.inputs, encoded.project_imports, len(libraries)
    others = project_imports.others(inputs.file)
    scale = min(1, _LARGEST_PROJECT / max(others, 1))
    uses = encoded.uses[libraries]
    slots = np.full(len(encoded.uses), size)  # The last slot takes all that are not listed.
    slots[libraries] = np.arange(size)
    in_file = ids(encoded.query.libraries)
    features: dict[str, Any] = {
        "is_used": uses > 0,
        "using_files": np.log1p(uses * scale),
        "using_share": np.sqrt(uses / max(others, 1)),
        "project_files": np.log1p(others * scale),
        "used_candidates": np.log1p(np.count_nonzero(uses)),
        "file_is_typical": np.mean(encoded.uses[in_file] > 0) if len(in_file) else 0.5,
        "is_declared": [library in encoded.declared for library in libraries.tolist()],
        "declared_libraries": np.log1p(len(encoded.declared)),
    }
    for measure, similarity in (
        project_imports.neighbours(inputs.usage, inputs.file)._asdict().items()
    ):
        files = best(similarity, _NEAREST_FILES, 0)
        places, found, _ = project_imports.libraries.gather(files)
        alike, top = similarity[files], similarity.max(initial=1e-6)
        weights = (alike / top) ** 4
        votes = np.bincount(slots[found], weights[places], size + 1)[:size]
        nearest = largest(slots[found], alike[places], size + 1)[:size]
        features[f"{measure}_votes"] = np.sqrt(votes / (weights.sum() + 1e-6))
        features[f"{measure}_nearest_share"] = nearest / top
        features[f"{measure}_nearest"] = np.log1p(nearest)
    found, held, share, counts = project_imports.mentions(unexplained, inputs.file)
    whole = share == 1
    for name, values in (
        ("share", share),
        ("words", held * whole),
        ("files", counts * scale * whole),
    ):
        features[f"project_name_{name}"] = np.log1p(largest(slots[found], values, size + 1)[:size])
    features["project_names"] = np.log1p(np.bincount(slots[found], whole, size + 1)[:size])
    return features
