"""Whether a project should add a package, and what to use if not."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from alongside.advice.context import Context
from alongside.advice.facts import public_facts
from alongside.advice.ordering import best_first
from alongside.advice.preferences import is_ruled_out
from alongside.advice.private_packages import route_to
from alongside.advice.warnings import is_unknown, judge, package_behind
from alongside.model.catalogue import Status
from alongside.model.fit_rules import Stack, framework_jobs, named_for_frameworks, suits_platform
from alongside.model.metadata import BUILT_IN, Role
from alongside.model.rivals import is_current, rival_scores
from alongside.model.sparse import ids
from alongside.verdicts import Verdict

_MOST_INSTEAD = 3
_PUNCTUATION = re.compile(r"[-_.]")


class Vetting(NamedTuple):
    """The verdict on a package. `instead` lists the packages to use in its place, best first."""

    package: str
    verdict: Verdict
    reason: str
    instead: list[str]


def vet(context: Context, packages: Sequence[str]) -> list[Vetting]:
    """Return a verdict for each package, as if it were the only one to be added."""
    stack = context.stack
    return [_Candidate(context, package, stack).vet() for package in packages]


class _Candidate:
    def __init__(self, context: Context, package: str, stack: Stack) -> None:
        self._context, self._project = context, context.project
        self._catalogue, self._metadata = context.model.catalogue, context.model.metadata
        self._stack = stack
        self._name = package
        self._package = context.language.normalise_package(package)
        libraries = self._catalogue.for_package(package)
        packaged = (each for each in libraries if self._catalogue.packaged[each])
        self._library = next(map(self._catalogue.main_of, packaged), None)

    def vet(self) -> Vetting:
        project, package = self._project, self._package
        is_malicious = self._catalogue.packages.is_malicious(package)
        if project and (project.links_member if is_malicious else project.has_member)(package):
            return self._say(Verdict.FINE, "is a package of this repository")
        if found := self._warning() or self._ignored() or self._unknown():
            return found
        if self._package in self._context.inputs.declared:
            return self._say(Verdict.FINE, "is already declared")
        library = self._library
        if library is None and self._context.language.is_standard(self._name):
            return self._say(Verdict.FINE, "is a known name, but the standard library has it too")
        if library is None:
            return self._say(Verdict.FINE, "is a known name, but little else is known of it")
        return self._misfit(library) or self._have(library) or self._fine(library)

    def _say(self, verdict: Verdict, predicate: str, instead: Iterable[str] = ()) -> Vetting:
        return Vetting(self._name, verdict, f"{self._name} {predicate}.", self._others(instead))

    def _others(self, packages: Iterable[str | None]) -> list[str]:
        normalise = self._context.language.normalise_package
        named = {normalise(package): package for package in packages if package}
        return [named[key] for key in named if key != self._package][:_MOST_INSTEAD]

    def _warning(self) -> Vetting | None:
        packages = self._catalogue.packages
        declared = self._context.inputs.declared
        # A new name that nearly matches a declared one is most likely a typo for it.
        found = judge(packages, self._package, declared if self._package in declared else ())
        if found is None or self._is_bound():
            return None
        verdict, instead = Verdict(found.kind), [found.replacement]
        if verdict is Verdict.TYPO and self._is_locked():
            return None
        if verdict is Verdict.RETIRED and (retirement := packages.retired(self._package)):
            successor = retirement.successor
            instead = [packages.spelled(successor)] if successor else [*self._rivals()]
        return Vetting(self._name, verdict, found.message, self._others(instead))

    def _ignored(self) -> Vetting | None:
        project, library = self._project, self._library
        if project and is_ruled_out(self._catalogue, project.team_config, self._package):
            return self._say(Verdict.IGNORED, "is ruled out by your team", self._rivals())
        preferred = self._context.preferences.preferred
        if library is None or not preferred or library in preferred:
            return None
        scores = rival_scores(self._metadata, library, self._stack)
        fits = suits_platform(self._metadata, self._stack)
        rivals = self._packages_of(n for n in preferred if fits[n] and scores[n] > -np.inf)
        if not rivals:
            return None
        return self._say(
            Verdict.IGNORED, f"does the job for which your team prefers {rivals[0]}", rivals
        )

    def _unknown(self) -> Vetting | None:
        catalogue, language = self._catalogue, self._context.language
        if catalogue.packages.is_private(self._package):
            if self._has_safe_source():
                return None
            return self._say(
                Verdict.UNKNOWN,
                "is your team's own, but this project names no source for it, "
                "so a stranger's package of that name could be installed",
            )
        if self._is_bound() and catalogue.packages.is_malicious(self._package):
            return self._say(Verdict.UNKNOWN, "has its own source here, and a malicious namesake")
        if self._library is not None or self._is_locked():
            return None
        if real := package_behind(catalogue, self._name):
            return self._say(Verdict.UNKNOWN, f"is what you import from {real}", [real])
        if not is_unknown(catalogue, self._project, self._package):
            return None
        if language.is_standard(self._name):
            return self._say(Verdict.UNKNOWN, "is in the standard library, and needs no install")
        date = f" as of {self._metadata.date}" if self._metadata.date else ""
        return self._say(
            Verdict.UNKNOWN,
            f"is not a known {language.name} package{date}. It may be new, rare or invented: "
            "look it up before you install it",
            self._alike(),
        )

    def _alike(self) -> Iterable[str]:
        """Return the popular packages whose name, or its last part, differs only in punctuation."""
        packages, wanted = self._catalogue.packages, _PUNCTUATION.sub("", self._package)
        return (
            packages.spelled(each)
            for each in packages.popular
            if wanted in (_PUNCTUATION.sub("", part) for part in (each, each.rpartition(":")[2]))
        )

    def _misfit(self, library: int) -> Vetting | None:
        """An absent host can be added, unless it is a framework whose place is taken."""
        metadata, majors = self._metadata, self._stack.majors
        for framework, plugins in named_for_frameworks(metadata).items():
            if library in plugins and (clash := self._framework_clash(framework)):
                return self._say(Verdict.MISFIT, clash, self._rivals())
        if suits_platform(metadata, self._stack)[library]:
            return None
        hosts = metadata.hosts_of(library)
        for host, least in hosts:
            if majors.get(host, least) < least:
                need = f"needs {self._catalogue.library(host).package} {least} or later"
                return self._say(
                    Verdict.MISFIT, f"{need}, and this project has {majors[host]}", self._rivals()
                )
        clashes = [self._framework_clash(host.library) for host in hosts]
        if clashes and all(clashes):
            return self._say(Verdict.MISFIT, clashes[0], self._rivals())
        needed, runtimes = metadata.runtimes_of(library), self._stack.runtimes
        if needed and runtimes:
            clash = (
                f"is for {' or '.join(needed)}, and this project for {', '.join(sorted(runtimes))}"
            )
            return self._say(Verdict.MISFIT, clash, self._rivals())
        return None

    def _framework_clash(self, host: int) -> str:
        """Return how the project's framework rules a host out, or "" if it does not."""
        metadata = self._metadata
        is_framework = metadata.with_a_job(framework_jobs(metadata))
        for needed in metadata.with_hosts(ids([host])).tolist():
            holders = (each for each in self._holders_of_job(needed) if is_framework[each])
            if is_framework[needed] and (rivals := self._packages_of(holders)):
                return f"is for {self._package_of(needed)}, and this project uses {rivals[0]}"
        return ""

    def _have(self, library: int) -> Vetting | None:
        metadata = self._metadata
        if library in self._context.preferences.preferred or metadata.is_transitive[library]:
            return None
        holders = self._maintained_holders(library)
        if not (packages := self._packages_of(holders)):
            return None
        shared = (job for job in metadata.jobs[library] if job in metadata.jobs[holders[0]])
        job = next(metadata.job_names[job] for job in shared if metadata.is_filled_once[job])
        return self._say(
            Verdict.HAVE, f"has the same job ({job}) as {packages[0]}, already in use", packages
        )

    def _fine(self, library: int) -> Vetting:
        known, metadata = self._catalogue.library(library), self._metadata
        if library in self._context.preferences.preferred:
            return self._say(Verdict.FINE, "is what your team prefers")
        if known.private:
            return self._say(Verdict.FINE, "is your team's own")
        remark, is_main = "", known.providers[:1] == (self._package,)
        if known.status is Status.DORMANT:
            remark = ", but seems to be unmaintained"
        elif metadata.roles[library] == Role.DATED:
            instead = (metadata.about(library).instead or "").removeprefix(BUILT_IN)
            remark = ", but " + (
                f"new projects choose {instead}" if instead else "few choose it now"
            )
        elif not suits_platform(metadata, self._stack)[library] and (
            hosts := metadata.hosts_of(library)
        ):
            remark = f", but is for {self._package_of(hosts[0].library)}, which is not declared"
        facts = public_facts(self._context, self._package, library if is_main else None)
        if facts.copyleft == "strong":
            remark += f". Its licence, {facts.licence}, is copyleft"
        return self._say(Verdict.FINE, f"is a known package{remark}")

    def _maintained_holders(self, library: int) -> list[int]:
        """Return those of `_holders_of_job` that are maintained, the most like `library` first."""
        vectors, is_maintained = self._metadata.vectors, self._catalogue.advisable
        holders = (each for each in self._holders_of_job(library) if is_maintained[each])
        return sorted(holders, key=lambda each: -float(vectors.rows(each) @ vectors.rows(library)))

    def _holders_of_job(self, library: int) -> list[int]:
        """Return the project's libraries that fill a job of this one's which is filled once.

        Two libraries do not compete if one builds on the other, or both on a third with that job.
        Nor does what is only a part of a larger package.
        """
        metadata, catalogue = self._metadata, self._catalogue
        had = metadata.with_hosts(self._stack.libraries)
        competes = metadata.sharing_a_job(ids([library]), filled_once=True)
        competes &= ~metadata.is_transitive & catalogue.is_main
        rivals = had[competes[had]].tolist()
        if library in had or any(host.library in rivals for host in metadata.hosts_of(library)):
            return []
        normalise, brought_by = (
            self._context.language.normalise_package,
            catalogue.packages.brought_by,
        )
        own = normalise(self._package_of(library))
        holders = {each: normalise(self._package_of(each)) for each in rivals}
        return [
            each
            for each, package in holders.items()
            if competes[catalogue.for_package(package)[:1]].any()
            if package not in brought_by([own]) and own not in catalogue.packages.requires(package)
        ]

    def _rivals(self) -> list[str]:
        """Return the current packages with its job that suit the project, the project's first."""
        if self._library is None:
            return []
        if holders := self._maintained_holders(self._library):  # Any other would get `have`.
            return self._packages_of(holders)
        context, metadata, stack = self._context, self._metadata, self._stack
        scores = context.preferences.adjust(rival_scores(metadata, self._library, stack))
        scores[~is_current(metadata)] = -np.inf
        if len(stack.libraries):
            scores[~suits_platform(metadata, stack)] = -np.inf
        in_use = [each for each in stack.libraries.tolist() if scores[each] > -np.inf]
        return self._packages_of([*in_use, *islice(best_first(context, scores), _MOST_INSTEAD)])

    def _packages_of(self, libraries: Iterable[int]) -> list[str]:
        packaged = (each for each in libraries if self._catalogue.library(each).package)
        return self._others(map(self._package_of, packaged))

    def _package_of(self, library: int) -> str:
        """Return the package that gives the project a library, or else the usual one."""
        known, declared = self._catalogue.library(library), self._context.inputs.declared
        own = (self._catalogue.packages.spelled(p) for p in known.providers if p in declared)
        return next(own, known.package or known.name)

    def _is_locked(self) -> bool:
        return bool(self._project and self._project.platform.locked(self._package))

    def _is_bound(self) -> bool:
        """Return whether the project takes the package from a source of its own, and no other."""
        family = self._project.manifests if self._project else ()
        binding = family[0].binding_of(self._package, family) if family else None
        return bool(binding and binding.exclusive)

    def _has_safe_source(self) -> bool:
        family = self._project.manifests if self._project else ()
        route = route_to(self._context, self._package, family[0], family) if family else None
        return self._package in self._context.inputs.declared or bool(route and not route.missing)
