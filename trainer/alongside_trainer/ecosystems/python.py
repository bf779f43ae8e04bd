"""Python's modules and packages have unrelated names, so each pair needs evidence."""

import keyword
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

_API_VERSION = re.compile(r"_v\d\w*$")
_AFFIXES = re.compile(r"^(python3?|py|django)-?|-?(python3?|py|sdk|client|lib|bin|binary|\d)$")
_CLEAR_LEAD = 3
_WELL_KNOWN_WEIGHT = 10
_SHORTEST_OVERLAP = 4


class _Candidate(NamedTuple):
    """`beside` counts repositories that declare the package where they import the module."""

    beside: int
    weight: float
    package: str


class PythonNaming:
    def __init__(self, language: Language, corrections: Corrections) -> None:
        self._language, self._corrections = language, corrections

    def library_of(self, module: str, name: str) -> str:
        if not all(
            part.isidentifier() and not keyword.iskeyword(part) for part in module.split(".")
        ):
            return ""
        namespaces = self._corrections.namespaces
        if module in namespaces and name.isidentifier():
            module = f"{module}.{name}"
        for prefix in self._language.library_names(module):
            parent = prefix.rpartition(".")[0]
            if not parent or parent in namespaces or self._is_corrected(prefix):
                return prefix
        return ""

    def providers(self, statuses: PackageStatus) -> dict[str, list[str]]:
        claims: dict[str, dict[str, set[str]]] = defaultdict(dict)
        modules_of: dict[str, set[str]] = defaultdict(set)
        for module, claimants in statuses.facts.claims.items():
            for package, sources in claimants.items():
                modules_of[package].add(module)
                if self.library_of(module, "") == module:
                    claims[module][package] = sources
        projects: dict[str, list[ProjectUse]] = defaultdict(list)
        for project in statuses.use.projects:
            for library in project.libraries:
                projects[library].append(project)

        found = {}
        for module in claims.keys() | statuses.use.importing.keys():
            if not self._language.is_standard(module):
                vote = _Vote(module, claims[module], projects[module], modules_of, statuses)
                found[module] = vote.providers()
        return found | self._corrections.providers

    def has_same_maker(self, library: str, package: str) -> bool:
        return _stem(library) == _stem(package) or _overlap(package, library)

    def plain_imports(self, library: str) -> list[Import]:
        return [Import(library)]

    def implied_imports(self, statement: Import) -> list[Import]:
        parent, _, child = statement.module.rpartition(".")
        implied = [Import(parent, child)] if parent else []
        return [*implied, statement._replace(alias="")] if statement.name else implied

    def _is_corrected(self, module: str) -> bool:
        corrections = self._corrections
        return (
            module in corrections.providers
            or module in corrections.namespaces
            or module in corrections.platform
        )


class _Vote:
    """The evidence about one module. `projects` are the projects with a manifest that import it."""

    def __init__(
        self,
        module: str,
        claims: dict[str, set[str]],
        projects: list[ProjectUse],
        modules_of: dict[str, set[str]],
        statuses: PackageStatus,
    ) -> None:
        self._module, self._claims, self._modules_of = module, claims, modules_of
        self._statuses = statuses
        self._importers = len({project.repo for project in projects})
        self._beside: dict[str, set[str]] = defaultdict(set)
        for project in projects:
            for package in project.packages:
                self._beside[package].add(project.repo)
        self._same_names = {_dashed(module), _dashed(_API_VERSION.sub("", module))}

    def providers(self) -> list[str]:
        everyone = [
            _Candidate(len(self._beside[package]), self._statuses.weight(package), package)
            for package in self._claims.keys() | self._beside.keys() | self._same_names
            if self._statuses.is_proven(package)
        ]
        possible = sorted(filter(self._is_possible, everyone), reverse=True)
        candidates = [*filter(self._is_confirmed, possible)] or [
            *filter(self._is_implied, possible)
        ]
        packages = [candidate.package for candidate in candidates]
        if len(candidates) < 2:
            return packages
        best, second = candidates[:2]
        is_clear = (
            (best.package in self._same_names and best.weight >= second.weight)
            or best.beside >= max(2, 2 * second.beside)
            or best.weight >= _CLEAR_LEAD * max(other.weight for other in candidates[1:])
        )
        return packages if is_clear else [NO_DEFAULT, *packages]

    def _is_possible(self, candidate: _Candidate) -> bool:
        """An obscure package is not what people mean by a plain word, or by a name that they
        import without declaring it: that is their own code."""
        if candidate.beside or candidate.weight >= _WELL_KNOWN_WEIGHT:
            return True
        return self._importers < 2 and self._module.lower() not in self._statuses.use.words

    def _is_confirmed(self, candidate: _Candidate) -> bool:
        beside, weight, package = candidate
        sources = len(self._claims.get(package, ()))
        if package in self._same_names:
            in_namespace = "." in self._module and self._module in self._statuses.use.importing
            is_unrefuted = weight >= _WELL_KNOWN_WEIGHT and package not in self._modules_of
            return bool(sources or beside or in_namespace or is_unrefuted)
        # The tables list whatever a package's tests import or its wheel ships by mistake.
        if not sources or self._has_own_module(package):
            return False
        if _stem(package) == _stem(self._module):
            return True
        is_alike = _overlap(package, self._module)
        if beside:
            return is_alike or 2 * beside >= self._importers
        return len(self._modules_of[package]) == 1 and (is_alike or sources > 1)

    def _is_implied(self, candidate: _Candidate) -> bool:
        """Weaker evidence, for a module that no package is attested to provide."""
        beside, _, package = candidate
        if package in self._claims:
            return beside >= 2 and 2 * beside > self._importers
        is_alike = _stem(package) == _stem(self._module)
        return is_alike and beside > 0 and package not in self._modules_of

    def _has_own_module(self, package: str) -> bool:
        others = self._modules_of[package] - {self._module}
        if _stem(package) == _stem(self._module):
            return any(_dashed(other) == package for other in others)
        return any(_stem(other) == _stem(package) for other in others)


def _dashed(name: str) -> str:
    return re.sub(r"[._]+", "-", name.lower())


@cache
def _stem(name: str) -> str:
    """A name without separators or the words that packagers add: `python-docx` is `docx`."""
    return _AFFIXES.sub("", _dashed(name)).replace("-", "") or name


def _overlap(package: str, module: str) -> bool:
    shorter, longer = sorted((_stem(package), _stem(module)), key=len)
    return len(shorter) >= _SHORTEST_OVERLAP and shorter in longer


NAMING = PythonNaming
