"""Completion of a library's name inside an import statement."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice, takewhile
from math import inf
from typing import NamedTuple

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
_DECLARED = "declared"


class Completion(NamedTuple):
    """`text` replaces the cursor's span. `matched` is the name that what was typed begins."""

    library: str
    text: str
    matched: str
    package_note: str


class Completer:
    """Completes the import at a cursor, and goes on doing so as its name is typed.

    More letters leave the rest of the file as it was, so it is not read again for them.
    """

    def __init__(self, situation: Situation, source: Source, cursor: Cursor) -> None:
        self._situation = situation
        self._source = source
        self._cursor = cursor
        self._declared = situation.context.declared if situation.path else None
        self._needed = _needed(situation, source, cursor)
        self._rest = source.text[cursor.span.start + len(cursor.prefix) : cursor.span.end]
        self._scores = situation.rankings.next_imports
        # A file often has several `from` statements for one library.
        is_by_parts = cursor.form == "from" or situation.language.opens_namespaces
        present = situation.rankings.in_file if is_by_parts else ()
        project = situation.project
        self._opened = {i.module for i in situation.context.usage.imports if not any(i[1:])}
        self._opened |= project.open_namespaces if project else set()
        self._present = [i for i in sorted(present) if situation.model.catalogue.advisable[i]]
        self._by_name: dict[int, Completion] = {}

    def complete(self, typed: str) -> list[Completion]:
        """The best libraries that match, each in the form that people write."""
        if typed and self._is_whole(typed):
            return []
        return self._best(typed)

    def _is_whole(self, typed: str) -> bool:
        """Whether the user may be done with the name, so that Enter must start a new line."""
        situation = self._situation
        catalogue, project = situation.model.catalogue, situation.project
        library = catalogue.find(typed)
        return (
            situation.language.is_standard(typed)
            or situation.is_first_party(typed)
            or any(i.module == typed for i in situation.context.usage.imports)
            or situation.language.normalise_package(typed) in situation.context.declared
            or bool(project and project.installed_provider(typed))
            or (library is not None and bool(catalogue.advisable[library]))
        ) and typed[-1] not in "./\\"

    def _best(self, typed: str) -> list[Completion]:
        completions: dict[int, Completion] = {}
        for library, imported in (*self._written(typed), *self._needed):
            if found := self._completion(library, imported, typed):
                completions.setdefault(library, found)
        for library in self._ranked(typed):
            if len(completions) >= COUNT:
                break
            if library not in completions and (found := self._usual(library, typed)):
                completions[library] = found
        return list(completions.values())

    def _ranked(self, typed: str) -> Iterator[int]:
        if not typed:
            return best_first(self._situation, self._scores)
        # The matches are mostly few, and then a call of numpy costs more than it saves.
        score = self._scores.data.__getitem__
        matches = matching_libraries(self._situation.model.catalogue, typed)
        ranked = sorted(matches, key=score, reverse=True)
        return chain(self._present, takewhile(lambda library: score(library) > -inf, ranked))

    def _written(self, typed: str) -> list[tuple[int, Import]]:
        """The submodule that the cursor is in the middle of, which its library must not cut off."""
        if not self._rest:
            return []
        catalogue, module = self._situation.model.catalogue, typed + self._rest
        library = catalogue.find(module)
        if library is None or catalogue.names[library] == module:
            return []
        is_offered = catalogue.advisable[library] and not self._situation.is_first_party(module)
        return [(library, Import(module))] if is_offered else []

    def _usual(self, library: int, typed: str) -> Completion | None:
        """While the library's own name is being typed, its form stays the same."""
        known = self._by_name.get(library)
        if known and known.library.lower().startswith(typed.lower()):
            return known
        if self._situation.is_first_party(self._situation.model.catalogue.names[library]):
            return None
        for imported in self._forms(library):
            if found := self._completion(library, imported, typed):
                if found.library.lower().startswith(typed.lower()):
                    self._by_name[library] = found
                return found
        return None

    def _forms(self, library: int) -> Iterator[Import]:
        """The ways to import a library that suit the statement, best first."""
        catalogue, cursor = self._situation.model.catalogue, self._cursor
        whole = Import(catalogue.names[library])
        if self._situation.language.opens_namespaces:
            # A library's own name need not be a namespace, and each is opened only once.
            forms = _usual_imports(catalogue, library) or [whole]
            forms = sorted(forms, key=lambda form: form != whole)
            yield from (form for form in forms if form.module not in self._opened)
            return
        if cursor.names or not cursor.bare or library in self._present:
            yield whole  # Only the module is left to write, or the usual names may be had already.
        for imported in _usual_imports(catalogue, library):
            if _fits(self._source, cursor, imported):
                yield imported
        yield whole

    def _completion(self, library: int, imported: Import, typed: str) -> Completion | None:
        model = self._situation.model
        matched = typed_name(model.catalogue, library, imported.module, typed)
        # Where a class is written after its module, typing may go on into the class's name.
        is_past_module = typed.startswith(imported.module) and bool(imported.name)
        if matched is None and not is_past_module:
            return None
        text = self._source.completion_text(self._cursor, imported)
        if matched is None and not text.lower().startswith(typed.lower()):
            return None
        matched = matched or text
        note = _package_note(model, self._declared, imported)
        if note != _DECLARED and self._situation.is_brought(library):
            note = ""
        if model.catalogue.private[library]:
            note = f"private; {note}" if note else "private"
        return Completion(model.catalogue.names[library], text, matched, note)


def _needed(situation: Situation, source: Source, cursor: Cursor) -> list[tuple[int, Import]]:
    """The libraries that give the names in the clause or, with none there, the unbound ones."""
    givers: list[tuple[Import, int | None, float]] = []
    for name in cursor.names[:_NAMES]:
        givers += situation.rankings.imports_for(name)
    if not cursor.names:
        for use in islice(unbound_below(situation, source, cursor.span.end), _NAMES):
            givers += (found[:3] for found in imports_of(situation, use)[:1])
    standard, ignored = situation.model.catalogue.standard, situation.preferences.ignored
    weights: dict[int, float] = {}
    statements: dict[int, Import] = {}
    for imported, library, weight in givers:
        if (
            library is None
            or standard[library]
            or library in ignored
            or weight < _LEAST_PROBABILITY
        ):
            continue
        if _fits(source, cursor, imported) and not situation.is_first_party(imported.module):
            weights[library] = weights.get(library, 0) + weight
            statements.setdefault(library, imported)
    return sorted(statements.items(), key=lambda item: -weights[item[0]])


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
        return _DECLARED
    namesakes = map(language.normalise_package, language.library_names(imported.module))
    if language.normalise_package(provided.package) not in namesakes:
        return f"needs {provided.package}"
    return "" if declared is None else "not declared"
