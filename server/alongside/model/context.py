"""Everything that a ranking may depend on."""

from typing import NamedTuple

from alongside.languages.usage import Usage
from alongside.model.habits import Habits


class Context(NamedTuple):
    """A file in its project.

    `file` is the file's path, and its key in the mapping that `habits` was made from: the
    indexed copy of a file says nothing about what it lacks, so it is left out. `declared`
    holds the normalised packages of the project's manifests. `suffix` is the file's, as ".tsx".
    """

    usage: Usage
    habits: Habits | None = None
    file: str = ""
    declared: frozenset[str] = frozenset()
    suffix: str = ""
