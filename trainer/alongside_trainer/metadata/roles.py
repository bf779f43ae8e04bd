"""Each library's category, jobs and host: as described, or else inferred from those that are."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from alongside.model.metadata import NO_HOST, Role
from alongside.model.model import Model
from alongside.model.sparse import Floats, ids
from alongside_trainer.metadata.library_texts import LibraryText

_VOTERS = 8
_SHARPNESS = 14
_LEAST_FOR_CATEGORY = 0.3
_LEAST_FOR_JOB = 0.6
"""The similarity to a described library from which its label may carry over."""
_LEAST_VOTE = 0.4
_LEAST_PLUGINS = 3
_MANY_PLUGINS = 8
_TOKEN = re.compile(r"[a-z0-9]+")


def role_sections(
    model: Model, profiles: Sequence[LibraryText], vectors: Floats
) -> tuple[dict[str, list[str]], dict[str, Any]]:
    """The names of the categories and jobs, and the arrays that point into them."""
    described = {n: p.description for n, p in enumerate(profiles) if p.description}
    category_names = ["", *sorted({each.category for each in described.values()})]
    job_names = ["", *sorted({job for each in described.values() for job in each.jobs})]
    categories = np.zeros(len(profiles), np.uint8)
    jobs = np.zeros((len(profiles), 2), np.uint16)
    uses = np.full(len(profiles), Role.UNDESCRIBED, np.uint8)
    for library, each in described.items():
        categories[library] = category_names.index(each.category)
        jobs[library, : len(each.jobs)] = [job_names.index(job) for job in each.jobs[:2]]
        uses[library] = each.use
    voters = ids(described)
    for library in np.flatnonzero(uses == Role.UNDESCRIBED).tolist() if described else ():
        likeness = vectors[voters] @ vectors[library]
        nearest = np.argsort(-likeness, kind="stable")[:_VOTERS]
        near, likeness = voters[nearest], likeness[nearest]
        categories[library] = _vote(categories[near], likeness, _LEAST_FOR_CATEGORY)
        jobs[library, 0] = _vote(jobs[near, 0], likeness, _LEAST_FOR_JOB)
    hosts = _hosts(model, profiles)
    arrays = {"categories": categories, "jobs": jobs, "uses": uses, "hosts": hosts}
    return {"categories": category_names, "jobs": job_names}, arrays


def _vote(labels: Any, likeness: Floats, least: float) -> int:
    votes = np.bincount(labels, np.exp(_SHARPNESS * likeness))
    winner = int(votes.argmax())
    is_clear = votes[winner] >= _LEAST_VOTE * votes.sum()
    return winner if is_clear and likeness[labels == winner].max() >= least else 0


def _hosts(model: Model, profiles: Sequence[LibraryText]) -> Any:
    catalogue = model.catalogue
    hosts = np.full(len(profiles), NO_HOST, np.int32)
    tokens = [_TOKEN.findall(f"{p.package or p.name} {p.name}".lower()) for p in profiles]
    bearers: dict[str, Counter[int]] = defaultdict(Counter)
    for library, profile in enumerate(profiles):
        if profile.description:
            if (host := catalogue.id_of(profile.description.host)) not in (None, library):
                hosts[library] = host
            for token in set(tokens[library]):
                bearers[token][int(hosts[library])] += 1
    # A mark is a part of a name that tells the host, as "django" and "ngx" do.
    plugins = Counter(hosts.tolist())
    marks = {"".join(_TOKEN.findall(catalogue.names[h].lower())): h for h in plugins if h >= 0}
    marks = {mark: host for mark, host in marks.items() if bearers[mark][host]}
    frameworks = {mark: host for mark, host in marks.items() if plugins[host] >= _MANY_PLUGINS}
    for token, found in bearers.items():
        for host, count in found.most_common(1):
            if host != NO_HOST and count >= max(_LEAST_PLUGINS, 0.6 * found.total()):
                marks.setdefault(token, host)

    for library, profile in enumerate(profiles):
        if profile.description or catalogue.private[library]:
            continue
        marked = [marks[token] for token in tokens[library] if token in marks]
        needed = [
            other
            for other, evidence in model.companions(library)
            if 2 * evidence.together > evidence.total and {*tokens[other]} < {*tokens[library]}
        ]
        summary = _TOKEN.findall(profile.release.summary.lower())
        named = {frameworks[word] for word in summary if word in frameworks}
        found_hosts = [*marked, *needed, *(named if len(named) == 1 else ())]
        hosts[library] = next((host for host in found_hosts if host != library), NO_HOST)
    return hosts
