"""Declares the undeclared packages on disk, with the edits that the editor would make."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from alongside.advice.check.findings import Finding
from alongside.advice.context import Context, declared_for, own_manifest
from alongside.advice.dependencies import Declaration, declare
from alongside.atomic import write_atomically
from alongside.ecosystems import language_of
from alongside.kinds import Kind
from alongside.model.model_input import ModelInput
from alongside.model.store import load_model
from alongside.reading import read_text
from alongside.source.imports import FileUsage
from alongside.text import apply
from alongside.workspace import Workspace, read_source


def fix(open_workspace: Callable[[], Workspace], findings: Iterable[Finding]) -> Iterator[str]:
    """Declare what can be safely, and yield a sentence on each package. Raises OSError."""
    undeclared = (each for each in findings if each.kind is Kind.UNDECLARED)
    for finding in sorted(undeclared, key=lambda each: each.dev):
        # Each edit is made to the files as the one before has left them.
        context, text = _context_of(open_workspace(), finding.path)
        if context.language.normalise_package(finding.package) in context.inputs.declared:
            continue
        declaration = declare(context, finding.package, finding.dev, text)
        if declaration and declaration.edits and _write(declaration):
            names = " and ".join(os.path.relpath(edit.manifest.path) for edit in declaration.edits)
            yield f"added {finding.package} to {names}"
        elif declaration and declaration.command:
            yield f"{finding.package} was not added. {declaration.instruction}"
        else:
            yield f"{finding.package} was not added, since no edit is safe"


def _context_of(workspace: Workspace, path: Path) -> tuple[Context, str]:
    language = language_of(path)
    assert language is not None
    project, text = workspace.project_of(path, language), read_source(path)
    declared = declared_for(project, own_manifest(language, path, text))
    inputs = ModelInput(FileUsage(), None, str(path), declared)
    return Context(language, load_model(language.name), inputs, project, path), text


def _write(declaration: Declaration) -> bool:
    """Make the edits, unless a file has changed or would not be written back as it was read."""
    contents = {}
    for manifest, insertions in declaration.edits:
        before = manifest.path.read_bytes()
        encoding = read_text(manifest.path, len(before))[1]
        if manifest.text.encode(encoding) != before:
            return False
        contents[manifest.path] = apply(manifest.text, insertions).encode(encoding)
    for path, content in contents.items():
        write_atomically(path, content)
    return True
