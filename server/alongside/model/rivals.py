"""Finds the libraries that could take another's place."""

import numpy as np

from alongside.model.metadata import NO_HOST, Role
from alongside.model.model import Model
from alongside.model.sparse import Floats, best, ids
from alongside.model.vectors import unit

# Each is added to, or taken from, the cosine of two libraries' texts.
_SAME_GUESSED_JOB, _OTHER_JOB = 0.12, 0.05
_SUCCESSOR = 0.4
_LIKE_COMPANY = 0.2
_RELIANCE, _SIBLING = 0.15, 0.1
_PLUGIN, _PLUGIN_ELSEWHERE = 0.15, 0.4
_LEAST_FOR_RIVAL = 0.5
_POPULARITY = 0.07
_SAME_JOB, _CERTAIN = 0.55, 1.4
"""A job in common takes a likeness this share of the way to certainty, so wording counts less."""
_SHORTLIST = 200


def rival_scores(model: Model, library: int) -> Floats:
    """Rivals are written about alike and used in like company, yet neither needs the other."""
    metadata, catalogue, itself = model.metadata, model.catalogue, ids([library])
    own = catalogue.library(library)
    is_sure = (metadata.roles != Role.UNDESCRIBED) & (metadata.roles[library] != Role.UNDESCRIBED)
    same_job = metadata.sharing_a_job(itself)
    likeness = metadata.vectors.products(metadata.vectors.rows(library))
    by_job = np.where(same_job, _SAME_JOB * (_CERTAIN - likeness), -_OTHER_JOB)
    likeness += np.where(is_sure, by_job, _SAME_GUESSED_JOB * same_job)
    likeness[catalogue.for_package(own.successor)[:1] if own.successor else []] += _SUCCESSOR
    allowed = catalogue.packaged & (metadata.hosts != library)
    allowed[metadata.with_hosts(itself)] = False
    allowed[catalogue.for_package(own.package) if own.package else []] = False
    appeal = _POPULARITY * metadata.popularity - metadata.by_role(
        undescribed=0.03, transitive=0.1, dated=0.08
    )
    found = best(np.where(allowed, likeness + appeal, -np.inf), _SHORTLIST, -np.inf)

    host = metadata.hosts[library]
    is_elsewhere = metadata.is_plugin[found] & (metadata.hosts[found] != host)
    scores = likeness[found] - is_elsewhere * (_PLUGIN if host == NO_HOST else _PLUGIN_ELSEWHERE)
    company = unit(model.library_vectors(found)) @ unit(model.library_vectors(itself))[0]
    scores += _LIKE_COMPANY * company
    # Unless their jobs say otherwise, what needs the library or shares its host works with it.
    is_sibling = metadata.is_plugin[found] & ~is_elsewhere
    closeness = _RELIANCE * model.reliance(found, library) + _SIBLING * is_sibling
    scores -= closeness * ~(same_job & is_sure)[found]
    everything = np.full(len(catalogue), -np.inf, np.float32)
    everything[found] = np.where(scores > _LEAST_FOR_RIVAL, scores + appeal[found], -np.inf)
    return everything
