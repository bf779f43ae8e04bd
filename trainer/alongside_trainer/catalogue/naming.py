"""How a language's imports name libraries, and which packages provide those."""

from collections.abc import Callable
from typing import Protocol

from alongside.source.imports import Import
from alongside.source.language import Language
from alongside_trainer.catalogue.corrections import Corrections
from alongside_trainer.catalogue.package_status import PackageStatus
from alongside_trainer.ecosystems.csharp import CSharpNaming
from alongside_trainer.ecosystems.java import JavaNaming
from alongside_trainer.ecosystems.javascript import JavaScriptNaming
from alongside_trainer.ecosystems.php import PhpNaming
from alongside_trainer.ecosystems.python import PythonNaming
from alongside_trainer.ecosystems.ruby import RubyNaming


class Naming(Protocol):
    def library_of(self, module: str, name: str) -> str:
        """The library's name for an import, or "" where it names none."""

    def providers(self, statuses: PackageStatus) -> dict[str, list[str]]:
        """Each library's packages: first the default, or NO_DEFAULT if none is certain."""

    def plain_imports(self, library: str) -> list[Import]:
        """What is right to write for a library that no file was seen to import."""

    def implied_imports(self, statement: Import) -> list[Import]:
        """Other imports that must work, given that `statement` does."""


NAMINGS: dict[str, Callable[[Language, Corrections], Naming]] = {
    "csharp": CSharpNaming,
    "java": JavaNaming,
    "javascript": JavaScriptNaming,
    "php": PhpNaming,
    "python": PythonNaming,
    "ruby": RubyNaming,
}
