"""Whether a package exists, how much it is used, and whether it is still good advice."""

import math
from collections import defaultdict
from functools import cache, cached_property

from alongside.model.catalogue import Status
from alongside_trainer.catalogue.corrections import Corrections
from alongside_trainer.catalogue.facts import Facts, Release
from alongside_trainer.catalogue.usage_counts import Repositories, UsageCounts
from alongside_trainer.profiles import Profile

_UNLISTED = Release("", None, 0)
_OLD_USE_WEIGHT = 0.1
_DOWNLOADS_LIKE_ONE_REPOSITORY = 100_000
_MAINTAINED_YEARS = 4
_STALE_YEARS = 7
_FEW_DOWNLOADS = 50_000
_MANY_DOWNLOADS = 500_000
_COLLAPSED_SHARE = 0.1
_EXPECTED_TO_JUDGE = 8


class PackageStatus:
    def __init__(
        self, facts: Facts, review: Corrections, use: UsageCounts, profile: Profile
    ) -> None:
        self.facts, self.review, self.use, self.profile = facts, review, use, profile
        self.weight = cache(self._weight)
        self.malicious = facts.malicious - review.living
        retired = facts.retired | review.retired
        self.retired = {name: retired[name] for name in sorted(retired.keys() - review.living)}

    def exists(self, package: str) -> bool:
        """Without a registry table, as for a team's own corpus, a manifest is proof enough."""
        least = self.profile.least_declaring
        if least is None or not any(self.facts):
            return package in (self.facts.registry or self.use.declaring)
        is_vouched_for = package in self.facts.registry or package in self.review.living
        return is_vouched_for or len(self.declaring(package)) >= least

    def release(self, package: str) -> Release:
        return self.facts.registry.get(package, _UNLISTED)

    def declaring(self, package: str) -> set[str]:
        return self.use.declaring.get(package, set())

    def _weight(self, package: str, most_downloads: float = math.inf) -> float:
        """Roughly how many repositories would choose the package today."""
        repositories = self.declaring(package)
        recent = len(repositories & self.use.recent)
        downloads = min(self.release(package).downloads, most_downloads)
        unseen = math.sqrt(downloads / _DOWNLOADS_LIKE_ONE_REPOSITORY)
        return recent + _OLD_USE_WEIGHT * (len(repositories) - recent) + unseen

    def is_development(self, package: str) -> bool:
        if self.review.development.fullmatch(package):
            return True
        # Many sources have no development list, so only repositories with one get a vote.
        voters = self.declaring(package) & self._with_development_list
        return 2 * len(self.use.developing.get(package, ())) > len(voters)

    def status(self, package: str, repositories: set[str]) -> Status:
        """`repositories` are those that declare the package or import what it provides."""
        if package in self.malicious:
            return Status.MALICIOUS
        if package in self.retired:
            return Status.RETIRED
        if package in self.review.living:
            return Status.ACTIVE
        if self.review.dormant.fullmatch(package) or self._is_dormant(package, repositories):
            return Status.DORMANT
        return Status.ACTIVE

    def _is_dormant(self, package: str, repositories: set[str]) -> bool:
        release = self.release(package)
        age = self.use.year - release.year if release.year else None
        if age is not None and age < _MAINTAINED_YEARS:
            return False
        recent = len(repositories & self.use.recent)
        old = len(repositories & self.use.old)
        expected = old * len(self.use.recent) / max(len(self.use.old), 1)
        if expected >= _EXPECTED_TO_JUDGE and recent < _COLLAPSED_SHARE * expected:
            # Old and new repositories are of different kinds, so counts alone would mislead.
            return release.downloads < _MANY_DOWNLOADS
        if self.profile.least_old_use is not None and old:
            return not recent and len(repositories) < self.profile.least_old_use
        if release is _UNLISTED or release.downloads >= _FEW_DOWNLOADS:
            return False
        if age is not None and age >= _STALE_YEARS:
            return recent <= max(2, expected / 2)
        return not recent and len(repositories) > 0

    @cached_property
    def declaring_beside_files(self) -> Repositories:
        found: Repositories = defaultdict(set)
        for project in self.use.neighbourhoods:
            for package in project.packages:
                found[package].add(project.repo)
        return dict(found)

    @cached_property
    def _with_development_list(self) -> set[str]:
        return set().union(*self.use.developing.values())
