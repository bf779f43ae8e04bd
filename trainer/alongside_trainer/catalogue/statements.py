"""How people write each library's import, and which imports bind each name."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

from alongside.model.catalogue import SAME, WRITABLE_IMPORT, Status
from alongside.model.packages import TextTable
from alongside.source.imports import Import
from alongside.source.language import Language
from alongside_trainer.catalogue.corrections import Corrections
from alongside_trainer.catalogue.entries import Entry
from alongside_trainer.catalogue.naming import Naming
from alongside_trainer.corpus.tables import Corpus

_USUAL_COUNT = 3
_UNDATED_WEIGHT = 0.1
_DATED_TO_KNOW_A_LIBRARY = 10
_GENERATED = re.compile(r"_\w+|\w+_1")  # Names that compilers and code generators make up.


class _Form(NamedTuple):
    """`dated` counts repositories with a year; the others are mostly old snippets."""

    statement: Import
    entry: Entry
    bound_name: str
    repositories: int
    dated: int
    projects: int


def statement_sections(
    corpus: Corpus,
    language: Language,
    entries: list[Entry],
    naming: Naming,
    corrections: Corrections,
) -> dict[str, Any]:
    spellings = {naming.library_of(s.module, s.name): s for s in corrections.spellings}
    by_library, by_name = defaultdict(list), defaultdict(list)
    for form in _current_forms(corpus, language, entries, naming, corrections):
        spelling = spellings.get(form.entry.name)
        is_rival = spelling and language.bound_name(spelling) == form.bound_name
        if is_rival and spelling != form.statement:
            continue
        by_library[form.entry.name].append(form)
        if form.bound_name and _is_worth_offering(form):
            by_name[form.bound_name].append(form)
    active = {e.name: e for e in entries if e.is_module and e.status is Status.ACTIVE}
    for statement in corrections.names:
        name = language.bound_name(statement)
        owner = active.get(naming.library_of(statement.module, statement.name))
        if owner and all(form.entry != owner for form in by_name[name]):
            by_name[name].append(_Form(statement, owner, name, 1, 0, 0))
    given = {(name, form.entry.name) for name, forms in by_name.items() for form in forms}
    for form in (form for forms in by_library.values() for form in forms):
        if form.entry.status is not Status.ACTIVE or "._" in form.statement.module:
            continue
        for statement in naming.implied_imports(form.statement):
            name = language.bound_name(statement)
            if name and (name, form.entry.name) not in given:
                given.add((name, form.entry.name))
                by_name[name].append(_Form(statement, form.entry, name, 0, 0, 0))
    # A small corpus may have no file that imports a library, which the corrections can still spell.
    for entry in entries:
        spelling = spellings.get(entry.name)
        name = language.bound_name(spelling) if spelling and entry.status is Status.ACTIVE else ""
        if spelling and name and (name, entry.name) not in given:
            by_name[name].append(_Form(spelling, entry, name, 1, 0, 0))

    def usual(entry: Entry) -> str:
        if not entry.is_module or entry.is_outdated:
            return ""
        found = [spellings[entry.name]] if entry.name in spellings else []
        found += [
            statement for statement in _ranked(by_library[entry.name]) if statement not in found
        ]
        return "\t".join(
            " ".join((module.replace(entry.name, SAME, 1), name, alias)).rstrip()
            for module, name, alias in found[:_USUAL_COUNT] or naming.plain_imports(entry.name)
        )

    return {
        "usual_imports": "\n".join(map(usual, entries)),
        "statements": TextTable.encode({name: _row(forms) for name, forms in by_name.items()}),
    }


def _current_forms(
    corpus: Corpus,
    language: Language,
    entries: list[Entry],
    naming: Naming,
    corrections: Corrections,
) -> list[_Form]:
    users: dict[Import, list[tuple[str, str]]] = defaultdict(list)
    for file in corpus.files:
        home = file.repo, file.project  # Shared, and kept in lists: there may be tens of millions.
        for statement in file.usage.imports:
            users[statement].append(home)
    dated = {file.repo for file in corpus.files if file.year}
    modules = {entry.name: entry for entry in entries if entry.is_module}

    forms = []
    dated_users: dict[str, set[str]] = defaultdict(set)
    for statement, projects in sorted(users.items()):
        entry = modules.get(naming.library_of(statement.module, statement.name))
        places = (f"{statement.module}.{statement.name}", *language.library_names(statement.module))
        is_obsolete = not corrections.obsolete.isdisjoint(places)
        if (
            entry
            and not (is_obsolete or entry.is_outdated)
            and WRITABLE_IMPORT.fullmatch(" ".join(statement))
        ):
            repositories = {repo for repo, _ in projects}
            dated_users[entry.name] |= repositories & dated
            counts = len(repositories), len(repositories & dated), len({*projects})
            forms.append(_Form(statement, entry, language.bound_name(statement), *counts))

    current_modules = {form.statement.module for form in forms if form.dated}
    current_names = {(form.entry.name, form.bound_name) for form in forms if form.dated}

    def has_moved(form: _Form) -> bool:
        """Only undated files write it, and today's files get the library or name elsewhere."""
        if form.dated or len(dated_users[form.entry.name]) < _DATED_TO_KNOW_A_LIBRARY:
            return False
        return (
            form.entry.status is Status.STANDARD
            or form.statement.module not in current_modules
            or (form.entry.name, form.bound_name) in current_names
        )

    return [form for form in forms if not has_moved(form)]


def _is_renaming(statement: Import) -> bool:
    return bool(statement.alias) and statement.name not in ("", "default", "*")


def _is_worth_offering(form: _Form) -> bool:
    if form.entry.status in (Status.LOCAL, Status.NAMESPACE, Status.MALICIOUS):
        return False
    if form.repositories > 1:
        return True
    is_personal = _is_renaming(form.statement) or _GENERATED.fullmatch(form.bound_name)
    is_real = form.entry.status in (Status.ACTIVE, Status.STANDARD)
    return is_real and not (is_personal and form.projects == 1)


def _ranked(forms: list[_Form]) -> list[Import]:
    binds_a_name = any(form.bound_name for form in forms)

    def is_usable(form: _Form) -> bool:
        module, name, _ = form.statement
        if not form.bound_name:
            # `require("dotenv").config()` is recorded like an import for its effects alone.
            return not name and (module != form.entry.name or not binds_a_name)
        if "._" in module or _GENERATED.fullmatch(form.bound_name):
            return False
        return form.repositories > 1 or not _is_renaming(form.statement)

    def rank(form: _Form) -> tuple[float, int, int]:
        votes = form.dated + _UNDATED_WEIGHT * (form.repositories - form.dated)
        return -votes, -form.projects, len(form.statement.module)

    return [form.statement for form in sorted(filter(is_usable, forms), key=rank)]


def _row(forms: list[_Form]) -> str:
    cells = []
    for form in sorted(forms, key=lambda form: (-form.repositories, -form.projects)):
        module, *parts = form.statement
        name, alias = (SAME if part == form.bound_name else part for part in parts)
        cells.append(f"{module} {name} {alias} {form.repositories} {form.projects}")
    return "\t".join(cells)
