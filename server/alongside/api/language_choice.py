"""Which language a question is about, when it comes with neither a language nor a path."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from alongside.advice.context import find_library
from alongside.advice.installs import install_syntax
from alongside.advice.warnings import judge
from alongside.ecosystems import LANGUAGES, ecosystem_of
from alongside.model.catalogue import Catalogue
from alongside.model.metadata import Role
from alongside.model.pack import PackError
from alongside.model.store import load_model
from alongside.source.language import Language
from alongside.workspace.languages import language_of_file, languages_of_files

_USUAL_LANGUAGE_WEIGHT = 10
"""Factor on the usual language's count of repositories, when languages are compared."""


class _Coverage(NamedTuple):
    """How many names a language knows, how many of their letters, and the rarest one's users."""

    known: int
    letters: int
    repositories: int


def usual_language(folder: Path) -> Language:
    """Return the language of the nearest manifest in the repository, or else the first one."""
    return (_nearest_languages(folder) or LANGUAGES)[0]


def language_of_packages(names: Sequence[str], path: Path, note: Callable[[str], None]) -> Language:
    """Return the language of the project at `path`. The names only choose among several there.

    A name that the project's own registry lacks must not pass because another registry has it.
    """
    if not path.is_dir() and (language := language_of_file(path)):
        return language
    folder = path if path.is_dir() else path.parent
    present = _nearest_languages(folder) or languages_of_files(folder) or [*LANGUAGES]
    if len(present) == 1:
        return present[0]
    language = max(present, key=lambda each: _packages_known(each, names))
    note(f"answering for {language.name}: name the language if you mean another")
    return language


def _packages_known(language: Language, names: Sequence[str]) -> tuple[int, int]:
    """Return how many of the names are known or warned of, and how many repositories use them."""
    catalogue, package_in = load_model(language.name).catalogue, install_syntax(language).package_in
    packages, table = [*filter(None, map(package_in, names))], catalogue.packages
    return (
        sum(table.exists(p) or judge(table, p, ()) is not None for p in packages),
        sum(int(catalogue.repositories[n]) for p in packages for n in catalogue.for_package(p)[:1]),
    )


def _nearest_languages(folder: Path) -> list[Language]:
    """Return those that have manifests in the nearest folder of the repository that has any."""
    for place in (folder, *folder.parents):
        if place == Path.home():
            break
        if found := [each for each in LANGUAGES if ecosystem_of(each).manifests_in(place)]:
            return found
        if (place / ".git").exists():
            break
    return []


def language_knowing(names: Sequence[str], usual: Language, declared: frozenset[str]) -> Language:
    """Return `usual`, unless another language knows more of the names, or uses them far more."""
    if all(_is_well_known(usual, name, declared) for name in names):
        return usual  # No other pack need be opened.
    known, letters, repositories = _coverage(usual, names)
    coverage = {usual: _Coverage(known, letters, _USUAL_LANGUAGE_WEIGHT * repositories)}
    for language in LANGUAGES:
        with suppress(PackError):  # Whoever asks in that language is told.
            if language is not usual:
                coverage[language] = _coverage(language, names)
    return max(coverage, key=coverage.__getitem__)


def _is_well_known(language: Language, name: str, declared: frozenset[str]) -> bool:
    library, model = find_library(language, name), load_model(language.name)
    if language.normalise_package(name) in declared:
        return True
    if library is None or _letters_known(model.catalogue, library, name) < len(name):
        return False
    return bool(
        model.metadata.roles[library] != Role.UNDESCRIBED
        or model.catalogue.standard[library]
        or model.catalogue.private[library]
    )


def _coverage(language: Language, names: Sequence[str]) -> _Coverage:
    catalogue = load_model(language.name).catalogue
    found = [(n, name) for name in names if (n := find_library(language, name)) is not None]
    return _Coverage(
        len(found),
        sum(_letters_known(catalogue, library, name) for library, name in found),
        min((int(catalogue.repositories[library]) for library, _ in found), default=0),
    )


def _letters_known(catalogue: Catalogue, library: int, name: str) -> int:
    """Return how much of `name` the library matches: 2 for `io` in `io.jsonwebtoken`."""
    return len(name if library in catalogue.for_package(name) else catalogue.names[library])
