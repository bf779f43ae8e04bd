"""The warnings in a folder's manifests, and the imports that its code has not declared."""

import json
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from alongside.advice.context import Context, declared_for, own_manifest
from alongside.advice.dependencies import manifests_for, undeclared
from alongside.advice.warnings import Kind, is_ignored, warnings_for
from alongside.ecosystems import ecosystem_of, is_manifest, language_of, read_manifest
from alongside.manifest import Manifest
from alongside.manifest.formatting import line_starts
from alongside.model.model_input import ModelInput
from alongside.model.store import load_model
from alongside.project.folders import SAMPLES
from alongside.project.transitive import transitive_table
from alongside.source.imports import FileUsage
from alongside.source.source import ImportSite, Source
from alongside.text import line_start
from alongside.workspace import Project, Workspace, read_source
from alongside.workspace.files import WALKER
from alongside.workspace.included_manifests import included_by, is_included

UNDECLARED = "undeclared"
SKIPPED = "skipped"

# What tests feed to the code is often wrong on purpose, and is never installed.
_EXTRAS = re.compile(r" *\[([\w., -]+)\]")


class Finding(NamedTuple):
    """Lines and columns count from one. A finding that is only a hint does not `fail`."""

    path: Path
    line: int
    column: int
    kind: str
    message: str
    fails: bool


_UndeclaredImports = defaultdict[tuple[Path | None, str, bool], list[Finding]]
"""The imports that one line would put right, by its project or script, package and list."""


def check(workspace: Workspace, *paths: Path) -> list[Finding]:
    """The findings for some files, and for all the project's own files below some folders."""
    files = dict.fromkeys(file for path in paths for file in _files_at(path))
    findings: list[Finding] = []
    missing: _UndeclaredImports = defaultdict(list)
    manifests = {file: read_manifest(file) for file in files if is_manifest(file)}
    named = (path for path in paths if path in files and not language_of(path))
    manifests |= {p: read_manifest(p) for p in named if p not in manifests and is_included(p)}
    included: dict[Path, tuple[Manifest, Project]] = {}
    for file in files:
        if manifest := manifests.get(file):
            project = workspace.project_of(file, manifest.language)
            findings += _in_manifest(manifest, project)
            included |= {m.path: (m, project) for m in included_by(manifest)}
        else:
            findings += _in_source(workspace, file, missing)
    for path in included.keys() - manifests.keys():
        findings += _in_manifest(*included[path])
    return sorted([*findings, *map(_merged, missing.values())])


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    folders = WALKER.walk(path, {}, lambda below, _: below.name not in SAMPLES)
    return [folder / name for folder, found in folders for name in found.files]


def _merged(alike: list[Finding]) -> Finding:
    first = min(alike)
    count = f" {len(alike):,} files import it." * (len(alike) > 1)
    return first._replace(message=first.message + count)


def _in_manifest(manifest: Manifest, project: Project) -> Iterator[Finding]:
    # Only among its project's others does a manifest know whether all that it names is found.
    if not next((m for m in project.manifests if m.path == manifest.path), manifest).complete:
        reason = "Some dependencies are not spelled out here, so imports are not checked."
        yield Finding(manifest.path, 1, 1, SKIPPED, reason, False)
    for concern in warnings_for(manifest, project):
        place = _position(manifest.text, concern.start)
        fails = concern.kind is not Kind.RETIRED
        yield Finding(manifest.path, *place, concern.kind.value, concern.message, fails)


def _in_source(workspace: Workspace, path: Path, missing: _UndeclaredImports) -> Iterator[Finding]:
    """Yield a script's warnings, and add undeclared imports to `missing`, to be merged later."""
    language = language_of(path)
    if language is None or ecosystem_of(language).is_type_stub(path):
        return
    try:
        text = read_source(path)
    except OSError as error:
        yield Finding(path, 1, 1, SKIPPED, f"{path.name} was not read: {error.strerror}.", False)
        return
    source = language.parse(text, path.suffix)
    project = workspace.project_of(path, language)
    script = own_manifest(language, path, text)
    if script:
        yield from _in_manifest(script, project)
    # No ranking is needed here, so the project's other files need not be read for one.
    inputs = ModelInput(FileUsage(), None, str(path), declared_for(project, script))
    context = Context(language, load_model(language.name), inputs, project, path)
    manifests = manifests_for(context, source.text)
    if not any(manifest.lists_dependencies for manifest in manifests):
        return
    if any(manifest.error or not manifest.complete for manifest in manifests):
        return
    for site, package, dev in undeclared(context, source.imports(), source.text):
        requests = {request for manifest in manifests for request in _requests_in(manifest)}
        table = transitive_table(language.data)
        is_provided = f"[{package}]" in requests or table.provides(requests, package)
        if not is_provided and not is_ignored(source.text, site.module_span.start):
            message = f"{site.imported.module} is imported, but {package} is not declared"
            message += " for development." if dev else "."
            place = _position(text, _offset_on_disk(text, source, site))
            finding = Finding(path, *place, UNDECLARED, message, True)
            missing[path if script else project.root, package, dev].append(finding)


def _requests_in(manifest: Manifest) -> Iterator[str]:
    """Yield each package and extra. `celery[redis]` yields itself, "celery" and "[redis]"."""
    for dependency in manifest.dependencies:
        yield dependency.package
        extras = _EXTRAS.match(manifest.text, dependency.end)
        for extra in extras[1].replace(",", " ").lower().split() if extras else ():
            yield from (f"{dependency.package}[{extra}]", f"[{extra}]")


def _offset_on_disk(text: str, source: Source, site: ImportSite) -> int:
    """Return the import's offset in the file as saved, which for a notebook is JSON."""
    start, end = site.module_span
    if text == source.text:
        return start
    lead = json.dumps(source.text[line_start(source.text, start) : start])[:-1]
    found = re.search(re.escape(lead) + f"({re.escape(source.text[start:end])})\\b", text)
    return found.start(1) if found else 0


def _position(text: str, offset: int) -> tuple[int, int]:
    starts = line_starts(text)
    line = bisect_right(starts, offset)
    return line, offset - starts[line - 1] + 1 - (line == 1 and text.startswith("\ufeff"))
