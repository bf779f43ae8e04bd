"""Completion of a library's name inside an import statement."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from alongside.advice.dependencies import provision
from alongside.advice.missing import imports_of, unbound_below
from alongside.advice.situation import Situation
from alongside.advice.suggest import best_first
from alongside.advice.typed import matching_libraries, typed_name
from alongside.languages.source import Cursor, Source
from alongside.languages.usage import Import, Usage
from alongside.model.catalogue import Catalogue
from alongside.model.context import Context
from alongside.model.model import Model

COUNT = 25

# Each costs a ranking, and the first few say enough.
_NAMES = 6
_LEAST_PROBABILITY = 0.02
_REMEMBERED = 2048


class Completion(NamedTuple):
    """`text` replaces the cursor's span. `matched` is the name that what was typed begins."""

    library: str
    text: str
    matched: str
    package_note: str


def complete(situation: Situation, source: Source, cursor: Cursor) -> list[Completion]:
    """The best libraries for the import at the cursor, each in the form that people write."""
    catalogue = situation.model.catalogue
    declared = situation.context.declared if situation.path else None
    completions: dict[int, Completion] = {}
    for library, imported in chain(
        _needed(situation, source, cursor), _likely(situation, source, cursor)
    ):
        matched = typed_name(catalogue, library, imported.module, cursor.prefix)
        if matched is None or library in completions:
            continue
        text = source.completion_text(cursor, imported)
        note = _package_note(situation.model, declared, imported)
        completions[library] = Completion(catalogue.names[library], text, matched, note)
        if len(completions) == COUNT:
            break
    return list(completions.values())


def _needed(situation: Situation, source: Source, cursor: Cursor) -> list[tuple[int, Import]]:
    """The libraries that give the names in the clause or, with none there, the unbound ones."""
    givers: list[tuple[Import, int | None, float]] = []
    for name in cursor.names[:_NAMES]:
        givers += situation.rankings.imports_for(name)
    if not cursor.names:
        for use in islice(unbound_below(situation, source, cursor.span.end), _NAMES):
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
        forms = _usual_imports(catalogue, library)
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


_usual_imports = lru_cache(maxsize=_REMEMBERED)(Catalogue.usual_imports)


@lru_cache(maxsize=_REMEMBERED)
def _package_note(model: Model, declared: frozenset[str] | None, imported: Import) -> str:
    """`declared` is None for an unsaved file, which answers to no manifest.

    The environment is left out, as it is slow to read and would make this go stale.
    """
    language = model.catalogue.language
    context = Context(Usage(), declared=declared or frozenset())
    provided = provision(Situation(language, model, context), imported)
    if provided is None:
        return "package unknown"
    if provided.declared:
        return "declared"
    if provided.package not in map(
        language.normalise_package, language.library_names(imported.module)
    ):
        return f"needs {provided.package}"
    return "" if declared is None else "not declared"
