"""Finds copies. Of each set of copies, the one that entered the corpus first is kept."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from alongside_trainer.corpus.journal import JournalEntry
from alongside_trainer.corpus.rows import DIGEST_BYTES


def without_import_clones(entries: Sequence[JournalEntry]) -> list[JournalEntry]:
    """Drop each repository that has exactly the imports of an earlier one.

    The rule is that of Theeten et al., "Import2vec" (2019), section III-A.
    """
    firsts: dict[bytes | None, tuple[int, int]] = {}
    for entry in entries:
        firsts.setdefault(entry.signature, (entry.origin, entry.repository))
    return [
        e for e in entries if not e.signature or firsts[e.signature] == (e.origin, e.repository)
    ]


def first_copies(entries: Sequence[JournalEntry]) -> NDArray[np.bool_]:
    """For each file of the entries in turn, whether no earlier one has the same code."""
    digests = np.frombuffer(b"".join(entry.digests for entry in entries), f"u{DIGEST_BYTES}")
    is_first = np.zeros(len(digests), bool)
    is_first[np.unique(digests, return_index=True)[1]] = True
    return is_first
