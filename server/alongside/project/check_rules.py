"""What `check` must know of an ecosystem in order to be sure of a finding."""

import re
from typing import NamedTuple


class CheckRules(NamedTuple):
    imports_name_packages: bool = False
    """An import is its package's name, so no package of another name can supply it."""
    members_share_packages: bool = True
    """A workspace is installed as one. Otherwise a module passes its own on to its dependents."""
    manifests_hold_settings: bool = True
    """A manifest has scripts or tools' settings, which may use a package."""
    bundlers: tuple[str, ...] = ()
    """Packages that copy what is imported into the product, whichever list declares it."""
    generated: str = ""
    """A regular expression for modules that a build may make, or that are no library's."""
    opaque: tuple[str, ...] = ()
    """The suffixes of files in a repository that could supply any import."""

    def can_be_unresolved(self, module: str) -> bool:
        return not re.fullmatch(self.generated, module)
