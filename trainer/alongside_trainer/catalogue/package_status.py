"""Whether a package exists, how much it is used, and whether it is still good advice."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, cached_property

from alongside.model.catalogue import Status
from alongside.model.metadata import Role
from alongside_trainer.catalogue.corrections import Corrections
from alongside_trainer.catalogue.descriptions import Description
from alongside_trainer.catalogue.facts import Facts, Release
from alongside_trainer.catalogue.usage_counts import Repositories, UsageCounts
from alongside_trainer.profiles import Profile

_OLD_USE_WEIGHT = 0.1
_APPLICATION_WEIGHT = 5
_DOWNLOADS_LIKE_ONE_REPOSITORY = 100_000
_MOST_DOWNLOADS = 1_000_000
"""Beyond this, downloads mostly show that something popular depends on the package."""
_STALE_YEARS = 3
"""A last release this long before the recent years is a sign of abandonment."""
_FEW_DOWNLOADS = 50_000
_MANY_DOWNLOADS = 500_000
_COLLAPSED_SHARE = 0.1
_EXPECTED_TO_JUDGE = 8
_LOCKED_TO_JUDGE = 3
_DECLARED_SHARE_OF_TRANSITIVE = 0.1


class PackageStatus:
    def __init__(
        self,
        facts: Facts,
        corrections: Corrections,
        use: UsageCounts,
        profile: Profile,
        descriptions: Mapping[str, Description] | None = None,
    ) -> None:
        self.facts, self.corrections, self.use, self.profile = facts, corrections, use, profile
        self.descriptions = descriptions or {}
        self.weight = cache(self._weight)
        self.malicious = facts.malicious - corrections.living
        retired = facts.retired | corrections.retired
        self.retired = {name: retired[name] for name in sorted(retired.keys() - corrections.living)}

    def is_proven(self, package: str) -> bool:
        """Return whether the tables or the corpus show that the package exists.

        Without tables, as for a team's own corpus, one manifest is proof enough.
        """
        facts, least = self.facts, self.profile.least_declaring
        if least is None or not any(facts):
            return package in (facts.releases or self.use.declaring)
        is_listed = package in facts.releases or package in self.corrections.living
        return is_listed or len(self.declaring(package)) >= least

    def exists(self, package: str) -> bool:
        """Return whether the package is proven, or is described and was seen somewhere."""
        seen = self.use.declaring, self.use.once_declared, self.facts.mentioned
        is_described = package in self.descriptions and any(package in names for names in seen)
        return is_described or self.is_proven(package)

    @cached_property
    def existing(self) -> set[str]:
        names = *self.facts.releases, *self.use.declaring, *self.descriptions
        return set(filter(self.exists, (*names, *self.corrections.living)))

    @cached_property
    def required(self) -> set[str]:
        """The packages that must have an entry: the applications', the described, their hosts."""
        wanted = {*self.descriptions, *self.corrections.living, *self.use.once_declared}
        wanted.update(filter(self.applications, self.use.declaring))
        described = (self.descriptions[p] for p in self.existing & self.descriptions.keys())
        wanted.update(host for description in described for host in description.hosts)
        return (wanted & self.existing) - self.malicious

    def release(self, package: str) -> Release:
        return self.facts.releases.get(package, Release())

    def role(self, package: str) -> Role:
        description = self.descriptions.get(package)
        return description.role if description else Role.UNDESCRIBED

    def declaring(self, package: str) -> set[str]:
        return self.use.declaring.get(package, set())

    def applications(self, package: str) -> int:
        """Return how many applications declare the package."""
        return len(self.declaring(package) & self.use.applications)

    def present_use(self, package: str) -> float:
        """Return roughly how many repositories would choose the package today."""
        downloads = min(self.release(package).downloads, _MOST_DOWNLOADS)
        recent = len(self.declaring(package) & self.use.recent)
        return recent + _APPLICATION_WEIGHT * self.applications(package) + _as_use(downloads)

    def _weight(self, package: str) -> float:
        """Return how well known the package is, from all its use and downloads."""
        repositories = self.declaring(package)
        recent = len(repositories & self.use.recent)
        old = len(repositories) - recent
        return recent + _OLD_USE_WEIGHT * old + _as_use(self.release(package).downloads)

    def is_development(self, package: str) -> bool:
        if self.corrections.development.fullmatch(package):
            return True
        # Many sources have no development list, so only repositories with one get a vote.
        voters = self.declaring(package) & self._with_development_list
        if not voters:
            return self.role(package) is Role.TOOL
        return 2 * len(self.use.developing.get(package, ())) > len(voters)

    def is_tool(self, package: str) -> bool:
        return self.role(package) is Role.TOOL or bool(self.corrections.tools.fullmatch(package))

    def is_transitive(self, package: str) -> bool:
        """Return whether lock files show that the package mostly arrives with something else."""
        found = self.facts.locked.get(package)
        if found is None or found.declared > _DECLARED_SHARE_OF_TRANSITIVE * found.locked:
            return False
        is_chosen = not self.use.recent.isdisjoint(self.declaring(package))
        is_only_required = package in self._required_by_others and not is_chosen
        return found.locked >= _LOCKED_TO_JUDGE or is_only_required

    def status(self, package: str, repositories: set[str]) -> Status:
        """`repositories` are those that declare the package or import what it provides."""
        if package in self.malicious:
            return Status.MALICIOUS
        if package in self.retired:
            return Status.RETIRED
        if package in self.corrections.living:
            return Status.ACTIVE
        if self.corrections.dormant.fullmatch(package) or self._is_dormant(package, repositories):
            return Status.DORMANT
        return Status.ACTIVE

    def _is_dormant(self, package: str, repositories: set[str]) -> bool:
        release, role = self.release(package), self.role(package)
        first_recent = self.use.first_recent_year
        if release.year and release.year >= first_recent:
            return False
        recent = len(repositories & self.use.recent)
        old = len(repositories & self.use.old)
        expected = old * len(self.use.recent) / max(len(self.use.old), 1)
        is_stale = release.year is not None and release.year <= first_recent - _STALE_YEARS
        is_little_downloaded = release.is_from_registry and release.downloads < _FEW_DOWNLOADS
        if is_stale and is_little_downloaded and recent <= max(2, expected / 2):
            return True
        if role is not Role.DATED and (role or self.applications(package)):
            return False
        if expected >= _EXPECTED_TO_JUDGE and recent < _COLLAPSED_SHARE * expected:
            # Old and new repositories are of different kinds, so counts alone would mislead.
            return release.downloads < _MANY_DOWNLOADS
        if self.profile.least_old_use is not None and old:
            return not recent and len(repositories) < self.profile.least_old_use
        return is_little_downloaded and not recent and len(repositories) > 0

    @cached_property
    def _required_by_others(self) -> set[str]:
        return {package for found in self.facts.locked.values() for package in found.requires}

    @cached_property
    def declaring_beside_files(self) -> Repositories:
        found: Repositories = defaultdict(set)
        for project in self.use.projects:
            for package in project.packages:
                found[package].add(project.repo)
        return dict(found)

    @cached_property
    def _with_development_list(self) -> set[str]:
        return set().union(*self.use.developing.values())


def _as_use(downloads: int) -> float:
    return math.sqrt(downloads / _DOWNLOADS_LIKE_ONE_REPOSITORY)
