"""The libraries worth knowing about in a context, each with its reason."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple, TypedDict
from urllib.parse import quote

import numpy as np

from alongside.advice.companions import MOST_UNASKED, companions
from alongside.advice.context import Context
from alongside.advice.fitting import files_in
from alongside.advice.handmade import Handmade, handmade_by_library
from alongside.advice.import_forms import usual_forms
from alongside.advice.reasons import reason_for
from alongside.advice.replacements import Replacement, replacements
from alongside.model.catalogue import Status
from alongside.model.model import FEW_FILES
from alongside.model.sparse import ids
from alongside.source.imports import Import

_MOST_REPLACEMENTS = 3
_MINOR = 4
"""A project with this many times fewer libraries than another is its tests, tools or a layer."""
_FEW_PROJECTS = 3
"""More than this in one language are taken for one code base, even if no workspace joins them."""
_MOST_HANDMADE = 3
"""In each ten rows that are asked for."""


class Kind(StrEnum):
    HANDMADE = "handmade"
    REPLACEMENT = "replacement"
    COMPANION = "companion"


class Location(TypedDict):
    """`path` is absolute, or None for an unsaved file. `line` counts from 1."""

    path: str | None
    line: int


class Suggestion(NamedTuple):
    """`library` is the import name, `package` what to install, `statement` the usual import.

    `statement` is None for a tool or plug-in that nobody imports. `description` is model-written.
    """

    library: str
    package: str | None
    score: float
    reason: str
    statement: str | None
    private: bool
    category: str | None
    description: str | None
    keywords: list[str]
    status: str
    link: str | None
    kind: str = Kind.COMPANION
    replaces: str | None = None
    """The package that a replacement takes the place of."""
    project: str | None = None
    """Where a folder holds several projects: the row's own folder, and its language."""
    at: Location | None = None
    """Where the code does by hand what the library does."""
    other_places: int = 0


