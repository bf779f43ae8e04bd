"""Estimates the probability that a project adopts each library within a year."""

from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path

import numpy as np

import alongside_models
from alongside.model.applications import Applications, Entries, Event
from alongside.model.metadata import LibraryMetadata, Mask, Role
from alongside.model.pack import Pack, map_pack
from alongside.model.ranker import FeatureValues, Ranker
from alongside.model.sparse import Floats, Ids, Rows, best, largest

RANKER_PACK = "adoption.pack"
_FROM_EACH_SOURCE = 120
# A library that fewer use is no candidate: one application's choice says nothing about another's.
_LEAST_APPLICATIONS, _LEAST_OTHER_REPOSITORIES = 2, 5


@cache
def shipped_ranker() -> Ranker:
    """Return the one ranker that all languages share."""
    pack = map_pack(Path(alongside_models.__file__).with_name(RANKER_PACK))
    return Ranker.read(pack, "ranker")


class AdoptionModel:
    """The pack's other tables that it reads are made without the applications.

    So leaving an owner out of `entries` leaves that owner out of every feature.
    """

    def __init__(
        self,
        pack: Pack,
        metadata: LibraryMetadata,
        entries: Entries,
        ranker: Callable[[], Ranker] = shipped_ranker,
    ) -> None:
        self._ranker = ranker
        self._metadata = metadata
        size = len(metadata.catalogue)
        self.applications = Applications(entries, size)
        self._links = Rows.read(pack, "project_links")
        self._families = pack.array("families")
        # A team's libraries come after those that these were counted for.
        self._other_repositories, self._downloads = (
            np.pad(column.astype(np.float32), (0, size - len(column)))
            for column in pack.array("applications/popularity").T
        )

    def log_probabilities(self, stack: Ids, newness: float) -> Floats:
        """Return a value for each library, which is -inf for those that are no candidates."""
        libraries, features = self.candidates(stack, newness)
        scores = np.full(len(self._downloads), -np.inf, np.float32)
        scores[libraries] = -np.logaddexp(0, -self._ranker().logits(features, len(libraries)))
        return scores

    def candidates(self, stack: Ids, newness: float) -> tuple[Ids, FeatureValues]:
        """Return the libraries that a project with `stack` might adopt, and their features.

        `newness` is 1 for a project that has just been started, and 0 for an established one.
        """
        is_transitive = self._metadata.is_transitive[stack]
        had, stack = stack, stack if is_transitive.all() else stack[~is_transitive]
        metadata, applications, size = self._metadata, self.applications, len(self._downloads)
        counts, others = applications.repositories, self._other_repositories
        ease, near = applications.ease(stack), applications.neighbours(stack)
        _, linked, strengths = self._links.gather(stack)
        links = np.bincount(linked, strengths, size)
        weights = near**2 / ((near**2).sum() + 1e-9)
        near_use, near_adoption, near_removal = (
            applications.totals(weights, event)
            for event in (Event.USES, Event.ADOPTED, Event.REMOVED)
        )
        is_hosted = metadata.hosted_by(stack)
        allowed = self._is_candidate & (is_hosted | ~metadata.is_plugin)
        allowed[had] = False
        use = counts[Event.USES] + others / others.max(initial=1)
        sources = ease, links, near_use, counts[Event.ADOPTED], is_hosted * use, use
        found = (best(source * allowed, _FROM_EACH_SOURCE, 0) for source in sources)
        libraries = np.unique(np.concatenate([*found]))

        shares = {
            event: np.log((count[libraries] + 0.3) / (applications.count + 1))
            for event, count in counts.items()
        }
        ever = counts[Event.USES] + counts[Event.REMOVED] + 2
        similarity = metadata.vectors.rows(libraries) @ metadata.vectors.rows(stack).T
        jobs = metadata.jobs[:, 0].astype(np.intp)
        job_use = np.bincount(jobs, near_use)[jobs] * (jobs > 0)
        job_best = largest(jobs, use, jobs.max() + 1)[jobs] * (jobs > 0)
        categories = np.bincount(metadata.categories[stack], minlength=len(metadata.category_names))
        family = self._families[libraries]
        relatives = np.bincount(self._families[stack], minlength=size)[family]
        elsewhere = others[libraries] / (others.max() + 1)
        return libraries, {
            "ease": np.cbrt(ease[libraries]),
            "ease_of_adoptions": np.cbrt(applications.ease(stack, Event.ADOPTED)[libraries]),
            "ease_elsewhere": np.cbrt(links[libraries]),
            "strongest_link": np.sqrt(largest(linked, strengths, size)[libraries]),
            "lift_elsewhere": np.log((links[libraries].clip(0) + 0.005) / (elsewhere + 0.005)),
            "neighbours_using": np.sqrt(near_use[libraries]),
            "neighbours_adopting": np.sqrt(near_adoption[libraries]),
            "neighbours_removing": np.sqrt(near_removal[libraries]),
            "nearest_neighbour": near.max(initial=0),
            "using": shares[Event.USES],
            "adopting": shares[Event.ADOPTED],
            "adopting_recently": shares[Event.ADOPTED_RECENTLY],
            "removal_rate": (counts[Event.REMOVED] / ever)[libraries],
            "adoption_rate": (counts[Event.ADOPTED] / ever)[libraries],
            "other_repositories": np.log((others[libraries] + 1) / (others.max() + 1)),
            "downloads": np.log1p(self._downloads[libraries]),
            "text_similarity_max": similarity.max(1, initial=0),
            "text_similarity_mean": similarity.sum(1) / max(len(stack), 1),
            "is_plugin": is_hosted[libraries],
            "has_job": jobs[libraries] > 0,
            "job_is_filled": metadata.sharing_a_job(stack)[libraries],
            "job_is_filled_once": metadata.is_filled_once[jobs[libraries]],
            "neighbours_with_job": np.sqrt(job_use[libraries]),
            "share_of_job": (use / np.maximum(job_best, use + 1e-9))[libraries],
            "same_category": categories[metadata.categories[libraries]] / (len(stack) + 2),
            "same_family": np.log1p(relatives),
            "share_of_family": np.log1p(relatives / self._family_sizes[family]),
            "is_tool": metadata.roles[libraries] == Role.TOOL,
            "newness": newness,
            "stack_size": np.log1p(len(stack)),
            "applications": np.log1p(applications.count),
        }

    @cached_property
    def _family_sizes(self) -> Floats:
        return np.bincount(self._families, self._is_candidate).astype(np.float32)

    @cached_property
    def _is_candidate(self) -> Mask:
        catalogue = self._metadata.catalogue
        is_known = self.applications.repositories[Event.USES] >= _LEAST_APPLICATIONS
        is_known |= self._other_repositories >= _LEAST_OTHER_REPOSITORIES
        is_chosen = np.isin(self._metadata.roles, (Role.CHOSEN, Role.TOOL))
        return is_known & is_chosen & catalogue.advisable & catalogue.is_main
