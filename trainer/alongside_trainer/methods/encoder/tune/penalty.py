"""Lowers private libraries' scores until the public ones lose little by them."""

from collections.abc import Sequence

import numpy as np

from alongside.model.model import Model
from alongside.model.model_input import ModelInput
from alongside.source.imports import FileUsage
from alongside_trainer.corpus.tables import SourceFile

_MOST_COST = 0.004
"""The share of their mean reciprocal rank that public libraries may lose in synthetic files.

Real files lean more on the commonest libraries, and have lost up to four times as much.
"""
_PENALTIES = np.arange(0, 4, 0.1)


def private_penalty(model: Model, files: Sequence[SourceFile]) -> float:
    """Return the least amount to subtract from private libraries' logits to keep `_MOST_COST`.

    Each file's last library is hidden. Its words are left out, since public libraries score lowest
    without them.
    """
    catalogue = model.catalogue
    private = np.flatnonzero(catalogue.private)
    ranks, leads = [], []
    for file in files:
        libraries = [catalogue.find(*imported[:2]) for imported in file.usage.imports]
        kept = (
            i for i, own in zip(file.usage.imports, libraries, strict=True) if own != libraries[-1]
        )
        scores = model.next_imports(ModelInput(FileUsage(tuple(kept))))
        if libraries[-1] is not None and (score := scores[libraries[-1]]) > -np.inf:
            ranks.append(np.count_nonzero((scores >= score) & ~catalogue.private))
            leads.append(scores[private] - score)
    before, ahead = np.array(ranks), np.array(leads).reshape(-1, len(private))
    least = (1 - _MOST_COST) * (1 / before).sum()
    enough = (p for p in _PENALTIES if (1 / (before + (ahead > p).sum(1))).sum() >= least)
    return float(next(enough, _PENALTIES[-1]))
