"""From a path on the command line to the situation that the server would see there."""

import os
from pathlib import Path

from alongside.advice.preferences import preference_problems
from alongside.advice.situation import Situation, in_file, in_project
from alongside.cli.output import CommandError, note
from alongside.languages.language import Language
from alongside.manifests import is_manifest
from alongside.workspace import Workspace, read_source
from alongside.workspace.languages import language_of_file, language_of_folder


def open_workspace() -> Workspace:
    """The workspace of an editor that has the current folder open."""
    return Workspace([Path.cwd()])


def existing(path: Path) -> Path:
    """`path` made absolute. Links stay as they are, as in an editor."""
    path.stat()
    if not (path.is_file() or path.is_dir()):
        raise CommandError(f"{path} is neither a file nor a folder")
    return Path(os.path.normpath(path.absolute()))


def situation_at(path: Path, language: Language | None) -> Situation:
    path = existing(path)
    language = language or _language_at(path)
    project = open_workspace().project_of(path, language)
    for manifest in project.manifests:
        if manifest.problem:
            note(manifest.problem)
    for problem in preference_problems(project):
        note(problem)
    if path.is_dir() or is_manifest(path):
        return in_project(language, project)
    return in_file(language, project, path, language.parse(read_source(path), path.suffix))


def _language_at(path: Path) -> Language:
    if path.is_dir():
        return language_of_folder(path)
    if language := language_of_file(path):
        return language
    raise CommandError(f"cannot tell the language of {path.name}: name it with --language")
