"""Swivel on a corpus's `words`, which is where the encoder's word table starts."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from alongside_trainer.corpus.tables import SourceFile
from alongside_trainer.methods.ease import incidence
from alongside_trainer.methods.swivel.factorise import factorise

_EPOCHS = 8
_MOST_WORDS = 16_000
"""The time grows with the square of this."""


def word_vectors(
    files: Sequence[SourceFile], words: Sequence[str], dimensions: int, device: torch.device
) -> Tensor:
    """A vector for each word, a file being one scope. Each has a mean square of one.

    Words are not stemmed, since the server looks them up as they are written.
    """
    places = {word: place for place, word in enumerate(words)}
    found = [[places[word] for word in file.usage.words if word in places] for file in files]
    members = incidence(found, len(words)).astype(np.int32)
    common = np.argsort(-members.sum(axis=0), kind="stable")[:_MOST_WORDS]
    vectors = torch.randn(len(words), dimensions)
    if len(common) > 1:
        members = members[:, common]
        counts = (members.T @ members).tocsr().sorted_indices()
        learned = torch.from_numpy(factorise(counts, dimensions, _EPOCHS, device))
        vectors[common] = functional.normalize(learned - learned.mean(0)) * dimensions**0.5
    return vectors
