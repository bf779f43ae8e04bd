"""Missing names where an import opens a whole namespace, so that only a table can say whose it is.

A table holds few of all the types, so the first question is whether the name is lacking at all.
"""

from typing import NamedTuple

from alongside.advice.context import Context
from alongside.advice.trust import Candidate
from alongside.source.imports import Import
from alongside.source.language import NameProvider
from alongside.source.source import Unbound

_OFFERED = 3
_SURE_SHARE = 0.9


class _Option(NamedTuple):
    """`files` counts the project's others that open the namespace."""

    provider: NameProvider
    library: int | None
    files: int
    is_at_hand: bool


def openings_for(context: Context, use: Unbound) -> list[Candidate]:
    """The namespaces worth opening for a name that none of the file's own is known to hold."""
    project, name_providers = context.project, context.language.name_providers(use)
    shared = project.open_namespaces if project else frozenset()
    if any(provider.statement.module in shared for provider in name_providers):
        return []
    # `[Route]` may stand for a class called `RouteAttribute`.
    names = (use.name, f"{use.name}Attribute") if use.called else (use.name,)
    if project and any(map(project.gives, names)):
        return []
    # A namespace that the tables lack may hold a `Color` or a `Path` of its own.
    opened = shared.union(imported.module for imported in context.inputs.usage.imports)
    has_strangers = any(
        not context.language.knows_names_in(module) and not context.is_first_party(module)
        for module in opened
    )
    is_method = use.called and not use.type_position
    options = [
        option
        for option in (_option(context, provider) for provider in name_providers)
        if _is_plausible(context, option, is_method, has_strangers)
    ]
    if not options or (project and any(project.defines("", n, context.path) for n in names)):
        return []
    if use.attributes and any(option.provider.is_telling for option in options):
        options = [o for o in options if o.provider.is_telling or o.files]
    options = [option for option in options if option.is_at_hand] or options
    weights = [(1 + option.files) / (1 + place) for place, option in enumerate(options)]
    found = []
    for (provider, library, _, is_at_hand), weight in zip(options, weights, strict=True):
        share = weight / sum(weights)
        # Only a compiler knows an object's own methods, or the properties that a class inherits.
        is_clear = provider.is_telling or (use.type_position and not has_strangers)
        sure = is_at_hand and is_clear and not is_method and share >= _SURE_SHARE
        found.append(Candidate(provider.statement, library, share, sure))
    return sorted(found, key=lambda opening: -opening.share)[:_OFFERED]


def _option(context: Context, provider: NameProvider) -> _Option:
    catalogue, inputs, project = context.model.catalogue, context.inputs, context.project
    module = provider.statement.module
    library = catalogue.find(module)
    files = inputs.habits.bindings("", inputs.file).get(Import(module), 0) if inputs.habits else 0
    package = None if library is None else catalogue.library(library).package
    is_at_hand = (
        provider.is_standard
        or files > 0
        or library in context.rankings.in_use
        or bool(project and project.brings(package or module))
    )
    return _Option(provider, library, files, is_at_hand)


def _is_plausible(context: Context, option: _Option, is_method: bool, has_strangers: bool) -> bool:
    provider, library, files, is_at_hand = option
    if context.is_first_party(provider.statement.module):
        return False
    if is_at_hand:
        is_likely = files > 0 if provider.is_standard else not is_method
        return provider.is_telling or is_likely or not has_strangers
    is_advised = library is None or context.model.catalogue.advisable[library]
    return provider.is_telling and bool(is_advised) and library not in context.preferences.ignored
