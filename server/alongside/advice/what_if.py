"""The libraries that suggestions rest on, and the situation had they been different."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from alongside.advice.situation import Situation, adding
from alongside.languages.usage import Usage


class InContext(NamedTuple):
    """`source` is "file", "project" or "added". A library that is not `on` is left out."""

    library: str
    source: str
    on: bool


def libraries_in(
    situation: Situation, added: Iterable[int], off: frozenset[int]
) -> list[InContext]:
    """Of a situation as it really is. Switching a library off does not move it in the list."""
    names, rankings = situation.model.catalogue.names, situation.rankings
    sources = {
        "added": set(added) - rankings.in_file - rankings.in_project,
        "file": set(rankings.in_file),
        "project": set(rankings.in_project - rankings.in_file),
    }
    return [
        InContext(names[library], source, library not in off)
        for source, libraries in sources.items()
        for library in sorted(libraries, key=lambda each: names[each].casefold())
    ]


def suppose(situation: Situation, added: Sequence[int], off: frozenset[int]) -> Situation:
    """As if the code imported `added` too, and nothing in the project used `off`."""
    catalogue, context = situation.model.catalogue, situation.context
    kept = tuple(i for i in context.usage.imports if catalogue.find(i.module, i.name) not in off)
    # The words of code that uses a library would give that library away.
    usage = context.usage if kept == context.usage.imports else Usage(kept)
    context = context._replace(
        usage=usage,
        declared=frozenset(p for p in context.declared if off.isdisjoint(catalogue.for_package(p))),
    )
    if off and context.habits:
        context = context._replace(habits=context.habits.without(off))
    return adding(situation._replace(context=context), (n for n in added if n not in off))
