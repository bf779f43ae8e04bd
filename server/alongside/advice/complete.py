"""Completion of a library's name inside an import statement."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from alongside.advice.dependencies import provision
from alongside.advice.missing import imports_of
from alongside.advice.situation import Situation
from alongside.advice.suggest import best_first
from alongside.advice.typed import matching_libraries, typed_name
from alongside.languages.source import Cursor, Source
from alongside.languages.usage import Import

COUNT = 25

# Each costs a ranking, and a file with more than these is not about to import them one by one.
_UNBOUND_NAMES = 8
# Finding unbound names in the whole of a long file would hold up the first answer.
_CHARACTERS_ABOVE, _CHARACTERS_BELOW = 500, 4000
_LEAST_PROBABILITY = 0.02


class Completion(NamedTuple):
    """`text` replaces the cursor's span. `matched` is the name that what was typed begins."""

    library: str
    text: str
    matched: str
    package_note: str


def complete(situation: Situation, source: Source, cursor: Cursor) -> list[Completion]:
    """The best libraries for the import at the cursor, each in the form that people write."""
    catalogue = situation.model.catalogue
    completions: dict[int, Completion] = {}
    for library, imported in chain(
        _needed(situation, source, cursor), _likely(situation, source, cursor)
    ):
        matched = typed_name(catalogue, library, imported.module, cursor.prefix)
        if matched is None or library in completions:
            continue
        text = source.completion_text(cursor, imported)
        note = _package_note(situation, source, imported)
        completions[library] = Completion(catalogue.names[library], text, matched, note)
        if len(completions) == COUNT:
            break
    return list(completions.values())


def _needed(situation: Situation, source: Source, cursor: Cursor) -> list[tuple[int, Import]]:
    """The libraries that give the names in the clause or, with none there, the unbound ones."""
    givers: list[tuple[Import, int | None, float]] = []
    for name in cursor.names[:_UNBOUND_NAMES]:
        givers += situation.rankings.imports_for(name)
    if not cursor.names:
        near = max(0, cursor.span.start - _CHARACTERS_ABOVE), cursor.span.end + _CHARACTERS_BELOW
        for use in source.unbound_at(*near)[:_UNBOUND_NAMES]:
            givers += (found[:3] for found in imports_of(situation, use)[:1])
    standard = situation.model.catalogue.standard
    weights: dict[int, float] = {}
    statements: dict[int, Import] = {}
    for imported, library, weight in givers:
        if library is None or standard[library] or weight < _LEAST_PROBABILITY:
            continue
        if _fits(source, cursor, imported) and not situation.is_first_party(imported.module):
            weights[library] = weights.get(library, 0) + weight
            statements.setdefault(library, imported)
    return sorted(statements.items(), key=lambda item: -weights[item[0]])


def _likely(situation: Situation, source: Source, cursor: Cursor) -> Iterator[tuple[int, Import]]:
    catalogue = situation.model.catalogue
    scores = situation.rankings.next_imports
    if cursor.prefix:
        matching = matching_libraries(catalogue, cursor.prefix)
        scores, all_scores = np.full_like(scores, -np.inf), scores
        scores[matching] = all_scores[matching]
    for library in best_first(situation, scores):
        whole = Import(catalogue.names[library])
        # Where the rest of the statement is written already, only the module is left to choose.
        forms = catalogue.usual_imports(library)
        if not cursor.bare or cursor.names:
            forms = [whole, *forms]
        usual = (
            imported
            for imported in forms
            if (imported is whole or _fits(source, cursor, imported))
            and typed_name(catalogue, library, imported.module, cursor.prefix)
        )
        yield library, next(usual, whole)


def _fits(source: Source, cursor: Cursor, imported: Import) -> bool:
    """Whether the statement, as it was begun, can end as `imported`."""
    if cursor.form == "import" and imported.name:
        return source.completion_text(cursor, imported) != imported.module
    return cursor.form != "from" or bool(imported.name)


def _package_note(situation: Situation, source: Source, imported: Import) -> str:
    provided = provision(situation, imported, source.text)
    if provided is None:
        return "package unknown"
    return "declared" if provided.declared else f"needs {provided.package}"
