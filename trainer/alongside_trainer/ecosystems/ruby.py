"""A gem is usually required by its own name, but that needs some evidence."""

import re

from alongside.model.catalogue import NO_DEFAULT, Status
from alongside.source.imports import Import
from alongside.source.language import Language
from alongside_trainer.catalogue.corrections import Corrections
from alongside_trainer.catalogue.package_status import PackageStatus

_PATH = re.compile(r"\w[\w./+-]*", re.ASCII)


class RubyNaming:
    def __init__(self, language: Language, corrections: Corrections) -> None:
        self._language, self._corrections = language, corrections
        elsewhere = {gems[gems[0] == NO_DEFAULT] for gems in corrections.providers.values()}
        self._corrected = {
            gem: [gem] for gem in corrections.living - elsewhere
        } | corrections.providers

    def library_of(self, module: str, name: str) -> str:
        if not _PATH.fullmatch(module):
            return ""
        for path in self._language.library_names(module):
            parent = path.rpartition("/")[0]
            is_written = f"{module.removesuffix('.rb')}/".startswith(f"{path}/")
            is_top = is_written and (not parent or parent in self._corrections.namespaces)
            if is_top or path in self._corrected:
                return path
        return ""

    def providers(self, statuses: PackageStatus) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        taken = {gem for gems in self._corrected.values() for gem in gems}
        # A file that requires such a name may mean its own code, so the gem is never proposed.
        for gem, repositories in statuses.use.declaring.items():
            is_plain = gem.isidentifier() and gem not in taken and statuses.is_proven(gem)
            if is_plain and statuses.status(gem, repositories) is not Status.ACTIVE:
                found[gem] = [NO_DEFAULT, gem]
        for path in statuses.facts.claims.keys() & statuses.use.importing.keys():
            for gem in filter(
                statuses.is_proven, _same_names(path, {*statuses.facts.claims[path]})
            ):
                found[path] = [gem]
        for project in statuses.use.projects:
            for path in project.libraries:
                for gem in filter(statuses.is_proven, _same_names(path, project.packages)):
                    found[path] = [gem]
        return found | self._corrected

    def has_same_maker(self, library: str, package: str) -> bool:
        path, gem = ("".join(filter(str.isalnum, name.lower())) for name in (library, package))
        return path in (gem, gem.removeprefix("ruby"), gem.removesuffix("ruby"))

    def plain_imports(self, library: str) -> list[Import]:
        return [Import(library)]

    def implied_imports(self, statement: Import) -> list[Import]:
        return []


def _same_names(path: str, gems: set[str]) -> list[str]:
    """Those of the gems that are named for the path, as rack-test is for `rack/test`."""
    return [gem for gem in (path.replace("/", "_"), path.replace("/", "-")) if gem in gems]


NAMING = RubyNaming
