"""Finds the projects that a folder holds."""

from math import inf
from pathlib import Path

from alongside.ecosystems import is_manifest, language_of_manifest
from alongside.project.folders import AUXILIARY, SAMPLES
from alongside.source.language import Language
from alongside.workspace.files import WALKER
from alongside.workspace.project import Project
from alongside.workspace.workspace import Workspace


def projects_below(
    workspace: Workspace, folder: Path, only: Language | None, depth: float = inf
) -> list[Project]:
    """Return those that declare something of their own, the one that declares most first."""
    passed_over = AUXILIARY | SAMPLES | {"example", "examples", "sample", "samples"}
    found: dict[Project, int] = {}
    for parent, listing in WALKER.walk(
        folder,
        {},
        lambda below, _: (
            below.name.lower() not in passed_over and len(below.parts) - len(folder.parts) <= depth
        ),
    ):
        for path in filter(is_manifest, (parent / name for name in listing.files)):
            language = language_of_manifest(path)
            if language is None or only not in (None, language):
                continue
            project = workspace.project_of(path, language)
            own = (m for m in project.manifests if m.project_folder == project.root)
            size = sum(len(m.dependencies) for m in own if m.lists_dependencies)
            if size and project.root and project.root.is_relative_to(folder):
                found[project] = size
    return sorted(found, key=lambda project: -found[project])
