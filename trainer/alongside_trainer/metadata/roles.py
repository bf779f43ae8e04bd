"""Each library's category, jobs, hosts and role, as its description gives them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from alongside.model.catalogue import Catalogue
from alongside.model.metadata import NO_HOST, Role
from alongside.model.sparse import Floats, best, ids
from alongside_trainer.catalogue.descriptions import MODULE_KEYS, Description, jobs_filled_once
from alongside_trainer.metadata.library_texts import LibraryText

_VOTERS = 8
_SHARPNESS = 14
_LEAST_SIMILARITY = 0.3
_LEAST_VOTE = 0.4


def role_sections(
    catalogue: Catalogue, texts: Sequence[LibraryText], vectors: Floats
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the lists and the arrays that `LibraryMetadata` reads."""
    described = {n: text.description for n, text in enumerate(texts) if text.description}
    category_names = ["", *sorted({each.category for each in described.values()})]
    job_names = ["", *sorted({job for each in described.values() for job in each.jobs})]
    categories = np.zeros(len(texts), np.uint8)
    jobs = np.zeros((len(texts), 2), np.uint16)
    roles = np.full(len(texts), Role.UNDESCRIBED, np.uint8)
    runtimes = defaultdict(list)
    for library, each in described.items():
        categories[library] = category_names.index(each.category)
        jobs[library, : len(each.jobs)] = [job_names.index(job) for job in each.jobs]
        roles[library] = each.role
        for runtime in each.runtimes:
            runtimes[runtime].append(library)
    if described:
        _guess_categories(categories, vectors, ids(described))
    hosts, host_rows = _hosts(catalogue, described)
    lists = {
        "categories": category_names,
        "jobs": job_names,
        "filled_once": sorted(jobs_filled_once().intersection(job_names)),
        "hosts": host_rows,
        "runtimes": runtimes,
    }
    return lists, {"categories": categories, "jobs": jobs, "uses": roles, "hosts": hosts}


def _guess_categories(categories: Any, vectors: Floats, described: Any) -> None:
    """Give each undescribed library the category of its nearest described ones, if they agree."""
    labels, labelled = categories[described], vectors[described]
    for library in np.flatnonzero(categories == 0).tolist():
        similarity = labelled @ vectors[library]
        nearest = best(similarity, _VOTERS, -np.inf)
        votes = np.bincount(labels[nearest], np.exp(_SHARPNESS * similarity[nearest]))
        winner = votes.argmax()
        is_near = similarity[nearest][labels[nearest] == winner].max() >= _LEAST_SIMILARITY
        if is_near and votes[winner] >= _LEAST_VOTE * votes.sum():
            categories[library] = winner


def _hosts(
    catalogue: Catalogue, described: Mapping[int, Description]
) -> tuple[Any, list[tuple[int, int, int]]]:
    """Return each library's first host, and a row for each host where that does not say all."""
    first = np.full(len(catalogue), NO_HOST, np.int32)
    rows = []
    for library, description in described.items():
        hosts = {
            host: major
            for key, major in description.hosts.items()
            if (host := _library_for(catalogue, key)) not in (NO_HOST, catalogue.main_of(library))
        }
        first[library] = next(iter(hosts), NO_HOST)
        if len(hosts) > 1 or any(hosts.values()):
            rows += [(library, host, major) for host, major in hosts.items()]
    return first, rows


def _library_for(catalogue: Catalogue, key: str) -> int:
    if key.startswith(MODULE_KEYS):
        found = catalogue.id_of(key.partition(":")[2])
    else:
        found = next(iter(catalogue.for_package(key)), None)
    return NO_HOST if found is None else catalogue.main_of(found)
