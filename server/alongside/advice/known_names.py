"""The names that a user may be typing on purpose, which a completion must leave alone."""

import os
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, takewhile
from pathlib import PurePath

import numpy as np

from alongside.advice.context import Context
from alongside.advice.familiarity import WELL_KNOWN, least_repositories, may_be_meant
from alongside.advice.import_forms import forms_under
from alongside.advice.prefix_search import SEPARATORS
from alongside.model.catalogue import Catalogue
from alongside.project.transitive import transitive_table
from alongside.workspace import Contents, Project


class KnownNames:
    """What the letters typed so far are the whole or the start of, in any letter case."""

    def __init__(self, context: Context, typed: str) -> None:
        self._context = context
        self._typed = typed
        self._catalogue = catalogue = context.model.catalogue
        project, lowered = context.project, typed.lower()
        self._standard = _starting_with(_standard_names(catalogue), lowered)
        own = _own_names(project, project.contents) if project else []
        self._own = _starting_with(own, lowered)
        self._imported = [name for name in _imported(context) if name.lower().startswith(lowered)]

    @property
    def starts_standard_or_own(self) -> bool:
        return bool(self._standard or self._own)

    def is_whole(self) -> bool:
        """Return whether the user may have finished the name."""
        context, catalogue, typed = self._context, self._catalogue, self._typed
        if context.language.is_standard(typed):
            return True
        if typed.endswith(SEPARATORS):
            return False
        if typed.lower() in map(str.lower, (*self._standard, *self._own, *self._imported)):
            return True
        if context.language.library_names(typed) and context.is_first_party(typed):
            return True
        library = catalogue.find(typed)
        if library is not None and catalogue.names[library] != typed:
            return bool(forms_under(context, library, f"{typed}."))
        if context.project and context.project.installed_provider(typed):
            return True
        if library is None:  # A package whose module has another name goes on to that module.
            is_declared = context.language.normalise_package(typed) in context.inputs.declared
            return is_declared and not catalogue.for_package(typed)
        return (
            not catalogue.library(library).status.is_library
            or library in context.rankings.in_project
            or may_be_meant(context, library)
        )

    @property
    def is_one_letter_short(self) -> bool:
        """Whether the next key could finish a standard or own module."""
        own = filter(self._context.is_first_party, self._one_letter_longer(self._own))
        return any(self._one_letter_longer(self._standard)) or any(own)

    def imported_one_letter_longer(self) -> set[str]:
        """Return the imported modules that the next key could finish."""
        return set(self._one_letter_longer(self._imported))

    def _one_letter_longer(self, names: list[str]) -> Iterator[str]:
        return (name for name in names if len(name) == len(self._typed) + 1)


def _imported(context: Context) -> Iterator[str]:
    yield from (imported.module for imported in context.inputs.usage.imports)
    if context.project:
        # The file's indexed copy may hold the half-typed name.
        only_here = [str(context.path)]
        importers = context.project.contents.importers
        yield from (module for module, files in importers.items() if files != only_here)


@lru_cache(maxsize=8)
def _standard_names(catalogue: Catalogue) -> list[str]:
    is_used = catalogue.repositories >= least_repositories(catalogue, WELL_KNOWN)
    used = (catalogue.names[library] for library in np.flatnonzero(catalogue.standard & is_used))
    language = catalogue.language
    of_runtimes = transitive_table(language.data, "modules").rows.get("*", ())
    plain = (name for name in of_runtimes if "*" not in name)
    return _sorted({*used, *language.standard_modules(), *plain})


@lru_cache(maxsize=1)
def _own_names(project: Project, contents: Contents) -> list[str]:
    """Return the names of the project's files and folders, and of what is imported from them."""
    folders = {path.rpartition(os.sep)[0] for path in contents.files}
    depth = len(project.root.parts) if project.root else 0
    return _sorted(contents.own_names.union(*(PurePath(f).parts[depth:] for f in folders)))


def _sorted(names: Iterable[str]) -> list[str]:
    return sorted(filter(None, names), key=str.lower)


def _starting_with(names: list[str], lowered: str) -> list[str]:
    later = islice(names, bisect_left(names, lowered, key=str.lower), None)
    return list(takewhile(lambda name: name.lower().startswith(lowered), later))
