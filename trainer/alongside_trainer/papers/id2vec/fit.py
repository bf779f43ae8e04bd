"""Trains token vectors on a co-occurrence matrix, and writes them to a file."""

import hashlib
from pathlib import Path
from typing import NamedTuple

import torch

from alongside.atomic import write_atomically
from alongside_trainer.methods import processes
from alongside_trainer.methods.runs import training_run
from alongside_trainer.methods.swivel.counting import Cooccurrence
from alongside_trainer.methods.swivel.factorise import factorise
from alongside_trainer.papers.id2vec.embedding import Embedding, embedding_bytes


class SwivelSettings(NamedTuple):
    dimensions: int
    epochs: int
    seed: int
    device: torch.device


def fit(found: Cooccurrence, settings: SwivelSettings, out: Path) -> bool:
    """Whether this process wrote `out`. Under `torchrun`, only the leading one does."""
    tokens, counts = found
    matrix = hashlib.sha256()
    for part in counts.indptr, counts.indices, counts.data:
        matrix.update(part)
    with training_run(out, settings.seed, settings.device, (), f"{settings} {matrix.hexdigest()}"):
        vectors = factorise(counts, settings.dimensions, settings.epochs, settings.device)
        if is_leader := processes.rank() == 0:
            write_atomically(out, embedding_bytes(Embedding(tokens, vectors)))
    return is_leader
