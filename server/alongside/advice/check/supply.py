"""How a project gets, or may get, a package that it does not declare."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import combinations

from alongside.advice.check.installers import installers
from alongside.ecosystems import ecosystem_of
from alongside.manifest import Manifest, only_for_development
from alongside.model.packages import Packages
from alongside.project.transitive import requested, transitive_table
from alongside.workspace import Project

_WELL_KNOWN = 300
"""What the most used packages bring is in the tables, so one with no row brings nothing."""
_FEWEST_UNCLEAR, _CHANCE_THAT_CASTS_DOUBT = 6, 0.15
_EXTRAS_WITH_EVERYTHING = {"[all]", "[complete]", "[default]", "[full]"}
_PUNCTUATION = re.compile(r"[-_.]")


class Supply:
    """`manifests` are the project's, or else the block of a script, which has nothing besides."""

    def __init__(
        self,
        project: Project,
        packages: Packages,
        manifests: Sequence[Manifest],
        declared: frozenset[str],
        is_script: bool,
    ) -> None:
        self._project = project
        self._packages = packages
        self._manifests = manifests
        self._declared = declared
        self._is_script = is_script
        self._rules = ecosystem_of(project.language).check

    def is_expected(self, package: str) -> bool:
        """Return whether projects like this one are meant to use the package undeclared."""
        project = self._project
        if transitive_table(project.language.data).provides(self.requests, package):
            return True
        if package in self._optional:
            return True
        for version, names in self._rules.standard_until:
            if package in names.split():
                return not project.platform.language_versions.reaches(version)
        if not self._rules.transitive_is_usual or self._lock_name:
            return False
        return package in self._brought or project.may_have_transitively(package)

    def origin(self, package: str) -> str | None:
        """Return how the package manager gives the project the package, if it does."""
        project = self._project
        if not self._is_script:
            if self._lock_name and package in project.platform.lock_file.releases:
                return f"only {self._lock_name} has it"
            if self._rules.members_share_packages and project.is_declared_nearby(package):
                return "only another project of the repository has it"
        if not self._lock_name and package in self._brought:
            return "it only comes with another package"
        return None

    def installer(self, package: str, dev: bool) -> str | None:
        """Return which script or separate list installs the package, if one does."""
        project = self._project
        if self._is_script or project.repository is None or project.root is None:
            return None
        for each in project.repository.derived(installers).get((project.language, package), ()):
            if (dev or not each.dev) and each.serves(project.root):
                return f"only {each.path.name} installs it"
        return None

    def may_come(self, package: str, dev: bool, importers: Callable[[], int]) -> bool:
        """Return whether declared packages with unknown requirements could well bring it.

        `importers` counts the files that import it.
        """
        if self._lock_name or any(manifest.generated for manifest in self._manifests):
            return False
        unclear = self._unclear if dev else self._unclear - self._only_for_development
        if self._rules.transitive_is_usual:
            if any(map(self._packages.exists, unclear)):
                return True
            # One unknown package alone is reported as such, and may not exist at all.
            if len(unclear) < 2:
                return False
            is_common = transitive_table(self._project.language.data, "likely").providers_of(
                package
            )
            # What several files import has most likely been compiled.
            return len(unclear) >= _FEWEST_UNCLEAR or bool(is_common) or importers() > 1
        if not _EXTRAS_WITH_EVERYTHING.isdisjoint(self.requests):
            return True
        if not self._rules.imports_name_packages and self._is_named_by_another(package):
            return True
        chance = 1 - (1 - _shares_requiring(self._packages).get(package, 0)) ** len(unclear)
        return len(unclear) >= _FEWEST_UNCLEAR and chance >= _CHANCE_THAT_CASTS_DOUBT

    def may_be_pinned(self, package: str) -> bool:
        """Return whether it may be declared only to choose the version that another one gets."""
        data, others = self._project.language.data, self._declared - {package}
        if not others.isdisjoint(transitive_table(data, "likely").providers_of(package)):
            return True
        is_often_pinned = transitive_table(data, "pinned").provides({""}, package)
        return is_often_pinned and not others.isdisjoint(self._unclear)

    @cached_property
    def requests(self) -> set[str]:
        return requested(self._manifests)

    @cached_property
    def _lock_name(self) -> str:
        """That of a lock file which says all that is installed, or "" if there is none."""
        platform = self._project.platform
        path = None if self._is_script else platform.lock_path
        return path.name if path and platform.lock_file.releases else ""

    @cached_property
    def _brought(self) -> set[str]:
        packages = self._packages
        return packages.brought_by(self._declared).union(*map(packages.peers, self._declared))

    @cached_property
    def _optional(self) -> set[str]:
        suggested = {package for manifest in self._manifests for package in manifest.suggests}
        return suggested | self._packages.brought_by(suggested)

    @cached_property
    def _unclear(self) -> set[str]:
        """The packages of which nothing says what they require."""
        project, packages = self._project, self._packages
        passed_on = () if self._is_script else project.passed_on
        loaded = transitive_table(project.language.data, "loads")
        return {
            package
            for package in self._declared.union(passed_on) - _well_known(packages)
            if not (packages.requires(package) or project.has_member(package))
            if not loaded.provides({""}, package)
        }

    @cached_property
    def _only_for_development(self) -> set[str]:
        return only_for_development(self._manifests)

    def _is_named_by_another(self, package: str) -> bool:
        """A plug-in is named for what it needs, and a package's parts are named for it."""
        language = self._project.language.name
        if _plain(package, language) in self._parts_of_names:
            return True
        if any(package.startswith(f"{other}-") for other in self._unclear):
            return True
        return package in self._brought_by_namesakes

    @cached_property
    def _brought_by_namesakes(self) -> set[str]:
        """What comes with the popular packages that the unclear ones are named for."""
        language, packages = self._project.language.name, self._packages
        named = (p for p in packages.popular if _plain(p, language) in self._parts_of_names)
        return packages.brought_by(named)

    @cached_property
    def _parts_of_names(self) -> set[str]:
        """Each run of words in the unclear packages' names, without punctuation."""
        return {
            "".join(words[start:end])
            for words in map(_PUNCTUATION.split, self._unclear)
            for start, end in combinations(range(len(words) + 1), 2)
        }


@cache
def _well_known(packages: Packages) -> frozenset[str]:
    return frozenset(packages.popular[:_WELL_KNOWN])


def _plain(package: str, language: str) -> str:
    return _PUNCTUATION.sub("", package.removeprefix(f"{language}-"))


@cache
def _shares_requiring(packages: Packages) -> dict[str, float]:
    """Return, for each package, the share of those with known requirements that bring it."""
    lists = [*filter(None, map(packages.requires, packages.popular))]
    counts = Counter(package for each in lists for package in each)
    return {package: count / len(lists) for package, count in counts.items()}
