"""What the map shows, as plain data for the page's script."""

from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from alongside.advice.companions import companions
from alongside.advice.context import Context
from alongside.advice.facts import Facts, public_facts
from alongside.advice.reasons import reason_for
from alongside.advice.suggest import link_to
from alongside.advice.wording import gist, licence_with_terms
from alongside.map.regions import PRECISION, regions, topics
from alongside.model.catalogue import Catalogue


class _Dot(NamedTuple):
    """One library. `weight` is its popularity, from 0 to 1. An empty string means unknown."""

    name: str
    package: str
    x: float
    y: float
    weight: float
    category: str
    gist: str
    status: str
    successor: str
    private: bool
    repositories: int
    licence: str
    released: str
    link: str


def page_data(context: Context, count: int) -> dict[str, Any]:
    """The page's JSON data. `libraries` holds rows of `fields`, the most used first.

    `used` names the subject's own libraries, and `elsewhere` those of the project around a file.
    """
    catalogue, metadata = context.model.catalogue, context.model.metadata
    shown = np.flatnonzero(catalogue.packaged & catalogue.is_main)
    shown = shown[np.argsort(-metadata.popularity[shown], kind="stable")]
    weights = 1 - metadata.popularity[shown] / min(metadata.popularity.min(), -1)
    used = frozenset(map(catalogue.main_of, context.rankings.in_use))
    in_file = frozenset(map(catalogue.main_of, context.rankings.in_file))
    elsewhere = used - in_file if context.path else frozenset()
    suggested = companions(context, count) if used else {}
    return {
        "language": context.language.name,
        "subject": _subject(context) if used else "",
        "date": metadata.date,
        "categories": _categories(),
        "fields": _Dot._fields,
        "libraries": [
            # Looking every package up in the project would take long.
            _dot(context if library in used else context._replace(project=None), library, weight)
            for library, weight in zip(shown.tolist(), weights.tolist(), strict=True)
        ],
        "regions": [each._asdict() for each in regions(metadata, shown)],
        "topics": [each._asdict() for each in topics(metadata, shown)],
        "used": _names(catalogue, used - elsewhere),
        "elsewhere": _names(catalogue, elsewhere),
        "suggested": [
            (catalogue.names[catalogue.main_of(n)], reason_for(context, n)) for n in suggested
        ],
    }


def _names(catalogue: Catalogue, libraries: frozenset[int]) -> list[str]:
    return sorted((catalogue.names[n] for n in libraries if catalogue.packaged[n]), key=str.lower)


def _dot(context: Context, number: int, weight: float) -> _Dot:
    library, metadata = context.model.catalogue.library(number), context.model.metadata
    about, (x, y) = metadata.about(number), metadata.places[number].tolist()
    # For a private library, the registry's facts would be about another package.
    package = None if library.private else library.package
    facts = public_facts(context, package, number) if package else Facts()
    return _Dot(
        name=library.name,
        package=library.package if library.package and library.package != library.name else "",
        x=round(x, PRECISION),
        y=round(y, PRECISION),
        weight=round(weight, 2),
        category=about.category or "",
        gist=gist(about),
        status=library.status,
        successor=library.successor or "",
        private=library.private,
        repositories=library.repositories,
        licence=". ".join(
            filter(None, (licence_with_terms(facts), facts.licence_change))
        ).removesuffix("."),
        released=facts.released or "",
        link=link_to(context, number) or "",
    )


def _subject(context: Context) -> str:
    """The file's or project's name, if any. Never a path, because the page may be shared."""
    if context.path:
        return context.path.name
    project = context.project
    return project.root.name if project and project.root and context.inputs.project_imports else ""


def _categories() -> list[list[str]]:
    """Each category's name and description, in the fixed order that sets its colour."""
    text = files("alongside.model").joinpath("categories.txt").read_text(encoding="utf-8")
    return [line.split(": ", 1) for line in text.splitlines() if not line.startswith("#")]
