"""Tests a project against the conditions of its language's table of companions."""

import os
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from alongside.advice.context import Context
from alongside.model.metadata import Role
from alongside.model.model import Model
from alongside.model.sparse import ids
from alongside.source.companion_table import (
    Condition,
    Job,
    Package,
    Row,
    Runtime,
    Sign,
    companion_rows,
    signs_in,
)
from alongside.source.language import Language

_signs_in = lru_cache(maxsize=1)(signs_in)


@lru_cache(maxsize=8)
def listed(model: Model) -> Mapping[int, Row]:
    """Return the table's rows by library."""
    catalogue = model.catalogue
    return {
        catalogue.main_of(catalogue.for_package(package)[0]): row
        for package, row in companion_rows(catalogue.language).items()
        if catalogue.for_package(package) and not catalogue.packages.is_private(package)
    }


class Conditions:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._rows = listed(context.model)

    def rules_out(self, library: int) -> bool:
        row = self._rows.get(library)
        return row is not None and any(map(self._holds, row.unless))

    def cannot_take(self, library: int) -> bool:
        """Return whether a package that is no rival of the library rules it out."""
        model, row = self._context.model, self._rows.get(library)
        is_rival = model.metadata.sharing_a_job(ids([library]))
        return any(
            not is_rival[model.catalogue.for_package(each.name)].any()
            for each in (row.unless if row else ())
            if isinstance(each, Package) and self._holds(each)
        )

    def calls_for(self, library: int) -> bool:
        """Return whether the project meets its conditions. One must be true of the file, if any."""
        row = self._rows.get(library)
        if row is None or row.when is None:
            return False
        if not all(any(self._calls(each, library) for each in group) for group in row.when):
            return False
        return self._is_whole_project or any(self._is_of_file(c) for g in row.when for c in g)

    def has_stack_for(self, library: int) -> bool:
        """Return whether the project meets those of the library's conditions that need no code."""
        row = self._rows.get(library)
        groups = row.when or () if row else ()
        return all(any(isinstance(c, Sign) or self._holds(c) for c in group) for group in groups)

    def sign_of(self, library: int) -> str | None:
        """Return a clause that says what in the code calls for the library, if anything does."""
        row = self._rows.get(library)
        if row is None or not self.calls_for(library):
            return None
        for sign in (c for group in row.when or () for c in group if isinstance(c, Sign)):
            is_here = self._context.source is None or self._is_of_file(sign)
            if is_here and self._calls(sign, library):
                return self._place_of(sign, self._files_calling(sign, library))
        return None

    def packages_for(self, library: int) -> list[str]:
        """Return the project's packages that call for the library, one for each condition."""
        row = self._rows.get(library)
        if row is None or not self.calls_for(library):
            return []
        in_order = [*sorted(self._file_packages), *sorted(self._packages)]
        found = (
            next(
                (p for c in group if isinstance(c, Package) for p in in_order if _is_among(c, {p})),
                None,
            )
            for group in row.when or ()
        )
        return [*dict.fromkeys(filter(None, found))]

    def _calls(self, condition: Condition, library: int) -> bool:
        if not isinstance(condition, Sign):
            return self._holds(condition)
        files = len(self._files_calling(condition, library))
        return max(files, condition.key in self._file_signs) >= condition.files

    def _files_calling(self, sign: Sign, library: int) -> Sequence[str]:
        """Return the files with the sign. What tests do calls only for tools and test libraries."""
        files, project, model = self._files_with(sign), self._context.project, self._context.model
        if not files or project is None or project.root is None:
            return files
        if model.metadata.about(library).category in ("testing", "tooling"):
            return files
        return _outside_tests(project.language, project.root, tuple(files))

    def _place_of(self, sign: Sign, files: Sequence[str]) -> str:
        text = f"{'code like ' * ('+' in sign.key)}“{sign.text}”"
        if self._context.source:
            return f"this file has {text}"
        if len(files) > 1:
            return f"{len(files):,} of your files have {text}"
        return f"{Path(files[0]).name} has {text}"

    def _holds(self, condition: Condition) -> bool:
        match condition:
            case Sign():
                files = max(len(self._files_with(condition)), condition.key in self._file_signs)
                return files >= condition.files
            case Job(name):
                return name in self._jobs
            case Runtime(name):
                return name in self._runtimes
            case Package():
                return _is_among(condition, self._packages) and self._has_major(condition)

    def _has_major(self, package: Package) -> bool:
        project = self._context.project
        major = project.platform.major(package.name) if project and package.operator else None
        is_before = major is not None and major < package.major
        return is_before == (package.operator == "<")

    def _is_of_file(self, condition: Condition) -> bool:
        if isinstance(condition, Sign):
            return condition.key in self._file_signs
        return isinstance(condition, Package) and _is_among(condition, self._file_packages)

    def _files_with(self, sign: Sign) -> Sequence[str]:
        project = self._context.project
        if project is None or self._context.inputs.project_imports is None:
            return ()
        return project.contents.signs.get(sign.key) or project.set_up_signs.get(sign.key, ())

    @cached_property
    def _is_whole_project(self) -> bool:
        rankings = self._context.rankings
        return self._context.source is None or rankings.in_project <= rankings.in_file

    @cached_property
    def _file_signs(self) -> frozenset[str]:
        source = self._context.source
        return frozenset(_signs_in(self._context.language, source.text) if source else ())

    @cached_property
    def _file_packages(self) -> frozenset[str]:
        return self._packages_of(self._context.rankings.in_file)

    @cached_property
    def _packages(self) -> frozenset[str]:
        return self._packages_of(self._context.rankings.in_use) | self._context.inputs.declared

    def _packages_of(self, libraries: frozenset[int]) -> frozenset[str]:
        """Return their packages, and those of the hosts that they imply."""
        model, declared = self._context.model, self._context.inputs.declared
        providers = {each: model.catalogue.library(each).providers for each in libraries}
        # A module that another declared package gives says nothing of its usual one.
        usual = ids(n for n, p in providers.items() if declared.isdisjoint(p) or p[0] in declared)
        had = map(model.catalogue.library, model.metadata.with_hosts(usual).tolist())
        given = declared.intersection(p for each in providers.values() for p in each)
        return given.union(p for each in had for p in each.providers[:1])

    @cached_property
    def _runtimes(self) -> Collection[str]:
        return self._context.stack.runtimes or ()

    @cached_property
    def _jobs(self) -> frozenset[str]:
        metadata, had = self._context.model.metadata, ids(self._context.rankings.in_use)
        names, jobs = metadata.job_names, metadata.jobs[had[metadata.roles[had] != Role.TRANSITIVE]]
        return frozenset(names[job] for job in jobs.ravel().tolist())


@lru_cache(maxsize=256)
def _outside_tests(language: Language, root: Path, files: tuple[str, ...]) -> list[str]:
    return [file for file in files if not language.is_test_path(Path(os.path.relpath(file, root)))]


def _is_among(package: Package, packages: Collection[str]) -> bool:
    if not package.name.endswith("*"):
        return package.name in packages
    prefix = package.name[:-1]
    return any(each.startswith(prefix) for each in packages)
