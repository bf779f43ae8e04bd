"""Turns texts into vectors: by a sentence encoder, or by the word vectors distilled from one."""

from collections.abc import Callable, Sequence

import numpy as np
import torch

from alongside.model.sparse import Floats
from alongside.model.terms import stems, words_in
from alongside.model.vectors import unit
from alongside.model.words import word_vectors
from alongside_trainer.errors import TrainerError

Embed = Callable[[Sequence[str]], Floats]

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_MOST_TOKENS = 64


def sentence_encoder(device: torch.device) -> Embed:
    """The encoder's own vectors. Its first use downloads it."""
    from sentence_transformers import SentenceTransformer  # It takes seconds to import.

    try:
        model = SentenceTransformer(ENCODER, device=str(device))
    except OSError as error:
        raise TrainerError(f"cannot download {ENCODER}: {error}") from error
    model.max_seq_length = _MOST_TOKENS
    return lambda texts: unit(np.asarray(model.encode([*texts], batch_size=128), np.float32))


def project(vectors: Floats, centre: Floats, axes: Floats) -> Floats:
    return unit((vectors - centre) @ axes)


def in_word_space(encoder: Embed) -> Embed:
    pack = word_vectors().pack
    centre, axes = pack.array("centre"), pack.array("axes").astype(np.float32)
    return lambda texts: project(encoder(texts), centre, axes)


def by_words(texts: Sequence[str]) -> Floats:
    """Nearly as good as the encoder, and needs no download."""
    return np.array([word_vectors().embed(stems(words_in(text))) for text in texts])
