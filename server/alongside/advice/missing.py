"""Which import a missing name wants, given its context and the way that it is used."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from alongside.advice.context import Context
from alongside.advice.namespaces import openings_for
from alongside.advice.trust import (
    Candidate,
    Trust,
    is_in_use,
    is_telling,
    may_be_a_librarys,
    trust_in,
)
from alongside.advice.uses import (
    denoted,
    family,
    fit,
    is_automatic,
    is_rival,
    settled_import,
    tools_globals,
    with_standard,
    with_submodule,
)
from alongside.model.catalogue import Catalogue
from alongside.model.model import NameFix
from alongside.model.project_imports import ProjectImports
from alongside.source.imports import Import
from alongside.source.source import Source, Unbound

_OFFERED = 4
_LEAST_SHARE = 0.03
_SURE_SHARE = 0.9

_CHARACTERS_BELOW = 4000
# How libraries' names are used: `np.`, `Flask(`, `<Link`, `@task`, `Str::`, `Request $`.
_LIBRARY_USE = re.compile(r"(?<![\w$.])(?:(?<=[<@])[\w$]++|[\w$]++(?=[.(]|::| \$))")
_SEEMS_BOUND = r"{name}(?<![\w$.]{name})(?: ?=|,| in |(?<=def {name})|(?<=class {name}))"


def imports_of(context: Context, use: Unbound) -> list[Candidate]:
    """The imports worth offering for a name, best first."""
    if context.language.opens_namespaces:
        return openings_for(context, use)
    if _is_in_scope(context, use):
        return []
    if settled := settled_import(context.language, use):
        if context.is_first_party(settled.module):
            return []
        return [Candidate(settled, context.model.catalogue.find(settled.module), 1.0, True)]
    if known := context.language.known_import(use):
        return _from_table(context, known, use)
    by_meaning: dict[str, float] = defaultdict(float)
    by_module: dict[str, float] = defaultdict(float)
    offered: dict[str, tuple[NameFix, Trust]] = {}
    supplied, ignored = tools_globals(context, use.name), context.preferences.ignored
    fixes = with_standard(context, use.name, context.rankings.imports_for(use.name))
    for fix in [*supplied, *(fix for fix in fixes if not supplied or is_in_use(context, fix))]:
        fitness = 0.0 if is_rival(context, fix.statement, use.name) else fit(context, fix, use)
        statement = with_submodule(context, fix.statement, use)
        meaning = denoted(statement)
        # A rival that is too weak to offer still casts its doubt on the others.
        by_meaning[meaning] += fix.probability * fitness
        by_module[family(statement)] += fix.probability * fitness
        if fix.library in ignored and not is_in_use(context, fix):
            continue
        if is_automatic(context, fix, use.name):
            continue
        if fitness and (trust := Trust.SURE if fix in supplied else trust_in(context, fix, use)):
            offered.setdefault(meaning, (fix._replace(statement=statement), trust))
    total = sum(by_meaning.values()) or 1.0
    candidates: list[Candidate] = []
    for meaning in sorted(offered, key=by_meaning.__getitem__, reverse=True)[:_OFFERED]:
        (statement, library, _), trust = offered[meaning]
        share = by_meaning[meaning] / total
        support = max(by_meaning[meaning], by_module[family(statement)])
        unrivalled = not candidates and support >= _SURE_SHARE * total
        unrivalled = unrivalled and not _has_two_meanings(context, use)
        # An import would take the name from a wildcard that has it, and change the program.
        unrivalled &= not use.wildcards or context.language.is_standard(statement.module)
        if share >= _LEAST_SHARE:
            candidates.append(
                Candidate(statement, library, share, unrivalled and trust is Trust.SURE)
            )
    return candidates


def _has_two_meanings(context: Context, use: Unbound) -> bool:
    """Whether the project's other files take the name from several modules, however unevenly."""
    inputs, language = context.inputs, context.language
    usual = inputs.habits.bindings(use.name, inputs.file) if inputs.habits else ()
    named = (each for each in usual if each.name == use.name and language.suits(each, use))
    return len(set(map(family, named))) > 1


def _from_table(context: Context, known: Import, use: Unbound) -> list[Candidate]:
    fix = NameFix(known, context.model.catalogue.find(known.module), 1.0)
    is_had = context.language.is_standard(known.module) or is_in_use(context, fix)
    if context.is_first_party(known.module) or (
        fix.library in context.preferences.ignored and not is_had
    ):
        return []
    return [Candidate(*fix, sure=is_had or is_telling(use.name))]


def _is_in_scope(context: Context, use: Unbound) -> bool:
    """Whether the file has the name from its own namespace, or from one that it imports whole."""
    project, habits = context.project, context.inputs.habits
    opened = use.namespace, *use.wildcards
    if project and any(project.defines(each, use.name, context.path) for each in opened):
        return True
    if not use.wildcards:
        return False
    known = [seen.statement for seen in context.model.catalogue.statements(use.name)]
    known += habits.bindings(use.name, "") if habits else ()
    known += (fix.statement for fix in tools_globals(context, use.name))
    return any(statement.module in use.wildcards for statement in known)


def unbound_below(context: Context, source: Source, offset: int) -> Iterator[Unbound]:
    """The unbound names that some library gives, in a few screenfuls of code after `offset`.

    Scope analysis of that much code takes longer than a completion may, so only the names that
    could matter are put to it.
    """
    if context.language.opens_namespaces:
        uses = source.unbound_at(offset, offset + _CHARACTERS_BELOW)
        yield from (
            u for u in uses if not all(g.is_standard for g in context.language.name_providers(u))
        )
        return
    inputs = context.inputs
    imported = set(map(context.language.bound_name, inputs.usage.imports))
    code = source.text[offset : offset + _CHARACTERS_BELOW]
    if tabled := source.mentions(offset, offset + len(code), context.language.known_import):
        yield from (use for site in tabled for use in source.unbound_at(*site.module_span))
    for start, name in _library_like(context.model.catalogue, inputs.habits, code):
        if name not in imported:
            uses = source.unbound_at(offset + start, offset + start + len(name))
            yield from (use for use in uses if use.name == name)


@lru_cache(maxsize=1)  # The code below an import stays the same while that is being typed.
def _library_like(
    catalogue: Catalogue, habits: ProjectImports | None, code: str
) -> list[tuple[int, str]]:
    """The names in the code that some import is known to bind, with where each is first used."""
    first_uses = {found[0]: found.start() for found in reversed([*_LIBRARY_USE.finditer(code)])}
    return sorted(
        (start, name)
        for name, start in first_uses.items()
        if may_be_a_librarys(catalogue, name) or (habits and habits.bindings(name, ""))
        if not re.search(_SEEMS_BOUND.format(name=re.escape(name)), code)
    )
