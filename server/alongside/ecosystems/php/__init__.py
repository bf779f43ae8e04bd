"""PHP, alone in a file or inside markup."""

from pathlib import PurePath
from types import MappingProxyType

from alongside.ecosystems.php.data import DATA
from alongside.ecosystems.php.names import GLOBAL, clause, full_name, keyword_by_spelling
from alongside.source.imports import Import
from alongside.source.language import Language, prefixes
from alongside.source.source import Source, Unbound

_TEST_FOLDERS = {"test", "tests", "spec", "features"}
_HOLDING_ATTRIBUTES = {"Annotation", "Annotations", "Attributes", "Constraints", "Mapping"}


class Php(Language):
    name = "php"
    sample_import = "<?php\nuse "
    data = DATA
    suffixes = (".php", ".phtml")
    editor_ids = MappingProxyType({"php": ".php"})
    sample_use = "<?php namespace Sample; new {};"

    def library_names(self, module: str) -> list[str]:
        names = prefixes(module.removeprefix("\\"), "\\")
        return names if names[-1] else []

    def coarse_library(self, module: str) -> str:
        return "\\".join(module.split("\\")[:2])

    def is_standard(self, module: str) -> bool:
        groups = DATA.groups("standard.txt")
        if module and (module in groups or module in groups[""]):
            return True
        names = DATA.groups("names.txt")
        return module in names["functions"] or (module.isupper() and "_" in module)

    def bound_name(self, imported: Import) -> str:
        return imported.alias or full_name(imported).rpartition("\\")[2]

    def suits(self, imported: Import, use: Unbound) -> bool:
        """A name is either a class or, as in `Assert\\NotBlank`, a namespace."""
        is_namespace = imported.name in _HOLDING_ATTRIBUTES
        if use.attributes:
            # `Carbon\Carbon` is more likely a whole name that lacks its first backslash.
            return is_namespace or bool(imported.alias)
        if imported.module.endswith("\\Facades") and not use.member:
            return False  # A facade is never made, extended or passed.
        return not (is_namespace and use.type_position)

    def normalise_package(self, name: str) -> str:
        return name.lower()

    def render(self, imported: Import) -> str:
        return f"use {clause(imported, keyword_by_spelling(imported))};"

    def is_test_path(self, path: PurePath) -> bool:
        folders = {part.lower() for part in path.parts[:-1]}
        return bool(folders & _TEST_FOLDERS) or path.stem.endswith(("Test", "TestCase", "Cest"))

    def parse(self, text: str, suffix: str) -> Source:
        from alongside.ecosystems.php.syntax.source import PhpSource

        return PhpSource(self, text)

    def _standard_import(self, module: str, name: str) -> Import:
        return Import(module, name) if module else Import(name, GLOBAL)
