"""alongside/suggestions: all that a side view shows."""

from pathlib import Path

from alongside.advice.context import Context, in_project
from alongside.advice.suggest import Kind, Suggestion, suggest
from alongside.advice.what_if import libraries_in, suppose
from alongside.ecosystems import is_manifest
from alongside.lsp.buffer import path_of
from alongside.lsp.places import RefusalError, context_at, rows
from alongside.lsp.protocol import Json
from alongside.lsp.session import Session
from alongside.workspace import Workspace
from alongside.workspace.projects_below import projects_below

_MOST = 50
# The folder may hold all of the user's work, and other requests wait for this one.
_DEPTH_OF_PROJECTS = 3


def suggestions(session: Session, params: Json) -> Json:
    count = params.get("count")
    if count is not None and (type(count) is not int or not 0 <= count <= _MOST):
        raise RefusalError(f"The number of suggestions must be from 0 to {_MOST}, not {count}.")
    here = context_at(session, params)
    added, off = _known(here, params.get("with")), frozenset(_known(here, params.get("without")))
    project = here.project
    root = project.root if project else None
    # A switched-off library is the likeliest suggestion of all, and would be no news.
    shown = {here.model.catalogue.names[library] for library in off}

    # The project's index learns of a new import only a moment later.
    imported = {here.model.catalogue.names[library] for library in here.rankings.in_file}

    def is_news(row: Suggestion) -> bool:
        return row.library not in shown and not (
            row.kind == Kind.COMPANION and row.library in imported
        )

    def best(context: Context) -> list[Json]:
        found = (
            []
            if count == 0
            else suggest(suppose(context, added, off), count and count + len(shown))
        )
        fresh = [*filter(is_news, found)][:count]
        shown.update(each.library for each in fresh)
        return rows(here, fresh)

    is_code = params.get("uri") in session.documents and not (here.path and is_manifest(here.path))
    is_bare_folder = (
        count != 0 and root == path_of(params.get("uri") or "") and not here.inputs.declared
    )
    return {
        "language": here.language.name,
        "root": root and str(root),
        "indexed": project is None or root is None or project.indexed.is_set(),
        "file": best(here) if is_code else None,
        "project": best(in_project(here.language, project)) if project and root else [],
        "context": [each._asdict() for each in libraries_in(here, added, off)],
        "projects": _projects_in(root) if root and is_bare_folder else [],
    }


def _projects_in(folder: Path) -> list[Json]:
    # In the session's own workspace, each of them would be indexed.
    found = projects_below(Workspace([folder]), folder, None, _DEPTH_OF_PROJECTS)
    return [
        {
            "root": str(each.root),
            "language": each.language.name,
            "manifest": each.manifests[0].path.as_uri(),
        }
        for each in found
    ]


def _known(context: Context, names: list[str] | None) -> list[int]:
    """Return the ids of the known names. The editor may hold others, from another model."""
    found = map(context.model.catalogue.id_of, names or ())
    return [library for library in found if library is not None]
