"""Completion of a library's name inside an import statement.

An editor focuses the first row and Enter takes it, even if the list answered an earlier key.
So there is no row for a finished name, and none that the next key would make a wrong one.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from math import inf
from typing import NamedTuple

from alongside.advice.context import Context
from alongside.advice.dependencies import provision
from alongside.advice.familiarity import FAMOUS, WELL_KNOWN, is_familiar
from alongside.advice.import_forms import forms_under, usual_forms
from alongside.advice.known_names import KnownNames
from alongside.advice.missing_names import imports_of
from alongside.advice.missing_names.below_cursor import unbound_below
from alongside.advice.ordering import best_first
from alongside.advice.prefix_search import SEPARATORS, matching_libraries, typed_name
from alongside.model.model import Model
from alongside.model.model_input import ModelInput
from alongside.source.imports import FileUsage, Import
from alongside.source.source import Cursor, Source

COUNT = 25

# Each costs a ranking, and the first few say enough.
_NAMES = 6
_LEAST_PROBABILITY = 0.02
_REMEMBERED = 2048
# Few libraries have a form for some statements, such as a static import.
_TRIED = 8 * COUNT
_DECLARED = "declared"
_WORD_END = re.compile(r"[-_]|(?<=[a-z\d])[A-Z]\w*;")


class Completion(NamedTuple):
    """`text` replaces the cursor's span. `matched` is the name that what was typed begins."""

    library: str
    text: str
    matched: str
    package_note: str


class _Match(NamedTuple):
    """`is_inner` says that the letters begin a later part of the name, or its package's name."""

    library: int
    imported: Import
    text: str
    matched: str
    is_inner: bool


def complete_import(context: Context, source: Source, cursor: Cursor) -> list[Completion]:
    """Return the best libraries for the cursor, each in the form that people write."""
    typed = cursor.prefix
    known = KnownNames(context, typed) if typed else None
    if known and known.is_whole():
        return []
    needed = _needed(context, source, cursor)
    matches = _Matcher(context, source, cursor).best(needed)
    if known:
        matches = _with_safe_first(context, typed, known, matches, set(dict(needed)))
    return [_completion(context, match) for match in matches]


def _with_safe_first(
    context: Context, typed: str, known: KnownNames, matches: list[_Match], needed: set[int]
) -> list[_Match]:
    """Return the matches led by one that Enter may take, or none if there is no such match."""
    if known.is_one_letter_short:
        return []
    is_guarded = known.starts_standard_or_own
    if is_guarded:
        matches = [match for match in matches if not match.is_inner]
    level = FAMOUS if is_guarded else WELL_KNOWN
    familiar = [
        match
        for match in matches
        if is_familiar(context, match.library, level)
        or (match.library in needed and not is_guarded)
    ]
    if any(_is_written(typed, m) for m in matches if m in familiar or m.library in needed):
        return []
    safe = [match for match in familiar if not _may_be_private(context, typed, match)]
    next_names = known.imported_one_letter_longer() | {
        match.matched
        for match in safe
        if len(match.matched) == len(typed) + 1 and not match.is_inner
    }
    for name in next_names:
        begins = re.compile(rf"{re.escape(name)}(?![\w-])")
        safe = [match for match in safe if begins.match(match.matched)]
    # `sci` is more surely the start of scipy than of scikit-learn, whose module is sklearn.
    safe.sort(key=lambda match: _is_by_package(context, match) and match.library not in needed)
    return [safe[0], *(match for match in matches if match is not safe[0])] if safe else []


def _is_by_package(context: Context, match: _Match) -> bool:
    """Return whether the letters begin the name of the match's package, and not its own."""
    package = context.model.catalogue.library(match.library).package
    return match.is_inner and match.matched == package


def _is_written(typed: str, match: _Match) -> bool:
    """Return whether the match's name is typed already, as a name that the code needs may be."""
    return not match.is_inner and match.matched.rstrip(";") == typed


def _may_be_private(context: Context, typed: str, match: _Match) -> bool:
    """Return whether `typed` is a whole word of the match, as `core` is of `core-js`.

    That may well be a private name, or a class that the model does not know. A package's name
    is neither: `opencv` means cv2.
    """
    if _is_by_package(context, match):
        return False
    if match.is_inner:
        following = match.matched[len(typed) : len(typed) + 1]
        if following in ("", *SEPARATORS) or (following.isupper() and typed[-1].islower()):
            return True
    return bool(_WORD_END.match(match.matched, len(typed)))


