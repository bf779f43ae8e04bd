"""The project of a file, as a one-shot command sees it."""

from alongside.ecosystems import language_of, language_of_manifest
from alongside.workspace import Workspace


def project_at(path, workspace=None):
    language = language_of(path) or language_of_manifest(path)
    return (workspace or Workspace([])).project_of(path, language)


def indexed(project):
    """The modules that each indexed file imports, by its path from the project's root."""
    start = len(str(project.root)) + 1
    return {
        path[start:].replace("\\", "/"): [imported.module for imported in usage.imports]
        for path, usage in project.contents.files.items()
    }
