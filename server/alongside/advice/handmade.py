"""Chooses the library for each place where code does a library's job by hand."""

import fnmatch
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from alongside.advice.context import Context, is_for_development
from alongside.manifest import only_for_development
from alongside.model.fit_rules import suits_platform
from alongside.project.file_system import list_folder
from alongside.project.folders import COPIED
from alongside.project.transitive import transitive_table
from alongside.project.versions import version_of
from alongside.source.handmade import Finding, findings_in
from alongside.source.handmade_patterns import Choice, Pattern, patterns_of, signs_of_copies
from alongside.source.language import Language
from alongside.source.source import Source
from alongside.workspace.records import is_generated

# Migrations, which are never edited, the supports of tests, and copies of libraries.
_LEFT_ALONE = re.compile(
    r"(?:^|/)(?:migrations?|migrate|fixtures|mocks?|overrides|patches|libs?/[^/]+/[^/]+/src"
    r"|(?:static|public|assets|wwwroot)/(?:.*/)?(?:libs?|plugins))/"
    r"|(?:^|/)(?:setup-\w+|\w+\.setup)\.\w+$",
    re.IGNORECASE,
)


class Handmade(NamedTuple):
    """`library` is the choice's id in the catalogue, or None for the standard library."""

    path: Path | None
    finding: Finding
    pattern: Pattern
    choice: Choice
    library: int | None

    @property
    def name(self) -> str:
        """The choice's package, or else its module or its built-in name."""
        choice = self.choice
        return choice.package or (choice.statement.module if choice.statement else choice.call)

    @property
    def description(self) -> str:
        what = self.pattern.what
        return f"{what} on the to-do list" if self.finding.is_todo else f"hand-written {what}"


def handmade_at(context: Context, source: Source, start: int, end: int | None) -> list[Handmade]:
    """Return what is hand-made in a range of the context's file."""
    findings = findings_in(source, start, end)
    if not findings or is_generated(context.path.name if context.path else "", source.text):
        return []
    return [*_with_libraries(context, ((context.path, finding) for finding in findings))]


def handmade_by_library(context: Context, minor_too: bool = True) -> list[list[Handmade]]:
    """Return the places in the context's file, or else its project, in a list for each library.

    What is most worth mentioning comes first.
    """
    if context.source:
        found = handmade_at(context, context.source, 0, None)
    elif context.project and context.inputs.project_imports:
        places = sorted(context.project.contents.handmade)
        found = [*_with_libraries(context, ((Path(path), finding) for path, finding in places))]
    else:
        return []
    order = [*patterns_of(context.language)] if found else []
    groups: dict[str, list[Handmade]] = {}
    for each in sorted(found, key=lambda h: (h.finding.is_todo, order.index(h.pattern.key))):
        groups.setdefault(each.name, []).append(each)
    return [places for places in groups.values() if minor_too or not _is_minor(context, places)]


def _is_minor(context: Context, places: list[Handmade]) -> bool:
    """Return whether a new dependency would replace only a few lines, in one place."""
    first = places[0]
    is_new = first.choice.package is not None and not _has(context, first.choice)
    return is_new and len(places) == 1 and first.pattern.minor and not first.finding.is_todo


def _with_libraries(
    context: Context, places: Iterable[tuple[Path | None, Finding]]
) -> Iterator[Handmade]:
    chosen: dict[str, tuple[Choice, int | None] | None] = {}
    holds_a_copy = cache(partial(_holds_a_copy, context.language))
    for path, finding in places:
        pattern = patterns_of(context.language)[finding.pattern]
        if path and _is_left_alone(context, path, pattern, holds_a_copy):
            continue
        if pattern.key not in chosen:
            chosen[pattern.key] = _choose(context, pattern)
        if best := chosen[pattern.key]:
            yield Handmade(path, finding, pattern, *best)


def _is_left_alone(
    context: Context, path: Path, pattern: Pattern, holds_a_copy: Callable[[Path], bool]
) -> bool:
    """Return whether the file is a test, a copy, or part of a library that does this very job."""
    project = context.project
    if project is None or project.root is None or not path.is_relative_to(project.root):
        return False
    inside = path.relative_to(project.root)
    own_names = {manifest.name for manifest in project.manifests}
    packages = {context.language.normalise_package(c.package or ".") for c in pattern.choices}
    return bool(
        is_for_development(project, path)
        or _LEFT_ALONE.search(inside.as_posix())
        or not COPIED.isdisjoint(part.lower() for part in inside.parts[:-1])
        or packages & {*own_names, *inside.parts[:-1]}
        or any(context.model.catalogue.for_package("/".join(two)) for two in pairwise(inside.parts))
        or any(holds_a_copy(project.root / folder) for folder in inside.parents[:-1])
    )


def _holds_a_copy(language: Language, folder: Path) -> bool:
    """Return whether the folder has a licence of its own, or packages were installed into it."""
    listing = list_folder(folder)
    names = [name.lower() for name in (*listing.files, *listing.folders)]
    return any(fnmatch.filter(names, sign) for sign in signs_of_copies(language))


def _choose(context: Context, pattern: Pattern) -> tuple[Choice, int | None] | None:
    """Return the standard library, or else one that the project has, or else the best that fits."""
    catalogue, preferences = context.model.catalogue, context.preferences
    candidates: dict[int, Choice] = {}
    for choice in (each for each in pattern.choices if _runs_here(context, each)):
        library = _library_of(context, choice)
        if library in preferences.ignored:
            continue
        if choice.package is None:
            return choice, None
        if library is not None and catalogue.advisable[library]:
            candidates.setdefault(library, choice)
    order = preferences.arrange(candidates)
    had = (each for each in order if _has(context, candidates[each]))
    new = (each for each in order if not candidates[each].if_present and _fits(context, each))
    best = next((each for libraries in (had, new) for each in libraries), None)
    return None if best is None else (candidates[best], best)


def _runs_here(context: Context, choice: Choice) -> bool:
    if context.project is None:
        return choice.runtime is None
    platform = context.project.platform
    if choice.runtime and choice.runtime not in platform.runtimes:
        return False
    system = choice.module_system
    if system and context.project.module_system not in (None, system):
        return False
    if (since := version_of(choice.since)) is None:
        return True
    if choice.package:
        return platform.is_at_least(choice.package, since)
    return platform.language_versions.is_at_least(since)


def _library_of(context: Context, choice: Choice) -> int | None:
    """Return the id of the choice's module if its package provides that, or else the package's."""
    catalogue = context.model.catalogue
    imported = catalogue.find(*choice.statement[:2]) if choice.statement else None
    if choice.package is None:
        return imported
    provided = catalogue.for_package(choice.package)
    return imported if imported in provided else next(iter(provided), None)


def _has(context: Context, choice: Choice) -> bool:
    """Return whether the project runs with the package, or with one that is known to bring it."""
    package = context.language.normalise_package(choice.package or "")
    for_development = only_for_development(context.project.manifests if context.project else ())
    declared = context.inputs.declared - for_development
    return package in declared or transitive_table(context.language.data).provides(
        declared, package
    )


def _fits(context: Context, library: int) -> bool:
    """Return whether it suits the platform, and has no rival there for a job filled once."""
    metadata, stack = context.model.metadata, context.stack
    chosen = stack.libraries[~metadata.is_transitive[stack.libraries]]
    has_rival = metadata.sharing_a_job(chosen, filled_once=True)[library]
    return bool(suits_platform(metadata, stack)[library] and not has_rival)
