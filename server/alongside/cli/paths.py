"""From a path on the command line to the situation that the server would see there."""

import os
from collections import Counter
from pathlib import Path

from alongside.advice.situation import Situation, in_file, in_project
from alongside.cli.output import CommandError, note
from alongside.languages import LANGUAGES, language_named, language_of
from alongside.languages.language import Language
from alongside.manifests import is_manifest, language_of_manifest, manifests_in
from alongside.workspace import Workspace, read_source, source_files

_FOLDERS_TO_JUDGE_BY = 100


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
    if path.is_dir() or is_manifest(path):
        return in_project(language, project)
    return in_file(language, project, path, language.parse(read_source(path), path.suffix))


def _language_at(path: Path) -> Language:
    if path.is_dir():
        declared = [language for language in LANGUAGES if manifests_in(path, language.name)]
        if len(declared) == 1:
            return declared[0]
        counts = Counter(map(_language_of_file, source_files(path, _FOLDERS_TO_JUDGE_BY)))
        return max(declared or LANGUAGES, key=counts.__getitem__)
    if language := _language_of_file(path):
        return language
    raise CommandError(f"cannot tell the language of {path.name}: name it with --language")


def _language_of_file(path: Path) -> Language | None:
    return language_of(path) or language_named(language_of_manifest(path) or "")
