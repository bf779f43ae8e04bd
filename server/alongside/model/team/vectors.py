"""Gives private libraries vectors in a new encoder, from those that they had in an old one."""

import numpy as np

from alongside.model.encoder import Query
from alongside.model.features import Features
from alongside.model.pack import Pack, Sections
from alongside.model.sparse import Floats, Ids, best
from alongside.model.vectors import Vectors
from alongside.model.vocabulary import KINDS

GONE = -1
"""The new id of a library that the new catalogue lacks."""
_ANCHORS = 3000
"""How many of the most used libraries relate the two encoders."""
_RIDGE = 0.01
"""The regression's regularisation, as a share of the mean of its Gram matrix's diagonal."""


def carry_vectors(team: Pack, base: Pack, private: Ids, new_ids: Ids) -> Sections:
    """Return the encoder's sections for `base`, which has blank rows for the private libraries.

    The vectors go through the linear map that best takes public libraries from one encoder to the
    other. Each bias then keeps the library as likely beside its companions as it was.
    """
    old, new = Features(team), Features(base)
    is_shared = (new_ids != GONE) & old.catalogue.advisable & ~old.catalogue.private
    is_shared &= new.catalogue.advisable[new_ids]
    anchors = best(old.projects * is_shared, _ANCHORS, 0)
    mapping = _regression(
        old.encoder.libraries.rows(anchors),
        new.encoder.libraries.rows(new_ids[anchors]),
        np.sqrt(old.projects[anchors]),
    )
    vectors = old.encoder.libraries.rows(private) @ mapping

    codes, scales, bias = (
        base.array(f"encoder/{n}").copy() for n in ("codes", "scales", "library_bias")
    )
    codes[new_ids[private]], scales[new_ids[private]] = Vectors.of(vectors)
    for library, vector in zip(private.tolist(), vectors, strict=True):
        companions = old.pairs.columns[old.pairs.span(library)]
        contexts = [[], *([other] for other in companions[is_shared[companions]])]
        for kind in KINDS:
            before = [Query(kind, context) for context in contexts]
            after = [Query(kind, new_ids[context].tolist()) for context in contexts]
            was = old.encoder.score_some(before, np.array([library]))[:, 0] - _totals(
                old, before, anchors
            )
            now = new.encoder.encode(after) @ vector - _totals(new, after, new_ids[anchors])
            bias[kind, new_ids[library]] = np.logaddexp.reduce(was) - np.logaddexp.reduce(now)
    return {"encoder/codes": codes, "encoder/scales": scales, "encoder/library_bias": bias}


def _regression(source: Floats, target: Floats, weights: Floats) -> Floats:
    """Return the matrix that takes `source`'s rows to `target`'s, by weighted ridge regression."""
    weighted = source.T * weights
    gram = weighted @ source
    gram += _RIDGE * gram.diagonal().mean() * np.eye(len(gram))
    return np.asarray(np.linalg.lstsq(gram, weighted @ target, rcond=None)[0], np.float32)


def _totals(features: Features, queries: list[Query], libraries: Ids) -> Floats:
    """Return each query's log-sum-exp over those of `libraries` that it lacks."""
    logits = features.encoder.score_some(queries, libraries)
    for row, query in zip(logits, queries, strict=True):
        row[np.isin(libraries, query.libraries)] = -np.inf
    return np.asarray(np.logaddexp.reduce(logits, 1))
