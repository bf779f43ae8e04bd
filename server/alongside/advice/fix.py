"""The fixes on offer at a place in a file, best first."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from alongside.advice.companions import companions
from alongside.advice.context import Context
from alongside.advice.dependencies import (
    Declaration,
    Need,
    declare,
    manifests_for,
    needed,
    undeclared,
)
from alongside.advice.handmade import Handmade, handmade_at
from alongside.advice.import_versions import needs_own_package
from alongside.advice.missing_names import imports_of
from alongside.advice.suggest import usual_import
from alongside.ecosystems import ecosystem_of
from alongside.limits import LONGEST_SELECTION
from alongside.manifest import Manifest
from alongside.model.metadata import NO_JOB
from alongside.source.imports import Import
from alongside.source.source import ImportSite, Source, Style, Unbound
from alongside.text import Insertion, line_end, line_start

FIX_ALL = "Add all unambiguous missing imports"

# A selection of the whole file would otherwise bury the menu.
_NAMES_IN_SELECTION = 5
_NAMES_TRIED = 10
# On a very long line, only names within this many characters of the cursor are looked at.
_REACH = 200
# Up to this many characters, a cursor move can afford to look for all the missing names.
_SHORT_FILE = 6000


class Fix(NamedTuple):
    """Imports for the code at `offset`, a dependency, or both.

    It is `preferred` when an editor may apply it without showing the others. A `note` tells the
    user what is left to do.
    """

    title: str
    imports: tuple[Import, ...] = ()
    offset: int = 0
    declaration: Declaration | None = None
    preferred: bool = False
    note: str = ""


class Wanted(NamedTuple):
    """Which fixes to offer, and whether the caller is able to make an edit to a manifest."""

    missing_imports: bool = True
    missing_dependencies: bool = True
    related_imports: int = 5
    can_edit: Callable[[Manifest, list[Insertion]], bool] = lambda manifest, insertions: True


def fixes_at(context: Context, source: Source, start: int, end: int, wanted: Wanted) -> list[Fix]:
    """The fixes for a cursor or a selection.

    In a long file the one titled FIX_ALL has no imports yet: `fix_all` finds them when wanted.
    """
    end = min(end, start + LONGEST_SELECTION)
    fixes = _imports_on_lines(context, source, start, end, wanted) if wanted.missing_imports else []
    if fixes and len(source.text) <= _SHORT_FILE:
        everything = fix_all(context, source)
        if everything.imports and all(everything.imports != fix.imports for fix in fixes):
            fixes.append(everything)
    elif any(fix.preferred for fix in fixes):
        fixes.append(Fix(FIX_ALL))
    sites = [
        site
        for site in source.imports()
        if site.statement_span.start <= end and start <= site.statement_span.end
    ]
    if sites and wanted.missing_dependencies:
        fixes += _missing_dependencies(context, source, sites, wanted)
    if wanted.related_imports and any(_is_library(context, site, start) for site in sites):
        fixes += _related_imports(context, source, start, wanted)
    if wanted.related_imports:
        found = {each.pattern.key: each for each in handmade_at(context, source, start, end)}
        fixes += [_for_handmade(context, source, each, start, wanted) for each in found.values()][
            :_NAMES_IN_SELECTION
        ]
    return fixes


def fix_all(context: Context, source: Source) -> Fix:
    """The import of each name in the file that can mean only one thing."""
    sure = {
        candidate.statement: use.span.start
        for use in source.unbound()
        for candidate in imports_of(context, use)
        if candidate.sure and not source.needs_guard(candidate.statement)
        if not (
            is_loaded_once_declared(context) and needed(context, candidate.statement, source.text)
        )
    }
    # In a notebook the imports must come before the earliest use.
    return Fix(FIX_ALL, tuple(sure), min(sure.values(), default=0))


def insertions_for(context: Context, source: Source, fix: Fix) -> list[Insertion]:
    """What the fix adds to the source itself. Empty if its imports have no safe place."""
    return source.add_imports(fix.imports, fix.offset, _style(context))


def _style(context: Context) -> Style:
    project, path = context.project, context.path
    return Style(
        context.is_first_party,
        project.module_system if project else None,
        path is not None and ecosystem_of(context.language).is_type_stub(path),
    )


def _imports_on_lines(
    context: Context, source: Source, start: int, end: int, wanted: Wanted
) -> list[Fix]:
    """Return the fixes for the selected names, and then for the others on their lines."""
    text = source.text
    # A selection of whole lines ends at the start of the next.
    last = end if start < end == line_start(text, end) else line_end(text, end)
    lines = max(line_start(text, start), start - _REACH), min(last, end + _REACH)
    selected = source.unbound_at(start, end)
    names = {use.name for use in selected}
    uses = selected + [use for use in source.unbound_at(*lines) if use.name not in names]
    offers = (
        (use, [*_missing_imports(context, source, use, wanted)]) for use in uses[:_NAMES_TRIED]
    )
    fixes: dict[str, Fix] = {}
    is_selection_fixed = False
    for use, offered in islice((offer for offer in offers if offer[1]), _NAMES_IN_SELECTION):
        is_selection_fixed |= use.name in names
        for fix in offered:
            # The editor's automatic fix is for the name at the cursor, if there is one.
            preferred = fix.preferred and (use.name in names or not is_selection_fixed)
            fixes.setdefault(fix.title, fix._replace(preferred=preferred))
    return [*fixes.values()]


def _missing_imports(
    context: Context, source: Source, use: Unbound, wanted: Wanted
) -> Iterator[Fix]:
    candidates = imports_of(context, use)
    if not candidates or not source.takes_imports(use.span.start, _style(context)):
        return
    for candidate in candidates:
        fix = Fix(_title(context, candidate.statement), (candidate.statement,), use.span.start)
        both = _with_dependency(context, source, fix, wanted)
        if both and (not both.imports or needs_own_package(context, candidate.statement)):
            yield both
        else:
            preferred = candidate.sure and not source.needs_guard(candidate.statement)
            yield from filter(None, (fix._replace(preferred=preferred), both))


def _missing_dependencies(
    context: Context, source: Source, sites: list[ImportSite], wanted: Wanted
) -> Iterator[Fix]:
    needs = {found.package: found.dev for found in undeclared(context, sites, source.text)}
    for package, dev in list(needs.items())[:_NAMES_IN_SELECTION]:
        if declaration := declare(context, package, dev, source.text, wanted.can_edit):
            yield Fix(declaration.title, declaration=declaration)


def _related_imports(context: Context, source: Source, offset: int, wanted: Wanted) -> list[Fix]:
    if not source.takes_imports(offset, _style(context)):
        return []
    state = source.text, context.rankings, context.project and context.project.generation
    return [fix._replace(offset=offset) for fix in _suggested(context, source, wanted, state)]


@lru_cache(maxsize=1)  # The cursor moves along the imports, and the `state` stays as it was.
def _suggested(context: Context, source: Source, wanted: Wanted, state: Hashable) -> list[Fix]:
    """The import of each library that `suggest` names, with its dependency if that is lacking."""
    fixes = []
    project = context.project
    for library in [*companions(context, None)][: wanted.related_imports]:
        imported = usual_import(context, library)
        name = context.language.bound_name(imported)
        # Where a namespace spans files, the import would take over the project's own class.
        is_own = name and project and project.has_own_name(name)
        if not source.binds(name) and not (is_own and name in source.text):
            title = f"{context.language.verb} {context.model.catalogue.names[library]}"
            fix = Fix(title, (imported,))
            fix = _with_dependency(context, source, fix, wanted, brief=True) or fix
            job = _job_of(context, library)
            fixes.append(fix if job in title else fix._replace(title=f"{fix.title} — {job}"))
    return fixes


def _for_handmade(
    context: Context, source: Source, found: Handmade, offset: int, wanted: Wanted
) -> Fix:
    """Return the library's import and dependency, or a note where there is no import to add."""
    call, statement = found.choice.call, found.choice.statement
    origin = found.choice.package or "the standard library"
    is_named = call.partition(".")[0] == origin
    fix = Fix(f"Use {call}" if is_named else f"Use {call} from {origin}", offset=offset)
    note = f"{fix.title} in place of this code, which has been left as it is."
    if statement:
        both = _with_dependency(
            context, source, fix._replace(imports=(statement,)), wanted, brief=True
        )
        fix = both or fix._replace(imports=(statement,))
        name = context.language.bound_name(statement)
        if name and source.binds(name) and statement not in context.inputs.usage.imports:
            fix = fix._replace(imports=())
            note = f"Remove your own {name}, and then add: {context.language.render(statement)}"
        elif not insertions_for(context, source, fix):
            fix = fix._replace(imports=())
    return fix._replace(
        title=f"{fix.title} — {found.description}", note="" if fix.imports else note
    )


