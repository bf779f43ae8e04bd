"""PHP's namespaces mostly begin with their maker's name, as Composer's packages do."""

from alongside.languages.php import GLOBAL
from alongside.languages.usage import Import
from alongside_trainer.catalogue.namespaces import NamespaceNaming


class PhpNaming(NamespaceNaming):
    separator = "\\"
    empty_words = frozenset({"php", "component", "components"})

    def is_namesake(self, library: str, package: str) -> bool:
        """Anyone may publish under an unused vendor's name, so a bare `Config` proves nothing."""
        return "\\" in library and super().is_namesake(library, package)

    def implied_imports(self, statement: Import) -> list[Import]:
        return [] if statement.name == GLOBAL else super().implied_imports(statement)
