"""From a path, or from some libraries' names, to the context that the server would see."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from alongside.advice.context import Context, in_file, in_project, with_libraries
from alongside.advice.preferences import preference_problems, user
from alongside.ecosystems import LANGUAGES, is_manifest, language_meant
from alongside.model.store import forget_changed_models
from alongside.source.language import Language
from alongside.workspace import Project, Workspace, read_source
from alongside.workspace.languages import language_of_file, language_of_folder
from alongside.workspace.projects_below import projects_below

_MOST_PROJECTS = 12

Note = Callable[[str], None]
"""Takes a remark that is no part of the answer, such as that a manifest cannot be read."""


class QuestionError(ValueError):
    """A question that cannot be answered as it is put. The message tells why."""


def begin(language: str | None, count: int | None = None) -> Language | None:
    """Check what every question has, and return the language that is named."""
    if count is not None and count < 1:
        raise QuestionError(f"the count must be at least 1, not {count}")
    chosen = None if language is None else language_meant(language)
    if language is not None and chosen is None:
        known = ", ".join(each.name for each in LANGUAGES)
        raise QuestionError(f"the language must be one of {known}, not {language!r}")
    # A program or a notebook may outlive the packs and the feedback that it began with.
    forget_changed_models()
    user.forget_changed_feedback()
    return chosen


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
        return in_project(language, project)
    return in_file(language, project, path, language.parse(read_source(path), path.suffix))


def contexts_below(folder: Path, language: Language | None, note: Note) -> dict[str, Context]:
    """Return a context for each project, by its folder and language, if `folder` has several.

    A single project counts too if it lies deeper, since the folder itself then has no libraries.
    """
    folder = existing(folder)
    projects = projects_below(open_workspace(), folder, language)
    if [project.root for project in projects] in ([], [folder]):
        return {}
    if len(projects) > _MOST_PROJECTS:
        note(f"answering for the {_MOST_PROJECTS} largest of {len(projects):,} projects")
    contexts = {}
    for project in projects[:_MOST_PROJECTS]:
        _note_problems(project, note)
        place = (project.root or folder).relative_to(folder).as_posix()
        contexts[f"{place} ({project.language.name})"] = in_project(project.language, project)
    return dict(sorted(contexts.items()))


def context_with(names: Sequence[str], language: Language | None, note: Note) -> Context:
    """Return the context of a file that imports just `names`, with the current team's lists."""
    project = _project_for(names, language, note)
    return with_libraries(project.language, names)._replace(project=project)


def context_here(names: Sequence[str], language: Language | None, note: Note) -> Context:
    """Return a context of what the current project declares. `names` only choose the language."""
    project = _project_for(names, language, note)
    return _as_declared(project)


def context_of_manifests(path: Path, language: Language, note: Note) -> Context:
    """Return a context of what the project at `path` declares. No source file is read."""
    project = open_workspace().project_of(path, language)
    _note_problems(project, note)
    return _as_declared(project)


def _as_declared(project: Project) -> Context:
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


def _language_at(path: Path) -> Language:
    if path.is_dir():
        return language_of_folder(path)
    if language := language_of_file(path):
        return language
    raise QuestionError(f"cannot tell the language of {path.name}: name it with --language")
