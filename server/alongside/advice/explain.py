"""What a library is, what goes with it, and on what evidence."""

from itertools import islice
from typing import NamedTuple

from alongside.advice.dependencies import Provision, provision
from alongside.advice.situation import Situation, library_named
from alongside.advice.suggest import usual_import
from alongside.languages.source import ImportSite
from alongside.languages.usage import Import
from alongside.model.catalogue import Status

_NO_LIBRARY = Status.LOCAL, Status.NAMESPACE


class Companion(NamedTuple):
    """`together` of the `total` projects that use the explained library use this one too.

    For a private one, those are the team's projects.
    """

    library: str
    package: str | None
    together: int
    total: int
    private: bool


class Explanation(NamedTuple):
    """`version` and `summary` are those of the installed package, and None without one."""

    library: str
    package: str | None
    standard: bool
    private: bool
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
    library = library_named(situation.language, name)
    imported = Import(situation.model.catalogue.names[library])
    return _explain(situation, library, provision(situation, imported), count)


def explain_import(situation: Situation, site: ImportSite, count: int) -> Explanation | None:
    """None for the project's own modules and the standard library, which other tools know."""
    module, name, _ = site.imported
    if site.relative or situation.language.is_standard(module) or situation.is_first_party(module):
        return None
    catalogue = situation.model.catalogue
    library = catalogue.find(module, name)
    provided = provision(situation, site.imported)
    if library is not None and catalogue.library(library).status not in _NO_LIBRARY:
        return _explain(situation, library, provided, count)
    return _installed_only(situation, module, provided) if provided else None


def explain_dependency(situation: Situation, package: str, count: int) -> Explanation | None:
    provided = Provision(package, declared=True)
    libraries = situation.model.catalogue.for_package(package)
    if not libraries:
        return _installed_only(situation, package, provided)
    return _explain(situation, libraries[0], provided, count)


def _explain(
    situation: Situation, identifier: int, provided: Provision | None, count: int
) -> Explanation:
    catalogue = situation.model.catalogue
    library = catalogue.library(identifier)
    package = provided.package if provided else library.package
    installed = situation.project.installed(package) if situation.project and package else None
    # What goes with a bare namespace, such as `google`, is chance.
    beside = () if library.status is Status.NAMESPACE else situation.model.companions(identifier)
    evidence_for = dict(beside)
    companions = (
        (other, evidence_for[other])
        for other in situation.preferences.arrange(evidence_for)
        if not situation.is_first_party(catalogue.names[other])
    )
    return Explanation(
        library=library.name,
        package=package,
        standard=bool(catalogue.standard[identifier]),
        private=library.private,
        status=library.status,
        successor=library.successor,
        repositories=library.repositories,
        statement=situation.language.render(usual_import(situation, identifier)),
        declared=provided is not None and provided.declared,
        version=installed.version if installed else None,
        summary=installed.summary if installed else None,
        companions=[
            Companion(
                catalogue.names[other],
                catalogue.library(other).package,
                evidence.together,
                evidence.total,
                bool(catalogue.private[other]),
            )
            for other, evidence in islice(companions, count)
        ],
    )


def _installed_only(situation: Situation, name: str, provided: Provision) -> Explanation | None:
    """A private or rare package, which only its installed metadata can speak for."""
    installed = situation.project.installed(provided.package) if situation.project else None
    if installed is None:
        return None
    return Explanation(
        library=name,
        package=provided.package,
        standard=False,
        private=False,
        status=Status.UNCONFIRMED,
        successor=None,
        repositories=0,
        statement=situation.language.render(Import(name)),
        declared=provided.declared,
        version=installed.version,
        summary=installed.summary,
        companions=[],
    )
