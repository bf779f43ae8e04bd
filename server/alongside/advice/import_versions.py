"""The imports that depend on a project's platform, from each language's moved_imports.tsv."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from alongside.project.versions import Version, VersionRange, version_of
from alongside.source.imports import Import
from alongside.source.language import prefixes

if TYPE_CHECKING:
    from alongside.advice.context import Context
    from alongside.source.language import Language

_TABLE = "moved_imports.tsv"
_NONE = "-"
_RUNTIME = "runtime:"
_SUBMODULES = ".*"


class Move(NamedTuple):
    """From `since` on, the `subject` has `new` in place of `old`. Either may be None.

    The subject is a package, the language itself or a runtime. A form without a name stands for
    all that is imported from its module. Any of the `backports` supplies what the subject lacks.
    """

    subject: str
    since: Version
    old: Import | None
    new: Import | None
    backports: tuple[str, ...]


class _Side(Enum):
    """Where a project stands in relation to a move."""

    BEFORE = auto()
    AFTER = auto()
    BOTH = auto()


def for_version(context: Context, form: Import) -> Import | None:
    """Return the import as the project's platform writes it, or None if that has no such thing."""
    language, find = context.language, context.model.catalogue.find
    for move, is_old, side in _moves_of(context, form):
        if side is (_Side.BEFORE if is_old else _Side.AFTER):
            continue
        given, wanted = (move.old, move.new) if is_old else (move.new, move.old)
        if given is None or wanted is None:
            if side is not _Side.BOTH:
                return None
            continue
        moved = _moved(form, given, wanted)
        if move.subject == language.name:
            # A backport works on every version of the language.
            keeps = _is_habit(context, form) and not _is_habit(context, moved)
            if not is_old and not (keeps and side is _Side.BOTH):
                return moved
        # What moved to another package can be had from that one beside an older version too.
        elif is_old or find(*moved[:2]) == find(*form[:2]):
            return moved
    return form


def needs_own_package(context: Context, form: Import) -> bool:
    """Return whether the platform lacks a standard module that the package of its name gives."""
    is_packaged = any(form.module in move.backports for move, _, _ in _moves_of(context, form))
    return is_packaged and for_version(context, form) is None


def is_doubtful(context: Context, form: Import) -> bool:
    """Return whether the import fails on some supported platform, or is a needless backport.

    What the project's other files import is never in doubt.
    """
    for move, is_old, side in _moves_of(context, form):
        if move.old and move.new:
            is_in_doubt = is_old and side is _Side.AFTER
        else:
            is_in_doubt = side is _Side.BOTH
        if is_in_doubt and not _is_habit(context, form):
            return True
    return False


def _moves_of(context: Context, form: Import) -> Iterator[tuple[Move, bool, _Side]]:
    """Yield each move of the form, whether it is the old one there, and the project's side."""
    platform = context.project.platform if context.project else None
    by_module = moves_by_module(context.language)
    for module in form.module, *(above + _SUBMODULES for above in prefixes(form.module, ".")):
        for move in by_module.get(module, ()):
            is_old = _covers(move.old, module, form)
            if (is_old or _covers(move.new, module, form)) and not (
                platform and any(map(platform.has, move.backports))
            ):
                yield move, is_old, _side(context, move)


def _side(context: Context, move: Move) -> _Side:
    platform = context.project.platform if context.project else None
    if move.subject.startswith(_RUNTIME):
        # Runtimes are told by signs, and a project's tests and tools run somewhere else.
        runtime, _, unless = move.subject.removeprefix(_RUNTIME).partition(" without ")
        runtimes = platform.runtimes if platform else frozenset()
        applies = runtime in runtimes and unless not in runtimes and context.is_production_code
        return _Side.BOTH if applies else _Side.BEFORE
    if move.subject != context.language.name:
        # Where no version is known, the project's own choice is all that there is to go by.
        is_unknown = platform is None or platform.major(move.subject) is None
        if is_unknown and move.old and move.new and _has_chosen(context, move.old, move.new):
            return _Side.BEFORE
        is_after = platform is None or platform.is_at_least(move.subject, move.since)
        return _Side.AFTER if is_after else _Side.BEFORE
    versions = platform.language_versions if platform else VersionRange()
    if not versions.reaches(move.since):
        return _Side.BEFORE
    # A project that names no version is current, but need not have the very latest.
    is_after = versions.is_at_least(move.since) and bool(versions.lowest or move.new)
    return _Side.AFTER if is_after else _Side.BOTH


def _has_chosen(context: Context, form: Import, rival: Import) -> bool:
    """Return whether only the form's module is imported or, failing that, only its library had."""
    imported = [each.module for each in context.inputs.usage.imports]
    imported += context.project.contents.importers if context.project else ()

    def evidence(form: Import) -> tuple[bool, bool]:
        module = form.module.removesuffix(_SUBMODULES)
        library = context.model.catalogue.find(module, form.name)
        is_imported = any(f"{each}.".startswith(f"{module}.") for each in imported)
        return is_imported, library in context.rankings.in_use

    return evidence(form) > evidence(rival)


def _is_habit(context: Context, form: Import) -> bool:
    language = context.language
    written = Import(form.module) if language.opens_namespaces else form
    return written in context.project_bindings(language.bound_name(written))


def _covers(pattern: Import | None, module: str, form: Import) -> bool:
    return pattern is not None and pattern.module == module and pattern.name in ("", form.name)


def _moved(form: Import, given: Import, wanted: Import) -> Import:
    if wanted.name:
        return wanted
    rest = form.module.removeprefix(given.module.removesuffix(_SUBMODULES))
    return form._replace(
        module=wanted.module.removesuffix(_SUBMODULES) + rest,
        alias=form.alias or ("" if form.name else wanted.alias),
    )


@cache
def moves_by_module(language: Language) -> dict[str, list[Move]]:
    """Return the table's moves under each of their modules."""
    found: dict[str, list[Move]] = {}
    for line in language.data.text(_TABLE).splitlines():
        for move in () if line.startswith("#") else _read_row(*line.split("\t")):
            for module in {form.module for form in (move.old, move.new) if form}:
                found.setdefault(module, []).append(move)
    return found


def _read_row(subject: str, since: str, old: str, new: str, backports: str = "") -> Iterator[Move]:
    """Yield the row's moves. Beside a list of names, a lone module has those same names."""
    for before in _forms(old):
        for after in _forms(new):
            named = before._replace(name=after.name) if before and after and "," in new else before
            yield Move(subject, version_of(since) or (), named, after, tuple(backports.split()))


def _forms(cell: str) -> list[Import | None]:
    """Return the imports in `module name alias`, where a module or a name may be a list."""
    if cell == _NONE:
        return [None]
    modules, names, alias = Import(*cell.split(" "))
    return [Import(m, name, alias) for m in modules.split(",") for name in names.split(",")]
