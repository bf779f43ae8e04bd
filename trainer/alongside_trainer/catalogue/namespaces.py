"""Libraries and their packages, for the languages whose imports name a namespace.

A namespace says nothing sure about its package, so each pair needs a correction, or a table's claim
or the importers' manifests together with similar names.
"""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from alongside.model.catalogue import NO_DEFAULT
from alongside.source.imports import Import
from alongside.source.language import Language
from alongside_trainer.catalogue.corrections import Corrections
from alongside_trainer.catalogue.package_status import PackageStatus
from alongside_trainer.catalogue.usage_counts import ProjectUse

_CLEAR_LEAD = 3
_IMPORTERS_OF_A_PUBLIC_LIBRARY = 2


class _Candidate(NamedTuple):
    """The evidence for one package, the strongest first.

    `beside` counts the repositories that declare the package where they import the library.
    """

    has_same_name: bool
    is_claimed: bool
    beside: int
    weight: float
    package: str


class NamespaceNaming:
    """A language's subclass sets the class attributes, and may refine the two tests of names."""

    separator = "."
    ignored_words: frozenset[str] = frozenset()
    """Lower-case parts of namespaces and packages that tell nothing, such as `org` or `bundle`."""

    def __init__(self, language: Language, corrections: Corrections) -> None:
        self.language, self.corrections = language, corrections
        self._words = cache(self._significant_words)

    def library_of(self, module: str, name: str) -> str:
        """The longest prefix that starts a library, and at least the language's coarse one."""
        prefixes = self._prefixes(module)
        is_well_formed = all(part.isidentifier() for part in module.split(self.separator))
        if not is_well_formed or not self.corrections.local.isdisjoint(prefixes):
            return ""
        coarse = self.language.coarse_library(module)
        return next((p for p in prefixes if p == coarse or self.starts_library(p)), "")

    def starts_library(self, namespace: str) -> bool:
        corrections, parent = self.corrections, namespace.rpartition(self.separator)[0]
        return (
            namespace in corrections.providers
            or namespace in corrections.platform
            or not corrections.namespaces.isdisjoint((namespace, parent))
            or self.language.is_standard(namespace) != self.language.is_standard(parent)
        )

    def has_same_name(self, library: str, package: str) -> bool:
        """Whether the two are one name: `Symfony\\Component\\Yaml` and `symfony/yaml`."""
        return "".join(self._words(library)) == "".join(self._words(package)) != ""

    def has_same_maker(self, library: str, package: str) -> bool:
        """Whether the two seem to have one maker."""
        words = self._words(library)
        return bool(words) and words[0] in "".join(self._words(package))

    def providers(self, statuses: PackageStatus) -> dict[str, list[str]]:
        claims: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for namespace, claimants in statuses.facts.claims.items():
            for package, sources in claimants.items():
                claims[self.library_of(namespace, "")][package] |= sources
        projects: dict[str, list[ProjectUse]] = defaultdict(list)
        for project in statuses.use.projects:
            for library in project.libraries:
                projects[library].append(project)

        found = dict(self.corrections.providers)
        for library in (claims.keys() | statuses.use.importing.keys()) - found.keys() - {""}:
            candidates = self._candidates(library, claims[library], projects[library], statuses)
            found[library] = self._settle(library, candidates)
            is_doubtful = found[library][:1] == [NO_DEFAULT] and len(found[library]) > 1
            if is_doubtful and len(statuses.use.importing.get(library, ())) == 1:
                found[library] = []  # Most often it is a part of that one repository.
        # Several repositories import it, so it is somebody's library, whatever its package.
        return {
            library: packages or [NO_DEFAULT]
            for library, packages in found.items()
            if packages
            or library in self.corrections.providers
            or len(statuses.use.importing.get(library, ())) >= _IMPORTERS_OF_A_PUBLIC_LIBRARY
        }

    def plain_imports(self, library: str) -> list[Import]:
        return []

    def implied_imports(self, statement: Import) -> list[Import]:
        return [statement._replace(alias="")] if statement.name else []

    def _candidates(
        self,
        library: str,
        claims: dict[str, set[str]],
        projects: list[ProjectUse],
        statuses: PackageStatus,
    ) -> list[_Candidate]:
        beside: dict[str, set[str]] = defaultdict(set)
        for project in projects:
            for package in project.packages:
                beside[package].add(project.repo)
        importers = len({project.repo for project in projects})
        candidates = []
        for package in filter(statuses.is_proven, claims.keys() | beside.keys()):
            count, sources = len(beside[package]), len(claims.get(package, ()))
            is_usual = count > 0 and 2 * count >= importers
            has_same_name = self.has_same_name(library, package)
            # Tables list what a package bundles of other makers' code, and whoever imports a
            # library declares much else.
            if has_same_name or (
                (sources or is_usual)
                if self.has_same_maker(library, package)
                else sources and is_usual
            ):
                weight = statuses.weight(package)
                candidates.append(_Candidate(has_same_name, sources > 0, count, weight, package))
        return sorted(candidates, reverse=True)

    def _settle(self, library: str, candidates: list[_Candidate]) -> list[str]:
        """A package of its own if it has one, or else that of the known library around it."""
        direct = [c for c in candidates if c.has_same_name or c.is_claimed]
        for outer in self._prefixes(library)[1:]:
            if outer in self.corrections.platform:
                return [NO_DEFAULT]
            if outer in self.corrections.namespaces:
                break
            if outer in self.corrections.providers:
                inherited = self.corrections.providers[outer]
                if all(c.package not in inherited for c in direct) and direct:
                    break
                return inherited
        candidates = direct or candidates
        packages = [candidate.package for candidate in candidates]
        if len(candidates) < 2:
            # One project's manifest may name a sibling that merely brings the library along.
            is_sure = all(direct or candidate.beside > 1 for candidate in candidates)
            return packages if is_sure else [NO_DEFAULT, *packages]
        best, *others = candidates
        rivals = [other for other in others if other[:2] == best[:2]]
        is_clear = all(
            best.beside >= max(2, 2 * rival.beside)
            or (bool(direct) and best.weight >= _CLEAR_LEAD * rival.weight > 0)
            for rival in rivals
        )
        return packages if is_clear else [NO_DEFAULT, *packages]

    def _prefixes(self, namespace: str) -> list[str]:
        parts = namespace.split(self.separator)
        return [self.separator.join(parts[:count]) for count in range(len(parts), 0, -1)]

    def _significant_words(self, name: str) -> tuple[str, ...]:
        """Each once, since `org.jsoup:jsoup` says no more than `org.jsoup`."""
        words = re.findall(r"[^\W_]+", name.lower())
        return tuple(dict.fromkeys(word for word in words if word not in self.ignored_words))
