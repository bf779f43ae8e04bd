"""The project of a file, as a one-shot command sees it."""

import time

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


def wait_until_indexed(workspace):
    """Start every refresh that the workspace has put off, and wait for all of them."""
    indexer, deadline = workspace._indexer, time.monotonic() + 60
    while time.monotonic() < deadline:
        with indexer._changed:
            if not (indexer._requests or indexer._running):
                return
            indexer._requests = {p: r._replace(due=0.0) for p, r in indexer._requests.items()}
            indexer._changed.notify_all()
        time.sleep(0.002)
    raise TimeoutError("the indexer is still running")
