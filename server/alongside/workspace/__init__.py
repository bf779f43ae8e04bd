"""A file's project: its manifests, its own modules, its other files and its environment."""

from alongside.project.platform import Installed
from alongside.workspace.contents import Contents
from alongside.workspace.files import read_source, source_files
from alongside.workspace.project import Project
from alongside.workspace.workspace import WATCHED_GLOBS, Workspace

__all__ = [
    "WATCHED_GLOBS",
    "Contents",
    "Installed",
    "Project",
    "Workspace",
    "read_source",
    "source_files",
]
