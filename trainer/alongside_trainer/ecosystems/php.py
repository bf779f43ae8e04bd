"""PHP's namespaces mostly begin with their maker's name, as Composer's packages do."""

from alongside.ecosystems.php.names import GLOBAL
from alongside.source.imports import Import
from alongside_trainer.catalogue.namespaces import NamespaceNaming


class PhpNaming(NamespaceNaming):
    separator = "\\"
    ignored_words = frozenset({"php", "component"})

    def starts_library(self, namespace: str) -> bool:
        """Each of a maker's Symfony bundles is a package: `Knp\\Bundle\\TimeBundle`."""
        return namespace.split("\\")[1:-1] == ["Bundle"] or super().starts_library(namespace)

    def has_same_maker(self, library: str, package: str) -> bool:
        """One maker has dozens of packages, so the rest of the name must agree as well."""
        letters = "".join(filter(str.isalnum, package))
        return (
            super().has_same_maker(library, package)
            and library.rpartition("\\")[2].lower() in letters
        )

    def plain_imports(self, library: str) -> list[Import]:
        """A library's best-known class may lie in one of its parts, as Twilio's client does."""
        inside = f"{library}\\"
        return [found for found in self.corrections.spellings if found.module.startswith(inside)][
            :1
        ]

    def implied_imports(self, statement: Import) -> list[Import]:
        return [] if statement.name == GLOBAL else super().implied_imports(statement)


NAMING = PhpNaming
