"""The packages that a repository's Dockerfiles, scripts, CI jobs and separate lists install."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from alongside.advice.check.mentions import searched_folders
from alongside.advice.installs import installs_in
from alongside.ecosystems import ecosystem_of_manifest
from alongside.project.folders import AUXILIARY
from alongside.project.repository import Repository
from alongside.reading import text_or_nothing
from alongside.source.language import Language
from alongside.workspace.files import WALKER

_SCRIPT = re.compile(r"(?i).*(?:docker|container|make|just)file.*|.*\.(?:sh|bash)")
_JOB = re.compile(r".*[/\\](?:(?:\.circleci|workflows)[/\\].*|\.gitlab-ci)\.ya?ml")
_CONTINUATION = re.compile(r"\\[ \t]*\r?\n")
_VERB = re.compile(r" (?:install|add|i|require) ")
_LEAD = re.compile(r"[ \t@-]*+(?:RUN |run: )?")


class Installer(NamedTuple):
    path: Path
    dev: bool
    """What it installs is there only for tests and tools."""
    is_list: bool = False

    def serves(self, root: Path) -> bool:
        """Return whether it may be meant for the project in that folder."""
        is_above = not self.is_list and (self.dev or root.is_relative_to(self.path.parent))
        return is_above or self.path.is_relative_to(root)


def installers(repository: Repository) -> dict[tuple[Language, str], list[Installer]]:
    """Return the files that install each package."""
    found = defaultdict(list)
    for _, folder, names in searched_folders(repository):
        is_auxiliary = not AUXILIARY.isdisjoint(Path(folder).relative_to(repository.top).parts)
        for path in (Path(folder, name) for name in sorted(WALKER.manifests_among(folder, names))):
            for key in _listed_in(path):
                found[key].append(Installer(path, is_auxiliary, is_list=True))
        for name in names:
            is_job = name.endswith("ml") and _JOB.fullmatch(f"{folder}/{name}") is not None
            for key in (
                _installed_by(Path(folder, name)) if is_job or _SCRIPT.fullmatch(name) else ()
            ):
                found[key].append(Installer(Path(folder, name), is_job))
    return found


def _listed_in(path: Path) -> Iterator[tuple[Language, str]]:
    """Yield the packages of a plain list, which can be installed into any environment."""
    ecosystem = ecosystem_of_manifest(path)
    if ecosystem.format_of(path) == ecosystem.included_format("*"):
        dependencies = ecosystem.read_manifest(path).dependencies
        yield from ((ecosystem.language, each.package) for each in dependencies)


def _installed_by(script: Path) -> Iterator[tuple[Language, str]]:
    lines = _CONTINUATION.sub(" ", text_or_nothing(script)).splitlines()
    for line in filter(_VERB.search, lines):
        with suppress(ValueError):  # A quote that another line closes.
            for install in installs_in(_LEAD.sub("", line, count=1), script.parent):
                names = install.packages if install.is_dependency else ()
                yield from (
                    (install.language, install.language.normalise_package(n)) for n in names
                )