def suggest(context: Context, count: int | None, is_new: bool | None = None) -> list[Suggestion]:
    """Return `count` suggestions or, with None, as many as can be made with confidence."""
    length = count or MOST_UNASKED
    most = max(_MOST_HANDMADE, length * _MOST_HANDMADE // MOST_UNASKED)
    handmade = handmade_by_library(context, minor_too=bool(count or context.source))
    rows = [_handmade_row(context, places) for places in handmade[:most]]
    rows += (_replacement_row(context, each) for each in replacements(context)[:_MOST_REPLACEMENTS])
    if len(rows) >= length:
        return rows[:length]
    catalogue, metadata = context.model.catalogue, context.model.metadata
    named = [n for row in rows if row.package for n in catalogue.for_package(row.package)]
    if count is None:  # One library is enough for a job that is done by hand.
        chosen = (places[0].library for places in handmade[:most])
        named += np.flatnonzero(
            metadata.sharing_a_job(ids(n for n in chosen if n is not None))
        ).tolist()
    found = companions(context, count and count - len(rows), is_new, named)
    rows += (suggestion(context, n, score, reason_for(context, n)) for n, score in found.items())
    return rows[:length]


def suggest_for_each(projects: Mapping[str, Context]) -> list[Suggestion]:
    """Return each project's default list. One code base hears of a library only once."""
    found: dict[str, list[Suggestion]] = {}
    by_size = sorted(projects.items(), key=lambda each: -_size(each[1]))
    for language in {context.language for context in projects.values()}:
        found.update(_lists({label: each for label, each in by_size if each.language is language}))
    return [row for label in projects for row in found[label]]


def _lists(projects: Mapping[str, Context]) -> Iterator[tuple[str, list[Suggestion]]]:
    """Yield the lists of one language's projects, which come largest first."""
    contexts = [*projects.values()]
    if len(contexts) <= _FEW_PROJECTS and not any(map(_is_member, contexts)):
        for label, context in projects.items():
            rows = suggest(context, None, None if context.rankings.in_use else False)
            yield label, [row._replace(project=label) for row in rows]
        return
    catalogue, metadata = contexts[0].model.catalogue, contexts[0].model.metadata
    known = set[str]().union(*(context.inputs.declared for context in contexts))
    is_new = sum(map(files_in, contexts)) < FEW_FILES
    # In one code base, what one project has chosen for a job holds for the others.
    declared = ids(n for package in known for n in catalogue.for_package(package)[:1] if not is_new)
    is_rival = metadata.sharing_a_job(declared, filled_once=True) & ~metadata.is_plugin
    replaced = set[str | None]()
    for label, context in projects.items():
        # A member's context has its root's packages too, and a root may have only members.
        is_minor = _MINOR * _size(context) < _size(contexts[0]) or not context.rankings.in_use
        is_minor |= 2 * _size(context) < len(context.inputs.declared)
        rows = []
        for row in suggest(context, None, is_new and not is_minor):
            package = context.language.normalise_package(row.package or row.library)
            is_settled = package in known or is_rival[catalogue.for_package(package)[:1]].any()
            if row.kind == Kind.COMPANION and is_settled:
                continue
            if row.kind != Kind.REPLACEMENT or row.replaces not in replaced:
                rows.append(row._replace(project=label))
                known.add(package)
                replaced.add(row.replaces)
        yield label, rows


def _size(context: Context) -> int:
    """Return how many packages the project's own manifests declare."""
    project = context.project
    own = (m for m in project.manifests if m.path.parent == project.root) if project else ()
    return len({dependency.package for manifest in own for dependency in manifest.dependencies})


def _is_member(context: Context) -> bool:
    project = context.project
    names = (manifest.name for manifest in project.manifests) if project else ()
    return any(project and name and project.has_member(name) for name in names)


def _replacement_row(context: Context, found: Replacement) -> Suggestion:
    old, new, reason = found
    row = suggestion(context, new if isinstance(new, int) else old, 0, reason)
    if isinstance(new, str):
        row = row._replace(
            library=new,
            package=None,
            statement=None,
            description=None,
            status=Status.STANDARD,
            link=None,
        )
    return row._replace(
        kind=Kind.REPLACEMENT, replaces=context.model.catalogue.library(old).package
    )


def _handmade_row(context: Context, places: list[Handmade]) -> Suggestion:
    """Return the row for a library's first place. Its score is the log-probability of certainty."""
    first, others = places[0], len(places) - 1
    choice, reason = first.choice, f"{first.description}: use {first.choice.call}"
    if others:
        reason += f" (and in {others} other place{'s' * (others > 1)})"
    if first.library is None:
        row = Suggestion(
            first.name, None, 0.0, reason, None, False, None, None, [], Status.STANDARD, None
        )
    else:
        row = suggestion(context, first.library, 0.0, reason)._replace(package=choice.package)
    return row._replace(
        statement=choice.statement and context.language.render(choice.statement),
        kind=Kind.HANDMADE,
        at=Location(path=str(first.path) if first.path else None, line=first.finding.line),
        other_places=others,
    )


def suggestion(context: Context, number: int, score: float, reason: str) -> Suggestion:
    library, about = context.model.catalogue.library(number), context.model.metadata.about(number)
    statement = usual_import(context, number) if library.importable else None
    return Suggestion(
        library=library.name,
        package=library.package,
        score=round(float(score), 3),
        reason=reason,
        statement=statement and context.language.render(statement),
        private=library.private,
        category=about.category,
        description=about.description,
        keywords=[],
        status=library.status,
        link=link_to(context, number),
    )


def link_to(context: Context, number: int) -> str | None:
    """A library's repository, or else its package's page at deps.dev."""
    library, system = context.model.catalogue.library(number), context.language.deps_dev
    if library.private:  # The registry could only speak of a stranger's namesake.
        return None
    if repository := context.model.metadata.about(number).repository:
        return f"https://github.com/{repository}"
    if not library.package or not system:
        return None
    return f"https://deps.dev/{system}/{quote(library.package, safe='')}"


def usual_import(context: Context, library: int) -> Import:
    return next(iter(usual_forms(context, library)), Import(context.model.catalogue.names[library]))
