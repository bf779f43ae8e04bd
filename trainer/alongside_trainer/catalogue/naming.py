"""How a language's imports name libraries, and which packages provide those."""

from collections.abc import Callable
from typing import Protocol

from alongside.languages.language import Language
from alongside.languages.usage import Import
from alongside_trainer.catalogue.csharp import CSharpNaming
from alongside_trainer.catalogue.java import JavaNaming
from alongside_trainer.catalogue.javascript import JavaScriptNaming
from alongside_trainer.catalogue.php import PhpNaming
from alongside_trainer.catalogue.python import PythonNaming
from alongside_trainer.catalogue.review import Review
from alongside_trainer.catalogue.ruby import RubyNaming
from alongside_trainer.catalogue.standing import Standing


class Naming(Protocol):
    def library_of(self, module: str, name: str) -> str:
        """The library's name for an import, or "" where it names none."""

    def providers(self, standing: Standing) -> dict[str, list[str]]:
        """Each library's packages: first the default, or NO_DEFAULT if none is certain."""

    def plain_imports(self, library: str) -> list[Import]:
        """What is right to write for a library that no file was seen to import."""

    def implied_imports(self, statement: Import) -> list[Import]:
        """Other imports that must work, given that `statement` does."""


NAMINGS: dict[str, Callable[[Language, Review], Naming]] = {
    "csharp": CSharpNaming,
    "java": JavaNaming,
    "javascript": JavaScriptNaming,
    "php": PhpNaming,
    "python": PythonNaming,
    "ruby": RubyNaming,
}
