"""What is wrong with a file's imports: undeclared, transitive, unresolved or misplaced."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from alongside.advice.check.copies import is_copied
from alongside.advice.check.findings import Finding, finding_at
from alongside.advice.check.mentions import Question
from alongside.advice.check.source_files import UNCLEAR, SourceFile
from alongside.advice.check.supply import Supply
from alongside.advice.check.unresolved import Resolver
from alongside.advice.context import Context, declared_for, is_for_development
from alongside.advice.dependencies import (
    Importers,
    Need,
    is_only_for_development,
    lacking,
    provision,
)
from alongside.ecosystems import ecosystem_of
from alongside.kinds import Kind
from alongside.manifest import Manifest
from alongside.model.catalogue import Status
from alongside.model.model_input import ModelInput
from alongside.model.store import load_model
from alongside.project.folders import AUXILIARY
from alongside.project.transitive import transitive_table
from alongside.source.imports import FileUsage, Import
from alongside.source.source import ImportSite, Span
from alongside.workspace import Project

# Words in a path that leave it in doubt whether the file is shipped.
_NOT_SHIPPED = re.compile(
    r"test|spec|mock|fixture|factor(?:y|ies)|seed|stories|bench|example|sample|demo|debug|e2e|"
    r"generat|integrations|contrib|adapters|plugins|cypress|playwright|fake|command|"
    r"(?<![a-z])(?:dev|development|local|setup|build|conf|config|bin|scripts?|tools?|tasks?|"
    r"packag(?:e|ing)|release|deploy|ci)(?![a-z])|\.(?:ipynb|rake)$"
)
_ENTRY_POINTS = "__init__", "__main__", "app", "asgi", "cli", "index", "main", "server", "wsgi"
_FILES_OF_A_SMALL_PROJECT = 10
_SEPARATOR = re.compile(r"[./\\]")


class Problem(NamedTuple):
    finding: Finding
    question: Question | None = None


class _Verdict(NamedTuple):
    kind: Kind
    package: str
    reason: str
    dev: bool = False
    question: Question | None = None


class ImportChecker:
    """Checks the files of one project. `importers` is None if only some of them are checked."""

    def __init__(self, project: Project, importers: Importers | None) -> None:
        self._project = project
        self._importers = importers
        self._of_any_file = cache(self._doubt_in_any_file)

    def may_have_problems(self, path: str, modules: Sequence[str]) -> bool:
        """Return whether a file that seems to import these modules is worth parsing."""
        if UNCLEAR in modules:
            return True
        *_, folder, name = path.lower().rsplit(os.sep, 2)
        own_names = folder, name.partition(".")[0]
        for module in modules:
            doubt, parts = self._of_any_file(module)
            if doubt is Kind.MISPLACED and not self._scope.may_be_shipped(path):
                continue
            # A file supplies no import to itself, so a namesake may get another answer.
            is_special = doubt or not parts.isdisjoint(own_names)
            if is_special and self._scope.doubt(Path(path), module):
                return True
        return False

    def problems_in(self, file: SourceFile) -> Iterator[Problem]:
        if not file.sites or self._project.excludes(file.path):
            return
        scope = _Scope(self._project, file.script, self._importers) if file.script else self._scope
        home = file.path if file.script else self._project.root or file.path.parent
        guarded = {_top(site) for site in file.sites if site.optional}
        for site in file.sites:
            module = site.imported.module
            if site.type_only or _top(site) in guarded or module in file.ignored:
                continue
            if verdict := scope.verdict(file.path, site):
                kind, package, reason, dev, question = verdict
                message = f"{module} is imported, but {reason}."
                finding = finding_at(file.path, site.module_span, kind, message, package, home)
                yield Problem(finding._replace(dev=dev), question)

    def _doubt_in_any_file(self, module: str) -> tuple[Kind | None, frozenset[str]]:
        """Return what could be wrong with importing it somewhere, and the parts of its name."""
        return self._scope.doubt(None, module), frozenset(_SEPARATOR.split(module.lower()))

    @cached_property
    def _scope(self) -> "_Scope":
        return _Scope(self._project, None, self._importers)


class _Scope:
    """The manifests that apply to a file: its project's, or its own block."""

    def __init__(
        self, project: Project, script: Manifest | None, importers: Importers | None
    ) -> None:
        self._project = project
        self._script = script
        self._importers = importers
        self._manifests: Sequence[Manifest] = [script] if script else project.manifests
        self._declared = declared = declared_for(project, script)
        self._rules = ecosystem_of(project.language).check
        self._model = load_model(project.language.name)
        self._catalogue = catalogue = self._model.catalogue
        self._resolver = Resolver(project, catalogue, self._manifests, declared)
        self._supply = Supply(project, catalogue.packages, self._manifests, declared, bool(script))
        self._is_copied = cache(lambda at: is_copied(catalogue, project.root or at, at))
        self._is_checked = any(each.lists_dependencies for each in self._manifests) and not any(
            each.error or not each.complete for each in self._manifests
        )

    def doubt(self, path: Path | None, module: str) -> Kind | None:
        """Return what could be wrong with importing the module in that file, or in any."""
        library = self._catalogue.find(module)
        if library is not None and self._catalogue.library(library).status is Status.NAMESPACE:
            return Kind.UNDECLARED  # The name that is imported decides which library is meant.
        verdict = self.verdict(path, ImportSite(Import(module), Span(0, 0), Span(0, 0)))
        return verdict.kind if verdict else None

    def may_be_shipped(self, path: str) -> bool:
        """Return whether no word in the file's path speaks against it."""
        repository = self._project.repository
        below_top = path.removeprefix(str(repository.top if repository else self._project.root))
        return not _NOT_SHIPPED.search(below_top.lower())

    def verdict(self, path: Path | None, site: ImportSite) -> _Verdict | None:
        imported, project = site.imported, self._project
        if not self._is_checked or project.is_first_party(imported.module, path):
            return None
        if path and self._is_copied(path.parent):
            return None
        # No ranking is needed here, so the project's other files need not be read for one.
        inputs = ModelInput(FileUsage(), None, str(path or ""), self._declared)
        context = Context(project.language, self._model, inputs, project, path)
        found = provision(context, imported)
        if found is None:
            return self._without_provider(path, site)
        if found.declared:
            return self._misplaced(path, site, found.package)
        if not lacking(context, imported, self._script.text if self._script else ""):
            return None
        dev = is_only_for_development(context, imported, self._importers)
        return self._undeclared(site, Need(found.package, dev))

    def _undeclared(self, site: ImportSite, need: Need) -> _Verdict | None:
        (package, dev), supply = need, self._supply
        normalise = self._project.language.normalise_package
        providers = normalise(package), *self._providers(site.imported)
        if self._resolver.is_supplied_otherwise(site.imported.module, package):
            return None
        if any(map(supply.is_expected, providers)):
            return None
        for provider in providers:
            if origin := supply.origin(provider) or supply.installer(provider, dev):
                name = self._catalogue.packages.spelled(provider)
                return _Verdict(Kind.TRANSITIVE, name, f"{name} is not declared: {origin}", dev)
        if self._is_optional(site, providers):
            return None
        if supply.may_come(providers[0], dev, lambda: self._count_importers(providers[0])):
            reason = f"{package} is not declared: another package may bring it"
            return _Verdict(Kind.TRANSITIVE, package, reason, dev)
        reason = f"{package} is not declared" + " for development" * dev
        return _Verdict(Kind.UNDECLARED, package, reason, dev)

    def _is_optional(self, site: ImportSite, providers: Sequence[str]) -> bool:
        """Return whether it is loaded only on demand, and a manifest's comment lists it."""
        if site.top_level:
            return False
        named = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, providers))})(?![\w-])")
        return any(named.search(each.text.lower()) for each in self._manifests)

    def _without_provider(self, path: Path | None, site: ImportSite) -> _Verdict | None:
        module, project = site.imported.module, self._project
        names = project.language.library_names(module)
        if not names or self._resolver.is_supplied_otherwise(module, names[-1]):
            return None
        package = project.language.normalise_package(names[-1])
        if self._rules.members_share_packages and (origin := self._supply.origin(package)):
            return _Verdict(Kind.TRANSITIVE, package, f"{package} is not declared: {origin}")
        question = self._resolver.doubt_about(
            path, site, lambda: not path or self._is_shipped(path, site)
        )
        if question is None:
            return None
        packages = self._catalogue.packages
        is_real = packages.exists(package) and not packages.is_malicious(package)
        if is_real and self._rules.imports_name_packages:
            dev = path is not None and is_for_development(project, path)
            return _Verdict(Kind.UNDECLARED, package, f"{package} is not declared", dev, question)
        name = project.language.coarse_library(module)
        return _Verdict(Kind.UNRESOLVED, name, "nothing known provides it", question=question)

    def _misplaced(self, path: Path | None, site: ImportSite, package: str) -> _Verdict | None:
        name = self._project.language.normalise_package(package)
        if name not in self._only_for_development or (path and not self._is_shipped(path, site)):
            return None
        # Start-up code names the tools for development, and loads them only there.
        is_tool = self._catalogue.development[self._catalogue.for_package(name)].any()
        if is_tool and not self._rules.imports_load:
            return None
        table = transitive_table(self._project.language.data)
        for provider in (name, *self._providers(site.imported)):
            if provider in self._shipped or table.provides(self._shipped, provider):
                return None
        return _Verdict(Kind.MISPLACED, package, f"{package} is declared only for development")

    def _is_shipped(self, path: Path, site: ImportSite) -> bool:
        project = self._project
        inside = path.relative_to(project.root or path.parent)
        below_top = path.relative_to(project.repository.top) if project.repository else inside
        return site.top_level and not (
            is_for_development(project, path)
            or not AUXILIARY.isdisjoint(below_top.parts[:-1])
            or (len(inside.parts) == 1 and self._may_be_script(path))
            or not self.may_be_shipped(str(path))
        )

    def _may_be_script(self, path: Path) -> bool:
        """At the root of a project of some size, only the entry point is surely shipped."""
        is_small = len(set().union(*self._all_importers.values())) <= _FILES_OF_A_SMALL_PROJECT
        return "-" in path.name or not (is_small or path.stem.lower() in _ENTRY_POINTS)

    @property
    def _all_importers(self) -> Importers:
        return self._project.contents.importers if self._importers is None else self._importers

    def _count_importers(self, package: str) -> int:
        importers = self._all_importers
        modules = (each for each in importers if package in self._providers(Import(each)))
        return len({file for module in modules for file in importers[module]})

    def _providers(self, imported: Import) -> Sequence[str]:
        library = self._catalogue.find(imported.module, imported.name)
        return () if library is None else self._catalogue.library(library).providers

    @cached_property
    def _only_for_development(self) -> set[str]:
        """Empty where a bundler copies what is imported, so that the list makes no difference."""
        own = [m for m in self._manifests if m.project_folder == self._project.root]
        is_bundled = not self._declared.isdisjoint(self._rules.bundlers)
        if is_bundled or not any(m.lists_dependencies and not m.dev for m in own):
            return set()
        return {d.package for m in own if not m.only_versions for d in m.dependencies if d.dev}

    @cached_property
    def _shipped(self) -> set[str]:
        """What is installed without the development dependencies."""
        declaring = (manifest for manifest in self._manifests if not manifest.only_versions)
        direct = frozenset(d.package for m in declaring for d in m.dependencies if not d.dev)
        lock = self._project.platform.lock_file
        extras = {request[1:-1] for request in self._supply.requests if request.startswith("[")}
        return self._catalogue.packages.brought_by(direct).union(
            direct, extras, lock.brought_by(direct) if lock.needs else ()
        )


def _top(site: ImportSite) -> str:
    return site.imported.module.partition(".")[0]
