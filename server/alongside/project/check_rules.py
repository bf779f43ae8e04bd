"""What `check` must know of an ecosystem in order to be sure of a finding."""

import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple


class CheckRules(NamedTuple):
    imports_name_packages: bool = False
    """An import is its package's name, so no package of another name can supply it."""
    imports_load: bool = True
    """Otherwise an import only gives a name, and nothing is loaded until that is used."""
    members_share_packages: bool = True
    """A workspace is installed as one. Otherwise a module passes its own on to its dependents."""
    transitive_is_usual: bool = False
    """Projects import what their packages bring, and the compiler finds what is really missing."""
    manifests_hold_settings: bool = True
    """A manifest has scripts or tools' settings, which may use a package."""
    bundlers: tuple[str, ...] = ()
    """Packages that copy what is imported into the product, whichever list declares it."""
    generated: str = ""
    """A regular expression for modules that a build may make, or that are no library's."""
    built: tuple[str, ...] = ()
    """Text that marks a file as a library's build, which was copied into the project."""
    opaque: tuple[str, ...] = ()
    """The suffixes of files in a repository that could supply any import."""
    externals: Callable[[Path], Collection[str]] = lambda _: ()
    """Returns the modules that a project's build leaves for the page to supply."""
    lock_requirements: str = ""
    """A regular expression for the parts of a lock file that name what its packages ask for."""
    standard_until: tuple[tuple[tuple[int, ...], str], ...] = ()
    """Versions of the language, each with the packages that must be declared from then on."""

    def can_be_unresolved(self, module: str) -> bool:
        return not re.fullmatch(self.generated, module)
