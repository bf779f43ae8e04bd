"""What a library is, what goes with it, and on what evidence."""

from typing import NamedTuple

from alongside.advice.situation import Situation, library_named
from alongside.advice.suggest import usual_import


class Companion(NamedTuple):
    """`together` of the `total` projects that use the explained library use this one too."""

    library: str
    package: str | None
    together: int
    total: int


class Explanation(NamedTuple):
    """`version` and `summary` are those of the installed package, and None without one."""

    library: str
    package: str | None
    standard: bool
    status: str
    successor: str | None
    repositories: int
    statement: str
    declared: bool
    version: str | None
    summary: str | None
    companions: list[Companion]


def explain(situation: Situation, name: str, count: int) -> Explanation:
    """Explain the module or package `name`. Raises UnknownLibraryError."""
    catalogue, project = situation.model.catalogue, situation.project
    identifier = library_named(situation.language, name)
    library = catalogue.library(identifier)
    installed = project.installed(library.package) if project and library.package else None
    return Explanation(
        library=library.name,
        package=library.package,
        standard=bool(catalogue.standard[identifier]),
        status=library.status,
        successor=library.successor,
        repositories=library.repositories,
        statement=situation.language.render(usual_import(situation, identifier)),
        declared=library.package in situation.context.declared,
        version=installed.version if installed else None,
        summary=installed.summary if installed else None,
        companions=[
            Companion(
                catalogue.names[other],
                catalogue.library(other).package,
                evidence.together,
                evidence.total,
            )
            for other, evidence in situation.model.companions(identifier)[:count]
        ],
    )
