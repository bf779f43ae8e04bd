"""The warnings in a folder's manifests, and the imports that its code has not declared."""

from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from alongside.advice.dependencies import manifests_for, undeclared
from alongside.advice.situation import Situation
from alongside.advice.warnings import Kind, warnings_for
from alongside.languages import language_of
from alongside.languages.usage import Usage
from alongside.manifests import Manifest, is_manifest, read_manifest, script_manifest
from alongside.manifests.layout import line_starts
from alongside.model.context import Context
from alongside.model.store import load_model
from alongside.workspace import Project, Workspace, read_source, source_files

UNDECLARED = "undeclared"


class Finding(NamedTuple):
    """Lines and columns count from one. A finding that is only a hint does not `fail`."""

    path: Path
    line: int
    column: int
    kind: str
    message: str
    fails: bool


def check(workspace: Workspace, path: Path) -> list[Finding]:
    """The findings for one file, or for all the project's own files below a folder."""
    findings: list[Finding] = []
    for file in source_files(path) if path.is_dir() else [path]:
        if is_manifest(file):
            manifest = read_manifest(file)
            findings += _in_manifest(manifest, workspace.project_of(file, manifest.language))
        else:
            findings += _in_source(workspace, file)
    return sorted(findings)


def _in_manifest(manifest: Manifest, project: Project) -> Iterator[Finding]:
    for concern in warnings_for(manifest, project):
        place = _position(manifest.text, concern.start)
        fails = concern.kind is not Kind.RETIRED
        yield Finding(manifest.path, *place, concern.kind.value, concern.message, fails)


def _in_source(workspace: Workspace, path: Path) -> Iterator[Finding]:
    language = language_of(path)
    if language is None:
        return
    try:
        source = language.parse(read_source(path), path.suffix)
    except OSError:  # A link to nowhere, or a file of another user's.
        return
    project = workspace.project_of(path, language)
    if script := script_manifest(path, source.text):
        yield from _in_manifest(script, project)
    # No ranking is needed here, so the project's other files need not be read for one.
    context = Context(Usage(), None, str(path), project.declared)
    situation = Situation(language, load_model(language.name), context, project, path)
    manifests = manifests_for(situation, source.text)
    if not any(manifest.lists_dependencies for manifest in manifests):
        return
    if any(manifest.problem or not manifest.complete for manifest in manifests):
        return
    for site, package, dev in undeclared(situation, source.imports(), source.text):
        kind = "a development dependency" if dev else "a dependency"
        message = f"{site.imported.module} is imported, but {package} is not declared as {kind}."
        yield Finding(
            path, *_position(source.text, site.module_span.start), UNDECLARED, message, True
        )


def _position(text: str, offset: int) -> tuple[int, int]:
    starts = line_starts(text)
    line = bisect_right(starts, offset)
    return line, offset - starts[line - 1] + 1 - (line == 1 and text.startswith("\ufeff"))
