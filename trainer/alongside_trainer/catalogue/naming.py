"""How a language's imports name libraries, and which packages provide those."""

from importlib import import_module
from typing import Protocol

from alongside.source.imports import Import
from alongside.source.language import Language
from alongside_trainer.catalogue.corrections import Corrections
from alongside_trainer.catalogue.package_status import PackageStatus


class Naming(Protocol):
    def library_of(self, module: str, name: str) -> str:
        """The library's name for an import, or "" where it names none."""

    def providers(self, statuses: PackageStatus) -> dict[str, list[str]]:
        """Each library's packages: first the default, or NO_DEFAULT if none is certain."""

    def has_same_maker(self, library: str, package: str) -> bool:
        """Whether the two names are alike enough to suggest one maker."""

    def plain_imports(self, library: str) -> list[Import]:
        """What is right to write for a library that no file was seen to import."""

    def implied_imports(self, statement: Import) -> list[Import]:
        """Other imports that must work, given that `statement` does."""


def naming_of(language: Language, corrections: Corrections) -> Naming:
    """Return an instance of `NAMING` from the language's module in `ecosystems`."""
    module = import_module(f"alongside_trainer.ecosystems.{language.name}")
    naming: Naming = module.NAMING(language, corrections)
    return naming
