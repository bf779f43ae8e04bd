"""From a path, or from some libraries' names, to the context that the server would see."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from alongside.advice.context import Context, in_file, in_project, with_libraries
from alongside.advice.preferences import preference_problems
from alongside.ecosystems import is_manifest
from alongside.source.language import Language
from alongside.workspace import Project, Workspace, read_source, source_files
from alongside.workspace.languages import language_of_file, language_of_folder

_FOLDERS_SEARCHED, _PROJECTS_NAMED = 200, 3

Note = Callable[[str], None]
"""Takes a remark that is no part of the answer, such as that a manifest cannot be read."""


class QuestionError(ValueError):
    """A question that cannot be answered as it is put. The message tells why."""


def open_workspace() -> Workspace:
    """The workspace of an editor that has the current folder open."""
    return Workspace([Path.cwd()])


def existing(path: Path) -> Path:
    """`path` made absolute. Links stay as they are, as in an editor."""
    path.stat()
    if not (path.is_file() or path.is_dir()):
        raise QuestionError(f"{path} is neither a file nor a folder")
    return Path(os.path.normpath(path.absolute()))


def context_at(path: Path, language: Language | None, note: Note) -> Context:
    path = existing(path)
    language = language or _language_at(path)
    project = open_workspace().project_of(path, language)
    _note_problems(project, note)
    if path.is_dir() or is_manifest(path):
        context = in_project(language, project)
        if path.is_dir() and not context.rankings.in_project:
            _note_projects_below(path, language, note)
        return context
    return in_file(language, project, path, language.parse(read_source(path), path.suffix))


def context_with(names: Sequence[str], language: Language | None, note: Note) -> Context:
    """Return the context of a file that imports just `names`, with the current team's lists."""
    project = _project_for(names, language, note)
    return with_libraries(project.language, names)._replace(project=project)


def context_here(names: Sequence[str], language: Language | None, note: Note) -> Context:
    """Return a context of what the current project declares. `names` only choose the language."""
    project = _project_for(names, language, note)
    context = with_libraries(project.language, ())
    inputs = context.inputs._replace(declared=project.declared)
    return context._replace(inputs=inputs, project=project)


def language_for(names: Sequence[str], workspace: Workspace, note: Note) -> Language:
    """Return the current project's language, unless the names are plainly another's."""
    from alongside.api.language_choice import language_knowing, usual_language

    usual = usual_language(here := Path.cwd())
    language = language_knowing(names, usual, workspace.project_of(here, usual).declared)
    if language is not usual:
        note(f"answering for {language.name}, which knows {', '.join(names)} better")
    return language


def _project_for(names: Sequence[str], language: Language | None, note: Note) -> Project:
    workspace = open_workspace()
    project = workspace.project_of(Path.cwd(), language or language_for(names, workspace, note))
    _note_problems(project, note)
    return project


def _note_problems(project: Project, note: Note) -> None:
    unreadable = (manifest.problem for manifest in project.manifests)
    for problem in filter(None, (*unreadable, *preference_problems(project))):
        note(problem)


def _note_projects_below(folder: Path, language: Language, note: Note) -> None:
    """Point to the projects below a folder, such as a solution's, that uses no library itself."""
    manifests = filter(is_manifest, source_files(folder, _FOLDERS_SEARCHED))
    homes = {
        path.parent.relative_to(folder).as_posix(): None
        for path in manifests
        if path.parent != folder and language_of_file(path) is language
    }
    if homes:
        named = ", ".join([*homes][:_PROJECTS_NAMED])
        note(f"this folder uses no library itself: name one of its projects, such as {named}")


def _language_at(path: Path) -> Language:
    if path.is_dir():
        return language_of_folder(path)
    if language := language_of_file(path):
        return language
    raise QuestionError(f"cannot tell the language of {path.name}: name it with --language")
