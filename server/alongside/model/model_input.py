"""Everything that a ranking may depend on."""

from typing import NamedTuple

from alongside.model.project_imports import ProjectImports
from alongside.source.imports import FileUsage


class ModelInput(NamedTuple):
    """A file in its project.

    `file` is the file's path, and its key in the mapping that `project_imports` was made from: the
    indexed copy of a file says nothing about what it lacks, so it is left out. `declared`
    holds the normalised packages of the project's manifests. `suffix` is the file's, as ".tsx".
    """

    usage: FileUsage
    project_imports: ProjectImports | None = None
    file: str = ""
    declared: frozenset[str] = frozenset()
    suffix: str = ""
