"""Alongside's answers, for a Python program. The command line asks through these too.

Each function imports what it alone needs, since a command asks one question and ends.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from alongside.advice.context import Context, UnknownLibraryError
from alongside.api.places import (
    Note,
    QuestionError,
    begin,
    context_at,
    context_here,
    context_with,
    contexts_below,
    existing,
)
from alongside.limits import LONGEST_SEARCH
from alongside.model.pack import PackError

if TYPE_CHECKING:
    from alongside.advice.explain import Explanation
    from alongside.advice.suggest import Suggestion
    from alongside.advice.vet import Vetting

__all__ = [
    "PackError",
    "QuestionError",
    "Suggestion",
    "UnknownLibraryError",
    "alternatives",
    "analogy",
    "draw_map",
    "explain",
    "search",
    "suggest",
    "vet",
]

_Place = str | PathLike[str] | None
_Names = str | Iterable[str] | None


def __getattr__(name: str) -> type[Suggestion]:
    if name != "Suggestion":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from alongside.advice.suggest import Suggestion

    return Suggestion


def _ignore_note(remark: str) -> None:
    """Remarks are dropped unless the caller asks for them."""


def suggest(
    path: _Place = None,
    *,
    using: _Names = None,
    purpose: str | None = None,
    language: str | None = None,
    count: int | None = None,
    note: Note = _ignore_note,
) -> list[Suggestion]:
    """Libraries that a file, a folder or a stack lacks, or those of them that serve a `purpose`.

    With no `count`, the list ends where confidence does. Each project of a folder gets its own.
    """
    from alongside.advice.suggest import suggest_for_each

    path = _or_here(path, using)
    if path is not None and using is None and Path(path).is_dir():
        several = contexts_below(Path(path), begin(language, count), note)
        if several and purpose is None and count is None:
            return suggest_for_each(several)
        if several:
            return [
                row._replace(project=label)
                for label, context in several.items()
                for row in _suggest_for(context, purpose, count, note)
            ]
    return _suggest_for(_context(path, using, (), language, count, note), purpose, count, note)


def _suggest_for(
    context: Context, purpose: str | None, count: int | None, note: Note
) -> list[Suggestion]:
    from alongside.advice.companions import MOST_UNASKED
    from alongside.advice.suggest import suggest

    if purpose is None:
        return suggest(context, count)
    count = count or MOST_UNASKED
    had = {context.model.catalogue.names[library] for library in context.rankings.in_use}
    found = _search(context, purpose, count + len(had), None)
    if in_use := [each.library for each in found[:count] if each.library in had]:
        note(f"already in use here: {', '.join(in_use)}")
    return [each for each in found if each.library not in had][:count]


def search(
    text: str = "",
    *,
    category: str | None = None,
    path: _Place = None,
    using: _Names = None,
    language: str | None = None,
    count: int = 10,
    note: Note = _ignore_note,
) -> list[Suggestion]:
    """Libraries for a need that is put in words. With no text, the best of a category."""
    return _search(_context(path, using, (), language, count, note), text, count, category)


def explain(
    library: str,
    *,
    path: _Place = None,
    language: str | None = None,
    count: int = 10,
    note: Note = _ignore_note,
) -> Explanation:
    """What a library is, up to `count` that go with it, and what could replace it."""
    from alongside.advice.explain import explain

    return explain(_context(path, None, [library], language, count, note), library, count)


def alternatives(
    library: str, *, language: str | None = None, count: int = 10, note: Note = _ignore_note
) -> list[Suggestion]:
    """Return the libraries that could take this one's place, maintained ones first."""
    from alongside.advice.alternatives import alternatives

    return alternatives(_context(None, None, [library], language, count, note), library, count)


def analogy(
    a: str,
    a2: str,
    b: str,
    *,
    language: str | None = None,
    count: int = 10,
    note: Note = _ignore_note,
) -> list[Suggestion]:
    """Return what is to `b` as `a2` is to `a`. An answer may be retired: see its `status`."""
    from alongside.advice.analogy import analogy

    return analogy(_context(None, None, [a, a2, b], language, count, note), a, a2, b, count)


def vet(
    packages: str | Iterable[str] | None = None,
    *,
    command: str | None = None,
    path: _Place = None,
    language: str | None = None,
    note: Note = _ignore_note,
) -> list[Vetting]:
    """Return a verdict on each package, or on each that a shell's `command` would install."""
    from alongside.api.vetting import vet_command, vet_names

    chosen, place = begin(language, None), existing(Path(path or ""))
    if command is None:
        names = [packages] if isinstance(packages, str) else [*(packages or ())]
        return vet_names(names, place, chosen, note)
    if packages is not None:
        raise QuestionError("give packages or a command, not both")
    return vet_command(command, place, note)


def draw_map(
    path: _Place = None,
    *,
    using: _Names = None,
    language: str | None = None,
    count: int = 10,
    note: Note = _ignore_note,
) -> str:
    """An HTML page of all libraries, on which those in use and `count` suggestions are marked."""
    from alongside.map import draw_map

    return draw_map(_context(_or_here(path, using), using, (), language, count, note), count)


def _or_here(path: _Place, using: _Names) -> _Place:
    return Path() if path is None and using is None else path


def _search(context: Context, text: str, count: int, category: str | None) -> list[Suggestion]:
    from alongside.advice.search import UnknownCategoryError, search

    if len(text) > LONGEST_SEARCH:
        raise QuestionError(f"a search takes at most {LONGEST_SEARCH:,} characters")
    try:
        return search(context, text, count, category)
    except UnknownCategoryError as error:
        raise QuestionError(str(error)) from error


def _context(
    path: _Place,
    using: _Names,
    about: Sequence[str],
    language: str | None,
    count: int | None,
    note: Note,
) -> Context:
    chosen = begin(language, count)
    if path is not None and using is not None:
        raise QuestionError("give a path or the libraries in use, not both")
    if path is not None:
        return context_at(Path(path), chosen, note)
    if using is None:
        return context_here(about, chosen, note)
    names = (using if isinstance(using, str) else ",".join(using)).replace(",", " ").split()
    return context_with(names, chosen, note)
