"""Finds the libraries that could take another's place."""

import numpy as np

from alongside.model.guide import NO_HOST, Use
from alongside.model.model import Model
from alongside.model.sparse import Floats, best, ids
from alongside.model.vectors import unit

R = dict(
    job=0.35,
    guess=0.12,
    other=0.05,
    usage=0.2,
    pop=0.04,
    host=0.25,
    plug=0.15,
    floor=0.5,
    tie=0.15,
    succ=0.4,
    plumb=0.1,
    dated=0.08,
    undesc=0.03,
    kin=0.1,
)
_SHORTLIST = 200


def rival_scores(model: Model, library: int) -> Floats:
    """Rivals are written about alike and used in like company, yet neither needs the other."""
    guide, catalogue = model.guide, model.catalogue
    own, described = catalogue.library(library), guide.uses != Use.UNDESCRIBED
    is_sure = described & described[library]
    same_job = guide.sharing_a_job(ids([library]))
    likeness = guide.vectors.products(guide.vectors.rows(library))
    likeness += np.where(is_sure, np.where(same_job, R["job"], -R["other"]), R["guess"] * same_job)
    successors = catalogue.for_package(own.successor)[:1] if own.successor else []
    likeness[successors] += R["succ"]
    allowed = catalogue.packaged & (guide.hosts != library)
    allowed[guide.with_hosts(ids([library]))] = False
    allowed[catalogue.for_package(own.package) if own.package else []] = False
    found = best(
        np.where(allowed, likeness + R["pop"] * guide.standing, -np.inf), _SHORTLIST, -np.inf
    )

    host, hosts = guide.hosts[library], guide.hosts[found]
    elsewhere = (hosts != host) & (hosts != NO_HOST)
    scores = likeness[found] - elsewhere * (R["plug"] if host == NO_HOST else R["host"])
    scores += R["usage"] * (
        unit(model.library_vectors(found)) @ unit(model.library_vectors(ids([library])))[0]
    )
    scores -= R["tie"] * model.reliance(found, library) * ~(same_job & is_sure)[found]
    is_rival = scores > R["floor"]
    penalties = np.zeros(len(Use), np.float32)
    penalties[[Use.UNDESCRIBED, Use.PLUMBING, Use.DATED]] = R["undesc"], R["plumb"], R["dated"]
    scores += R["pop"] * guide.standing[found] - penalties[guide.uses[found]]
    everything = np.full(len(catalogue), -np.inf, np.float32)
    everything[found[is_rival]] = scores[is_rival]
    return everything
