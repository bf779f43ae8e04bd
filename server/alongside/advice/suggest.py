"""The libraries worth knowing about in a context, each with its reason."""

from enum import StrEnum
from typing import NamedTuple
from urllib.parse import quote

from alongside.advice.companions import MOST_UNASKED, companions
from alongside.advice.context import Context
from alongside.advice.import_forms import usual_forms
from alongside.advice.reasons import reason_for
from alongside.advice.replacements import Replacement, replacements
from alongside.model.catalogue import Status
from alongside.source.imports import Import

_MOST_REPLACEMENTS = 3


class Kind(StrEnum):
    HANDMADE = "handmade"
    REPLACEMENT = "replacement"
    COMPANION = "companion"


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


def suggest(context: Context, count: int | None) -> list[Suggestion]:
    """Return `count` suggestions or, with None, as many as can be made with confidence."""
    rows = [_replacement_row(context, each) for each in replacements(context)[:_MOST_REPLACEMENTS]]
    named = {row.library for row in rows}
    rows += (
        suggestion(context, library, score, reason_for(context, library))
        for library, score in companions(context, count and count + len(rows)).items()
        if context.model.catalogue.names[library] not in named
    )
    return rows[: count or MOST_UNASKED]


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
