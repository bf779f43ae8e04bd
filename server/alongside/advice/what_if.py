"""Lists the libraries in a context, and changes a context to add some or leave some out."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from alongside.advice.context import Context, adding
from alongside.source.imports import FileUsage


class InContext(NamedTuple):
    """`source` is "file", "project" or "added". A library that is not `on` is left out."""

    library: str
    source: str
    on: bool


def libraries_in(context: Context, added: Iterable[int], off: frozenset[int]) -> list[InContext]:
    """Return the libraries of the unchanged `context` and the `added` ones, by source and name."""
    names, rankings = context.model.catalogue.names, context.rankings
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


def suppose(context: Context, added: Sequence[int], off: frozenset[int]) -> Context:
    """Return the context as if the code imported `added` too, and nothing used `off`."""
    catalogue, inputs = context.model.catalogue, context.inputs
    kept = tuple(i for i in inputs.usage.imports if catalogue.find(i.module, i.name) not in off)
    # The words of code that uses a library would give that library away.
    usage = inputs.usage if kept == inputs.usage.imports else FileUsage(kept)
    inputs = inputs._replace(
        usage=usage,
        declared=frozenset(p for p in inputs.declared if off.isdisjoint(catalogue.for_package(p))),
    )
    if off and inputs.project_imports:
        inputs = inputs._replace(project_imports=inputs.project_imports.without(off))
    return adding(context._replace(inputs=inputs), (n for n in added if n not in off))
