"""Python's modules and packages have unrelated names, so each pair needs evidence."""

import keyword
import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from alongside.languages import Language
from alongside.languages.usage import Import
from alongside.model.catalogue import NO_DEFAULT
from alongside_trainer.catalogue.review import Review
from alongside_trainer.catalogue.standing import Standing
from alongside_trainer.catalogue.use import Neighbourhood

_API_VERSION = re.compile(r"_v\d\w*$")
_AFFIXES = re.compile(r"^(python3?|py|django)-?|-?(python3?|py|sdk|client|lib|bin|binary|\d)$")
_CLEAR_LEAD = 3
_WELL_KNOWN_WEIGHT = 10
_SHORTEST_TELLING_NAME = 4


class _Candidate(NamedTuple):
    """`beside` counts repositories that declare the package where they import the module."""

    beside: int
    weight: float
    package: str


class PythonNaming:
    def __init__(self, language: Language, review: Review) -> None:
        self._language, self._review = language, review

    def library_of(self, module: str, name: str) -> str:
        if not all(
            part.isidentifier() and not keyword.iskeyword(part) for part in module.split(".")
        ):
            return ""
        namespaces = self._review.namespaces
        if module in namespaces and name.isidentifier():
            module = f"{module}.{name}"
        for prefix in self._language.library_names(module):
            parent = prefix.rpartition(".")[0]
            if not parent or parent in namespaces or self._is_reviewed(prefix):
                return prefix
        return ""

    def providers(self, standing: Standing) -> dict[str, list[str]]:
        claims: dict[str, dict[str, set[str]]] = defaultdict(dict)
        modules_of: dict[str, set[str]] = defaultdict(set)
        for module, claimants in standing.facts.claims.items():
            for package, sources in claimants.items():
                modules_of[package].add(module)
                if self.library_of(module, "") == module:
                    claims[module][package] = sources
        homes: dict[str, list[Neighbourhood]] = defaultdict(list)
        for project in standing.use.neighbourhoods:
            for library in project.libraries:
                homes[library].append(project)

        found = {}
        for module in claims.keys() | standing.use.importing.keys():
            if not self._language.is_standard(module):
                vote = _Vote(module, claims[module], homes[module], modules_of, standing)
                found[module] = vote.providers(self._language.normalise_package(module))
        return found | self._review.providers

    def plain_imports(self, library: str) -> list[Import]:
        return [Import(library)]

    def _is_reviewed(self, module: str) -> bool:
        review = self._review
        return (
            module in review.providers or module in review.namespaces or module in review.platform
        )


class _Vote(NamedTuple):
    """The evidence about one module. `homes` are the projects with a manifest that import it."""

    module: str
    claims: dict[str, set[str]]
    homes: list[Neighbourhood]
    modules_of: dict[str, set[str]]
    standing: Standing

    def providers(self, namesake: str) -> list[str]:
        beside: dict[str, set[str]] = defaultdict(set)
        for project in self.homes:
            for package in project.packages:
                beside[package].add(project.repo)
        namesakes = {
            namesake,
            _API_VERSION.sub("", self.module).replace("_", "-").replace(".", "-"),
        }
        homes = len({project.repo for project in self.homes})
        candidates = sorted(
            (
                _Candidate(len(beside[package]), self.standing.weight(package), package)
                for package in self.claims.keys() | beside.keys() | namesakes
                if self.standing.exists(package)
                and self._is_credible(package, package in namesakes, len(beside[package]), homes)
            ),
            reverse=True,
        )
        packages = [candidate.package for candidate in candidates]
        if len(candidates) < 2:
            return packages
        best, second = candidates[:2]
        is_clear = (
            (best.package in namesakes and best.weight >= second.weight)
            or best.beside >= max(2, 2 * second.beside)
            or best.weight >= _CLEAR_LEAD * max(other.weight for other in candidates[1:])
        )
        return packages if is_clear else [NO_DEFAULT, *packages]

    def _is_credible(self, package: str, is_namesake: bool, beside: int, homes: int) -> bool:
        sources = len(self.claims.get(package, ()))
        is_well_known = self.standing.weight(package) >= _WELL_KNOWN_WEIGHT
        if homes >= 2 and not beside and not is_well_known:
            return False  # Those who import the name mean something else, mostly their own code.
        if is_namesake:
            in_namespace = "." in self.module and self.module in self.standing.use.importing
            is_unrefuted = is_well_known and package not in self.modules_of
            return bool(sources or beside or in_namespace or is_unrefuted)
        if not sources:
            return beside > 0 and _stem(package) == _stem(self.module)
        if _stem(package) == _stem(self.module):
            return True
        # The tables list whatever a package's tests import or its wheel ships by mistake, so an
        # unlike name counts only for a package that has no module named after itself.
        has_own_module = any(_stem(own) == _stem(package) for own in self.modules_of[package])
        if has_own_module:
            return beside >= 2 and 2 * beside > homes and len(self.claims) == 1
        if beside:
            return 2 * beside >= homes or _overlap(package, self.module)
        is_only_module = len(self.modules_of[package]) == 1
        return is_only_module and (sources > 1 or _overlap(package, self.module))


@cache
def _stem(name: str) -> str:
    """A name without separators or the words that packagers add: `python-docx` is `docx`."""
    return _AFFIXES.sub("", re.sub(r"[._]", "-", name.lower())).replace("-", "") or name


def _overlap(package: str, module: str) -> bool:
    shorter, longer = sorted((_stem(package), _stem(module)), key=len)
    return len(shorter) >= _SHORTEST_TELLING_NAME and shorter in longer