class _Matcher:
    """Finds the libraries that match what is typed, and a form of each that ends the statement."""

    def __init__(self, context: Context, source: Source, cursor: Cursor) -> None:
        self._context = context
        self._catalogue = context.model.catalogue
        self._source = source
        self._cursor = cursor
        others = [
            site.imported
            for site in source.imports()
            if not site.module_span.start <= cursor.span.start <= site.module_span.end
        ]
        named = (imported for imported in others if imported.name or imported.alias)
        self._bound = set(map(context.language.bound_name, named)) - {""}
        self._present = {*others}
        if context.project:
            self._present.update(map(Import, context.project.open_namespaces))

    def best(self, needed: list[tuple[int, Import]]) -> list[_Match]:
        """Return one match for each of the best libraries, those that are `needed` first."""
        found: dict[int, _Match] = {}
        given = ((library, [form]) for library, form in (*self._written(), *needed))
        usual = ((library, self._forms(library)) for library in islice(self._ranked(), _TRIED))
        for library, forms in chain(given, usual):
            matches = (self._match(library, form) for form in forms)
            if library not in found and (match := next(filter(None, matches), None)):
                found[library] = match
            if len(found) == COUNT:
                break
        return list(found.values())

    def _ranked(self) -> Iterator[int]:
        context, catalogue, typed = self._context, self._catalogue, self._cursor.prefix
        scores = context.rankings.next_imports
        if not typed:
            return best_first(context, scores)
        matching = matching_libraries(catalogue, typed)
        # The model scores only new libraries, but a file often has several statements for one.
        is_by_parts = self._cursor.form == "from" or context.language.opens_namespaces
        again = (
            library
            for library in sorted(context.rankings.in_file)
            if catalogue.advisable[library] and library in matching
            if is_by_parts or self._is_inside(library)
        )
        new = sorted((i for i in matching if scores[i] > -inf), key=scores.item, reverse=True)
        return (i for i in chain(again, new) if not context.is_first_party(catalogue.names[i]))

    def _written(self) -> list[tuple[int, Import]]:
        """Return the submodule that the cursor is in the middle of, which must not be cut off."""
        module = self._source.text[slice(*self._cursor.span)]
        library = self._catalogue.find(module)
        if module == self._cursor.prefix or library is None:
            return []
        is_offered = (
            self._catalogue.names[library] != module
            and self._catalogue.advisable[library]
            and not self._context.is_first_party(module)
        )
        return [(library, Import(module))] if is_offered else []

    def _is_inside(self, library: int) -> bool:
        name, typed = self._catalogue.names[library], self._cursor.prefix
        return typed.startswith(tuple(name + separator for separator in SEPARATORS))

    def _forms(self, library: int) -> Iterator[Import]:
        """Yield the ways to import a library that the file does not have, best first."""
        language = self._context.language
        for form in self._all_forms(library):
            is_taken = language.bound_name(form) in self._bound and not self._only_module_is_left
            if not is_taken and form not in self._present:
                yield form

    @property
    def _only_module_is_left(self) -> bool:
        cursor = self._cursor
        return bool(cursor.names) or not cursor.bare

    def _all_forms(self, library: int) -> Iterator[Import]:
        catalogue, typed = self._catalogue, self._cursor.prefix
        whole, usual = Import(catalogue.names[library]), usual_forms(self._context, library)
        if self._context.language.opens_namespaces:  # The library's name need not be a namespace.
            yield from sorted(usual or [whole], key=lambda form: form != whole)
        elif self._is_inside(library):
            for form in forms_under(self._context, library, typed):
                yield from (form, Import(form.module))
        elif self._only_module_is_left:
            yield from (whole, *usual)
        else:
            yield from (*usual, whole)
            # Finding the rarer forms takes milliseconds, which only a few libraries are worth.
            if typed and is_familiar(self._context, library, FAMOUS):
                yield from forms_under(self._context, library, "")

    def _match(self, library: int, imported: Import) -> _Match | None:
        typed = self._cursor.prefix.lower()
        matched = typed_name(self._catalogue, library, imported.module, typed)
        # Where a class is written after its module, typing may go on into the class's name.
        if matched is None and not typed.startswith(imported.module.lower()):
            return None
        text = self._source.completion_text(self._cursor, imported)
        if text is None or (matched is None and not text.lower().startswith(typed)):
            return None
        is_inner = matched not in (None, self._catalogue.names[library], imported.module)
        return _Match(library, imported, text, matched or text, is_inner)


def _completion(context: Context, match: _Match) -> Completion:
    model = context.model
    declared = context.inputs.declared if context.path else None
    note = _package_note(model, declared, match.imported)
    if note != _DECLARED and context.is_transitive(match.library):
        note = ""
    if model.catalogue.private[match.library]:
        note = f"private; {note}" if note else "private"
    return Completion(model.catalogue.names[match.library], match.text, match.matched, note)


def _needed(context: Context, source: Source, cursor: Cursor) -> list[tuple[int, Import]]:
    """The libraries that give the names in the clause or, with none there, the unbound ones."""
    providers: list[tuple[Import, int | None, float]] = []
    for name in cursor.names[:_NAMES]:
        if not (context.project and context.project.has_own_name(name)):
            providers += context.rankings.imports_for(name)
    if not cursor.names:
        for use in islice(unbound_below(context, source, cursor.span.end), _NAMES):
            providers += (found[:3] for found in imports_of(context, use)[:1])
    standard, ignored = context.model.catalogue.standard, context.preferences.ignored
    weights: dict[int, float] = {}
    statements: dict[int, Import] = {}
    for imported, library, weight in providers:
        if (
            library is None
            or standard[library]
            or library in ignored
            or weight < _LEAST_PROBABILITY
            or context.is_first_party(imported.module)
        ):
            continue
        if source.completion_text(cursor, imported):
            weights[library] = weights.get(library, 0) + weight
            statements.setdefault(library, imported)
    return sorted(statements.items(), key=lambda item: -weights[item[0]])


@lru_cache(maxsize=_REMEMBERED)
def _package_note(model: Model, declared: frozenset[str] | None, imported: Import) -> str:
    """Return a note such as "needs pyyaml". `declared` is None for an unsaved file.

    The environment is left out, as it is slow to read and would make this go stale.
    """
    language = model.catalogue.language
    inputs = ModelInput(FileUsage(), declared=declared or frozenset())
    provided = provision(Context(language, model, inputs), imported)
    if provided is None:
        return "package unknown"
    if provided.declared:
        return _DECLARED
    namesakes = map(language.normalise_package, language.library_names(imported.module))
    if language.normalise_package(provided.package) not in namesakes:
        return f"needs {provided.package}"
    return "" if declared is None else "not declared"
