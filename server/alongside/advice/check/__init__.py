"""What is wrong with a project's dependencies, with nothing installed and nothing run."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path, PurePath

from alongside.advice.check.file_cache import FileCache
from alongside.advice.check.findings import Finding, finding_at, in_manifest, is_silenced
from alongside.advice.check.imports import ImportChecker, Problem
from alongside.advice.check.manifests import manifest_warnings, unused_hints
from alongside.advice.check.mentions import Question, without_mentions
from alongside.advice.check.source_files import parsed, scanned_modules
from alongside.advice.check.unused import unused_candidates
from alongside.ecosystems import (
    ecosystem_of,
    ecosystem_of_manifest,
    language_of,
    read_manifest,
)
from alongside.kinds import FAILING, Kind
from alongside.manifest import Manifest
from alongside.project.folders import SAMPLES
from alongside.source.language import Language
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

    The paths are absolute. `note` is told of a missing manifest, or a faulty configuration.
    """
    manifests, sources = _by_project(workspace, paths)
    has_manifest = bool(manifests) or any(project.manifests for project in sources)
    files = FileCache(f"check {sorted(map(str, paths))}")
    questions: list[tuple[Finding, Question | None]] = []
    faults: dict[str, None] = {}
    for project in dict.fromkeys((*manifests, *sources)):
        is_whole = any(project.root and project.root.is_relative_to(path) for path in paths)
        found = _in_project(project, manifests[project], sources[project], files, is_whole)
        questions += ((f, q) for f, q in found if not is_silenced(project, f.kind, f.package))
        faults |= dict.fromkeys(project.team_config.problems)
        project.invalidate()  # Frees what was read for it: a monorepo may have thousands.
    if sources and not has_manifest:
        note("there is no manifest, so the imports were not checked")
    for fault in faults:
        note(fault)
    findings = _with_unknown_once(set(without_mentions(questions, files)))
    files.save()
    return sorted(finding._replace(fails=finding.kind in fail_on) for finding in findings)


def _with_unknown_once(findings: set[Finding]) -> Iterator[Finding]:
    """Yield the findings, but an unknown package only where it is first declared."""
    seen = set()
    for finding in sorted(findings):
        key = (finding.path.suffix, finding.package) if finding.kind is Kind.UNKNOWN else finding
        if key not in seen:
            seen.add(key)
            yield finding


def _by_project(
    workspace: Workspace, paths: Collection[Path]
) -> tuple[dict[Project, list[Path]], dict[Project, list[str]]]:
    """Return each project's manifests, and each one's source files."""
    manifests: dict[Project, list[Path]] = defaultdict(list)
    sources: dict[Project, list[str]] = defaultdict(list)
    folders: dict[Path, dict[str, None]] = defaultdict(dict)
    for folder, found in (each for path in paths for each in _files_at(path)):
        folders[folder] |= dict.fromkeys(found)
    named = {path for path in paths if not language_of(path) and path.is_file()}
    for folder, names in folders.items():
        listed = WALKER.manifests_among(str(folder), names)
        listed.update(path.name for path in named if path.parent == folder and is_included(path))
        for path in (folder / name for name in sorted(listed)):
            language = ecosystem_of_manifest(path).language
            manifests[workspace.project_of(path, language)].append(path)
        for language, code in _by_language(name for name in names if name not in listed).items():
            project = workspace.project_of(folder / code[0], language)
            sources[project] += (f"{folder}{os.sep}{name}" for name in code)
    return manifests, sources


def _files_at(path: Path) -> list[tuple[Path, list[str]]]:
    if not path.is_dir():
        return [(path.parent, [path.name])]
    # What tests feed to the code is often wrong on purpose, and is never installed.
    folders = WALKER.walk(path, {}, lambda below, _: below.name not in SAMPLES)
    return [(folder, found.files) for folder, found in folders]


def _by_language(names: Iterable[str]) -> dict[Language, list[str]]:
    found = defaultdict(list)
    for name in names:
        language = language_of(path := PurePath(name))
        if language and not ecosystem_of(language).is_type_stub(path):
            found[language].append(name)
    return found


def _in_project(
    project: Project,
    manifest_paths: list[Path],
    sources: list[str],
    files: FileCache,
    is_whole: bool,
) -> Iterator[tuple[Finding, Question | None]]:
    """Yield each finding, with the search that must come up empty for it to hold."""
    scanned, importers = {}, defaultdict(list)
    for path in sources:
        try:
            scanned[path] = scanned_modules(files, project.language, path)
        except OSError as error:
            yield _unread(Path(path), error), None
        for module in scanned.get(path, ()):
            importers[module].append(path)
    checker = ImportChecker(project, importers if is_whole else None)
    problems: list[Problem] = []
    for path in (path for path in scanned if checker.may_have_problems(path, scanned[path])):
        try:
            file = parsed(files, project.language, Path(path))
        except OSError as error:
            yield _unread(Path(path), error), None
            continue
        if file.script:
            yield from ((finding, None) for finding in _in_manifest(file.script, project))
        problems += checker.problems_in(file)
    yield from _merged(problems)
    for manifest in _with_included(project, manifest_paths):
        yield from ((finding, None) for finding in _in_manifest(manifest, project))
        for package, question in unused_candidates(manifest, project, importers):
            for hint in unused_hints(manifest, [package]):
                yield in_manifest(manifest, hint), question


def _unread(path: Path, error: OSError) -> Finding:
    message = f"{path.name} was not read: {error.strerror}."
    return finding_at(path, (1, 1), Kind.SKIPPED, message, "", path.parent)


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
