"""What differs between kinds of pack. `Model` adds everything that they share."""

from collections.abc import Iterable
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from alongside.model.encoded_input import EncodedInput, InputEncoder
from alongside.model.name_features import NameCandidate
from alongside.model.network import log_softmax
from alongside.model.sparse import Floats, Ids, ids


class Method(Protocol):
    """`project` lists the third-party libraries of a file and its project."""

    @property
    def input_encoder(self) -> InputEncoder: ...

    def next_imports(self, encoded: EncodedInput) -> Floats:
        """As `Model.next_imports`."""

    def in_project(self, project: list[int]) -> Floats:
        """Each library's logit as one more dependency, in an array that the caller may change."""

    def discoveries(self, encoded: EncodedInput, project: list[int], had: list[int]) -> Floats:
        """As `Model.discoveries`, leaving out the libraries in `had`."""

    def name_logits(
        self, name: str, candidates: list[NameCandidate], encoded: EncodedInput
    ) -> Floats:
        """Each candidate's logit, beside a logit of zero for none being right."""

    def library_vectors(self, libraries: Ids) -> Floats:
        """As `Model.library_vectors`."""


def among(logits: Floats, allowed: NDArray[np.bool_], had: Iterable[int]) -> Floats:
    """Return log-probabilities over the `allowed` libraries that are not in `had`."""
    scores = np.where(allowed, logits, np.float32(-np.inf))
    scores[ids(had)] = -np.inf
    return log_softmax(scores) if scores.max() > -np.inf else scores