def _job_of(context: Context, library: int) -> str:
    """Return what the library is for, in a menu's few words."""
    metadata = context.model.metadata
    job = metadata.jobs[library, 0]
    return metadata.about(library).category or "" if job == NO_JOB else metadata.job_names[job]


def _is_library(context: Context, site: ImportSite, cursor: int) -> bool:
    """A selection that merely runs over an import is about something else."""
    own = site.relative or context.is_first_party(site.imported.module)
    return site.statement_span.start <= cursor and not own


def _with_dependency(
    context: Context, source: Source, fix: Fix, wanted: Wanted, *, brief: bool = False
) -> Fix | None:
    """Return the fix with its dependency, which a `brief` title does not name."""
    if not wanted.missing_dependencies:
        return None
    imported = fix.imports[0]
    need = needed(context, imported, source.text)
    if needs_own_package(context, imported):
        need = Need(imported.module, dev=False)
    declaration = declare(context, *need, source.text, wanted.can_edit) if need else None
    if declaration is None:
        return None
    # With no list at all, the package may well be installed somewhere unknown to the project.
    manifests = manifests_for(context, source.text)
    if not declaration.edits and not any(m.lists_dependencies for m in manifests):
        return None
    if is_loaded_once_declared(context):
        return Fix(declaration.title, declaration=declaration)
    step = f"{declaration.title[0].lower()}{declaration.title[1:]}"
    if brief:
        step = "declare it" if declaration.edits else "show how to install it"
    return fix._replace(title=f"{fix.title} and {step}", declaration=declaration)


def is_loaded_once_declared(context: Context) -> bool:
    autoloader = context.project.autoloader if context.project else None
    return autoloader is not None and autoloader.loads_declared(context.path)


def _title(context: Context, imported: Import) -> str:
    """Return the fix's title. It is not the statement, whose spelling depends on the file."""
    module, name, alias = imported
    renamed = f" as {alias}" if alias and alias != module else ""
    if name in ("", "default", "*"):
        return f"{context.language.verb} {module}{renamed}"
    return f"Import {name}{renamed} from {module}"
