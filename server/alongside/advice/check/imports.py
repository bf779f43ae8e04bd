"""What is wrong with a file's imports: undeclared, transitive, unresolved or misplaced."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from alongside.advice.check.findings import Finding, finding_at
from alongside.advice.check.mentions import Question
from alongside.advice.check.source_files import SourceFile
from alongside.advice.check.unresolved import Resolver
from alongside.advice.context import Context, declared_for, is_for_development
from alongside.advice.dependencies import Need, needed, provision
from alongside.ecosystems import ecosystem_of
from alongside.kinds import Kind
from alongside.manifest import Manifest
from alongside.model.model_input import ModelInput
from alongside.model.store import load_model
from alongside.project.folders import AUXILIARY
from alongside.project.transitive import requested, transitive_table
from alongside.source.imports import FileUsage, Import
from alongside.source.source import ImportSite
from alongside.workspace import Project

# Words in a path that leave it in doubt whether the file is shipped.
_NOT_SHIPPED = re.compile(
    r"test|spec|mock|fixture|factor(?:y|ies)|seed|stories|bench|example|sample|demo|debug|"
    r"generators|integrations|contrib|adapters|plugins|"
    r"(?<![a-z])(?:dev|development|local|setup|build|conf|config|bin|scripts?|tools?|tasks?)"
    r"(?![a-z])|\.ipynb$"
)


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
    """Checks the files of one project. `imported` gathers the modules that they import."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.imported: set[str] = set()

    def problems_in(self, file: SourceFile) -> Iterator[Problem]:
        self.imported.update(site.imported.module for site in file.sites)
        if not file.sites or self._project.excludes(file.path):
            return
        scope = _Scope(self._project, file.script) if file.script else self._scope
        if not scope.is_checked:
            return
        context = scope.context_of(file.path)
        home = file.path if file.script else self._project.root or file.path.parent
        guarded = {_top(site) for site in file.sites if site.optional}
        for site in file.sites:
            module = site.imported.module
            if site.type_only or _top(site) in guarded or module in file.ignored:
                continue
            if verdict := scope.verdict(context, file.path, site):
                kind, package, reason, dev, question = verdict
                message = f"{module} is imported, but {reason}."
                finding = finding_at(file.path, site.module_span, kind, message, package, home)
                yield Problem(finding._replace(dev=dev), question)

    @cached_property
    def _scope(self) -> "_Scope":
        return _Scope(self._project, None)


class _Scope:
    """The manifests that apply to a file: its project's, or its own block."""

    def __init__(self, project: Project, script: Manifest | None) -> None:
        self._project = project
        self._script = script
        self._manifests: Sequence[Manifest] = [script] if script else project.manifests
        self._declared = declared_for(project, script)
        self._rules = ecosystem_of(project.language).check
        self._model = load_model(project.language.name)
        self._resolver = Resolver(project, self._model.catalogue, self._manifests, self._declared)
        self.is_checked = any(each.lists_dependencies for each in self._manifests) and not any(
            each.error or not each.complete for each in self._manifests
        )

    def context_of(self, path: Path) -> Context:
        # No ranking is needed here, so the project's other files need not be read for one.
        inputs = ModelInput(FileUsage(), None, str(path), self._declared)
        return Context(self._project.language, self._model, inputs, self._project, path)

    def verdict(self, context: Context, path: Path, site: ImportSite) -> _Verdict | None:
        imported = site.imported
        if context.is_first_party(imported.module):
            return None
        found = provision(context, imported)
        if found is None:
            return self._without_provider(path, site)
        if found.declared:
            return self._misplaced(path, site, found.package)
        need = needed(context, imported, self._script.text if self._script else "")
        return self._undeclared(imported, need) if need else None

    def _undeclared(self, imported: Import, need: Need) -> _Verdict | None:
        package, language = need.package, self._project.language
        table = transitive_table(language.data)
        if table.provides(self._requests, package):
            return None
        if self._resolver.is_supplied_otherwise(imported.module, package):
            return None
        for provider in (package, *self._providers(imported)):
            if origin := self._origin(language.normalise_package(provider)):
                name = self._model.catalogue.packages.spelled(provider)
                return _Verdict(
                    Kind.TRANSITIVE, name, f"{name} is not declared: {origin}", need.dev
                )
        reason = f"{package} is not declared" + " for development" * need.dev
        return _Verdict(Kind.UNDECLARED, package, reason, need.dev)

    def _without_provider(self, path: Path, site: ImportSite) -> _Verdict | None:
        module, project = site.imported.module, self._project
        names = project.language.library_names(module)
        if not names or self._resolver.is_supplied_otherwise(module, names[-1]):
            return None
        package = project.language.normalise_package(names[-1])
        if self._rules.members_share_packages and (origin := self._origin(package)):
            return _Verdict(Kind.TRANSITIVE, package, f"{package} is not declared: {origin}")
        question = self._resolver.doubt_about(path, site)
        if question is None:
            return None
        packages = self._model.catalogue.packages
        is_real = packages.exists(package) and not packages.is_malicious(package)
        if is_real and self._rules.imports_name_packages:
            dev = is_for_development(project, path)
            return _Verdict(Kind.UNDECLARED, package, f"{package} is not declared", dev, question)
        name = project.language.coarse_library(module)
        return _Verdict(Kind.UNRESOLVED, name, "nothing known provides it", question=question)

    def _misplaced(self, path: Path, site: ImportSite, package: str) -> _Verdict | None:
        name = self._project.language.normalise_package(package)
        if name not in self._only_for_development or not self._is_shipped(path, site):
            return None
        table = transitive_table(self._project.language.data)
        for provider in (name, *self._providers(site.imported)):
            if provider in self._shipped or table.provides(self._shipped, provider):
                return None
        return _Verdict(Kind.MISPLACED, package, f"{package} is declared only for development")

    def _is_shipped(self, path: Path, site: ImportSite) -> bool:
        inside = path.relative_to(self._project.root or path.parent)
        return site.top_level and not (
            is_for_development(self._project, path)
            or not AUXILIARY.isdisjoint(inside.parts[:-1])
            or _NOT_SHIPPED.search(inside.as_posix().lower())
        )

    def _origin(self, package: str) -> str | None:
        """Return how the project gets a package that it does not declare, if it does."""
        platform = self._project.platform
        if not self._script:
            if platform.lock_path and package in platform.lock_file.releases:
                return f"only {platform.lock_path.name} has it"
            if self._rules.members_share_packages and self._project.is_declared_nearby(package):
                return "only another project of the repository has it"
            if self._project.may_have_transitively(package):
                return "it probably comes with another package"
            if platform.lock_file.releases:
                return None
        return "it only comes with another package" if package in self._brought else None

    def _providers(self, imported: Import) -> Sequence[str]:
        library = self._model.catalogue.find(imported.module, imported.name)
        return () if library is None else self._model.catalogue.library(library).providers

    @cached_property
    def _brought(self) -> set[str]:
        packages = self._model.catalogue.packages
        return packages.brought_by(self._declared).union(*map(packages.peers, self._declared))

    @cached_property
    def _requests(self) -> set[str]:
        return requested(self._manifests)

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
        extras = {request[1:-1] for request in self._requests if request.startswith("[")}
        return self._model.catalogue.packages.brought_by(direct).union(
            direct, extras, lock.brought_by(direct) if lock.needs else ()
        )


def _top(site: ImportSite) -> str:
    return site.imported.module.partition(".")[0]
