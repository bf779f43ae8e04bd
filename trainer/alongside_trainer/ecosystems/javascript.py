"""JavaScript imports a package by its own name, so only its existence is in doubt."""

import re

from alongside.source.imports import Import
from alongside.source.language import Language
from alongside_trainer.catalogue.corrections import Corrections
from alongside_trainer.catalogue.package_status import PackageStatus

_NAME = re.compile(r"(@[\w.-]+/)?[\w.:-]+", re.ASCII)


class JavaScriptNaming:
    def __init__(self, language: Language, corrections: Corrections) -> None:
        self._language, self._corrections = language, corrections

    def library_of(self, module: str, name: str) -> str:
        library = next(iter(self._language.library_names(module)), "")
        if self._language.is_standard(module) and not self._language.is_standard(library):
            library = module.partition("/")[0]  # `node:sqlite` is not the package `sqlite`.
        return library if _NAME.fullmatch(library) else ""

    def providers(self, statuses: PackageStatus) -> dict[str, list[str]]:
        names = statuses.existing
        return {
            name: [name] for name in names if _NAME.fullmatch(name)
        } | self._corrections.providers

    def has_same_maker(self, library: str, package: str) -> bool:
        return library == package

    def plain_imports(self, library: str) -> list[Import]:
        # A package need not have a default export, so any binding would be a guess.
        return []

    def implied_imports(self, statement: Import) -> list[Import]:
        is_named = statement.name not in ("", "default", "*")
        return [statement._replace(alias="")] if is_named else []


NAMING = JavaScriptNaming
