"""What is wrong with a project's dependencies, with nothing installed and nothing run."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from alongside.advice.check.findings import Finding, finding_at, in_manifest, is_silenced
from alongside.advice.check.imports import ImportChecker, Problem
from alongside.advice.check.manifests import manifest_warnings, unused_hints
from alongside.advice.check.mentions import Question, without_mentions
from alongside.advice.check.source_files import SourceFiles
from alongside.advice.check.unused import unused_candidates
from alongside.ecosystems import (
    ecosystem_of,
    ecosystem_of_manifest,
    is_manifest,
    language_of,
    read_manifest,
)
from alongside.kinds import FAILING, Kind
from alongside.manifest import Manifest
from alongside.project.folders import SAMPLES
from alongside.workspace import Project, Workspace
from alongside.workspace.files import WALKER
from alongside.workspace.included_manifests import included_by, is_included

__all__ = ["Finding", "check"]


def check(
    workspace: Workspace,
    *paths: Path,
    fail_on: Collection[Kind] = FAILING,
    note: Callable[[str], None] = lambda _: None,
) -> list[Finding]:
    """Return the findings for some files, and for the project's own files below some folders.

    The paths are absolute. `note` is told of faults in the team's configuration.
    """
    manifests, sources = _by_project(workspace, paths)
    files = SourceFiles(paths)
    questions: list[tuple[Finding, Question | None]] = []
    faults: dict[str, None] = {}
    for project in dict.fromkeys((*manifests, *sources)):
        found = _in_project(project, manifests[project], sources[project], files)
        questions += ((f, q) for f, q in found if not is_silenced(project, f.kind, f.package))
        faults |= dict.fromkeys(project.team_config.problems)
        project.invalidate()  # Frees what was read for it: a monorepo may have thousands.
    files.save()
    for fault in faults:
        note(fault)
    findings = set(without_mentions(questions))
    return sorted(finding._replace(fails=finding.kind in fail_on) for finding in findings)


def _by_project(
    workspace: Workspace, paths: Collection[Path]
) -> tuple[dict[Project, list[Path]], dict[Project, list[Path]]]:
    """Return each project's manifests, and each one's source files."""
    manifests, sources = defaultdict(list), defaultdict(list)
    for file in dict.fromkeys(file for path in paths for file in _files_at(path)):
        language = language_of(file)
        if is_manifest(file) or (file in paths and not language and is_included(file)):
            language = ecosystem_of_manifest(file).language
            manifests[workspace.project_of(file, language)].append(file)
        elif language and not ecosystem_of(language).is_type_stub(file):
            sources[workspace.project_of(file, language)].append(file)
    return manifests, sources


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    # What tests feed to the code is often wrong on purpose, and is never installed.
    folders = WALKER.walk(path, {}, lambda below, _: below.name not in SAMPLES)
    return [folder / name for folder, found in folders for name in found.files]


def _in_project(
    project: Project, manifest_paths: list[Path], sources: list[Path], files: SourceFiles
) -> Iterator[tuple[Finding, Question | None]]:
    """Yield each finding, with the search that must come up empty for it to hold."""
    checker = ImportChecker(project)
    problems: list[Problem] = []
    for path in sources:
        try:
            file = files.read(project.language, path)
        except OSError as error:
            message = f"{path.name} was not read: {error.strerror}."
            yield finding_at(path, (1, 1), Kind.SKIPPED, message, "", path.parent), None
            continue
        if file.script:
            yield from ((finding, None) for finding in _in_manifest(file.script, project))
        problems += checker.problems_in(file)
    yield from _merged(problems)
    for manifest in _with_included(project, manifest_paths):
        yield from ((finding, None) for finding in _in_manifest(manifest, project))
        for package, question in unused_candidates(manifest, project, checker.imported):
            for hint in unused_hints(manifest, [package]):
                yield in_manifest(manifest, hint), question


def _with_included(project: Project, paths: list[Path]) -> list[Manifest]:
    # Only among its project's others does a manifest know whether all that it names is found.
    known = {manifest.path: manifest for manifest in project.manifests}
    found = {path: known.get(path) or read_manifest(path) for path in paths}
    included = {each.path: each for manifest in found.values() for each in included_by(manifest)}
    return [*(included | found).values()]


def _in_manifest(manifest: Manifest, project: Project) -> Iterator[Finding]:
    if not manifest.complete:
        reason = "Some dependencies are not spelled out here, so imports are not checked."
        yield finding_at(manifest.path, (1, 1), Kind.SKIPPED, reason, "", manifest.path.parent)
    yield from (in_manifest(manifest, each) for each in manifest_warnings(manifest, project))


def _merged(problems: list[Problem]) -> Iterator[tuple[Finding, Question | None]]:
    """Yield one finding for all the imports that one line in a manifest would put right."""
    groups: dict[object, list[Problem]] = defaultdict(list)
    for problem in problems:
        found = problem.finding
        groups[found.project, found.kind, found.package, found.dev].append(problem)
    for group in groups.values():
        first, question = min(group, key=lambda problem: problem.finding)
        importers = frozenset(problem.finding.path for problem in group)
        count = f" {len(importers):,} files import it." * (len(importers) > 1)
        question = question and question._replace(importers=importers)
        yield first._replace(message=first.message + count), question
