"""What a library is, what goes with it and on what evidence, and what could replace it."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from alongside.advice.companions import companions_of
from alongside.advice.context import Context, library_named
from alongside.advice.dependencies import Provision, provision
from alongside.advice.facts import Facts, own_facts, public_facts
from alongside.advice.licences import Copyleft
from alongside.advice.suggest import link_to, usual_import
from alongside.manifest import Dependency
from alongside.model.catalogue import Status
from alongside.model.metadata import BUILT_IN
from alongside.model.neighbours import living_rivals
from alongside.model.packages import Packages
from alongside.source.imports import Import
from alongside.source.source import ImportSite

_ALTERNATIVES = 4


class Companion(NamedTuple):
    """`together` of the `total` projects that use the explained library use this one too.

    For a private one, those are the team's projects.
    """

    library: str
    package: str | None
    together: int
    total: int
    private: bool
    description: str | None


class Explanation(NamedTuple):
    """`version` is the installed one or else, if `locked`, the lock file's.

    `summary` is the installed package's, and `description` is model-written. The `latest` version
    and the month in which it was `released` are as they stood at `date`. `licence_version` is set
    if the licence is known only for that other version. A package is `brought` by a declared one.
    """

    library: str
    package: str | None
    status: str
    statement: str | None
    declared: bool
    version: str | None
    summary: str | None
    keywords: list[str]
    companions: list[Companion]
    alternatives: list[str]
    brought: bool = False
    standard: bool = False
    private: bool = False
    successor: str | None = None
    repositories: int = 0
    description: str | None = None
    category: str | None = None
    licence: str | None = None
    latest: str | None = None
    released: str | None = None
    date: str | None = None
    link: str | None = None
    locked: bool = False
    licence_version: str | None = None
    licence_change: str | None = None
    copyleft: Copyleft | None = None
    instead: str | None = None
    """What new projects choose, if this library is dated."""


def explain(context: Context, name: str, count: int) -> Explanation:
    """Explain the module or package `name`. Raises UnknownLibraryError."""
    library = library_named(context.language, name)
    catalogue, package = context.model.catalogue, context.language.normalise_package(name)
    provided = provision(context, Import(catalogue.names[library]))
    # Whoever asks about pycrypto must not be told pycryptodome's facts.
    if catalogue.find(name) is None and package in catalogue.library(library).providers[1:]:
        declared = package in context.inputs.declared
        provided = Provision(catalogue.packages.spelled(package), declared)
    return explain_library(context, library, provided, count)


def explain_import(context: Context, site: ImportSite, count: int) -> Explanation | None:
    """None for the project's own modules and the standard library, which other tools know."""
    module, name, _ = site.imported
    if site.relative or context.language.is_standard(module) or context.is_first_party(module):
        return None
    catalogue = context.model.catalogue
    library = catalogue.find(module, name)
    provided = provision(context, site.imported)
    if library is not None and catalogue.library(library).status.is_library:
        return explain_library(context, library, provided, count)
    return _installed_only(context, module, provided) if provided else None


def explain_dependency(context: Context, dependency: Dependency, count: int) -> Explanation | None:
    """One that comes from a path or an address may be any package at all, whatever its name."""
    provided = Provision(dependency.package, declared=True)
    libraries = context.model.catalogue.for_package(dependency.package)
    if not libraries or not dependency.from_registry:
        return _installed_only(context, dependency.package, provided)
    return explain_library(context, libraries[0], provided, count)


def explain_library(
    context: Context, number: int, provided: Provision | None, count: int
) -> Explanation:
    """Return what is known of the catalogue's library `number`, as `provided` gives it."""
    model, language = context.model, context.language
    library, about = model.catalogue.library(number), model.metadata.about(number)
    package = provided.package if provided else library.package
    own = own_facts(context, package) if package else Facts()
    rivals = living_rivals(model, number) if model.catalogue.packaged[number] else ()
    explanation = Explanation(
        library=library.name,
        package=package,
        status=library.status,
        statement=language.render(usual_import(context, number)) if library.importable else None,
        declared=provided is not None and provided.declared,
        keywords=[],
        companions=_beside(context, number, count) if library.status.is_library else [],
        alternatives=[model.catalogue.names[r] for r in _first(context, rivals, _ALTERNATIVES)],
        brought=context.is_transitive(number),
        standard=bool(model.catalogue.standard[number]),
        private=library.private,
        successor=library.successor,
        repositories=library.repositories,
        **own._asdict(),
    )
    if not (about.description or model.catalogue.packaged[number]):
        return explanation  # With no package to go by, its category is a guess from its name.
    in_use = package and language.normalise_package(package)
    if in_use and library.providers and in_use not in library.providers:
        # The project gets this name from a package that the catalogue knows nothing about.
        return explanation._replace(alternatives=[])
    explanation = explanation._replace(description=about.description, category=about.category)
    if not package or library.private:  # The registry could only speak of a stranger's namesake.
        return explanation
    if in_use != language.normalise_package(library.package or ""):  # A fork has its own facts.
        explanation = explanation._replace(**public_facts(context, package, None)._asdict())
        return _with_retirement(explanation, model.catalogue.packages, package)
    facts = public_facts(context, package, number)
    instead = about.instead and about.instead.removeprefix(BUILT_IN)
    return explanation._replace(link=link_to(context, number), instead=instead, **facts._asdict())


def _with_retirement(explanation: Explanation, packages: Packages, package: str) -> Explanation:
    retirement = packages.retired(package)
    if retirement is None:
        return explanation
    successor = retirement.successor and packages.spelled(retirement.successor)
    return explanation._replace(status=Status.RETIRED, successor=successor)


def _beside(context: Context, library: int, count: int) -> list[Companion]:
    model = context.model
    evidence = companions_of(context, library)
    return [
        Companion(
            model.catalogue.names[other],
            model.catalogue.library(other).package,
            evidence[other].together,
            evidence[other].total,
            bool(model.catalogue.private[other]),
            model.metadata.about(other).description,
        )
        for other in _first(context, evidence, count)
    ]


def _first(context: Context, libraries: Iterable[int], count: int) -> Iterable[int]:
    """Of those that are wanted, and that the project's own modules do not shadow."""
    names, wanted = context.model.catalogue.names, context.preferences.arrange(libraries)
    return islice((each for each in wanted if not context.is_first_party(names[each])), count)


def _installed_only(context: Context, name: str, provided: Provision) -> Explanation | None:
    """A private or rare package, which only its installed metadata or a lock file speaks for."""
    facts = own_facts(context, provided.package)
    if facts == Facts():
        return None
    return Explanation(
        library=name,
        package=provided.package,
        status=Status.UNCONFIRMED,
        statement=None,
        declared=provided.declared,
        keywords=[],
        companions=[],
        alternatives=[],
        **facts._asdict(),
    )
