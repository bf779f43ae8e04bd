"""How a project ties a package to a source, so that the default index is not asked for it.

An address cannot tell a private index from a mirror of the public one, so an index that is merely
listed binds nothing.
"""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple


class SourceBinding(NamedTuple):
    """`source` is an index as the project names it, and `tool` the only manager that obeys.

    It is not `exclusive` if the default index can still supply the package: the source is that
    index, is asked after it, or is used only on some platforms.
    """

    source: str
    exclusive: bool = True
    tool: str = ""


DIRECT = SourceBinding("")
"""A path, a repository or an archive, which holds just that package."""


def binding_in(bindings: Mapping[str, SourceBinding], package: str) -> SourceBinding | None:
    """The binding of that very name, or else that of the longest pattern that matches it."""
    patterns = (pattern for pattern in bindings if fnmatchcase(package, pattern))
    return bindings.get(package) or bindings.get(max(patterns, key=len, default=package))
