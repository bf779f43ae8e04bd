"""Missing names where an import opens a whole namespace, so that only a table can say whose it is.

A table holds few of all the types, so the first question is whether the name is lacking at all.
"""

from typing import NamedTuple

from alongside.advice.situation import Situation
from alongside.advice.trust import Candidate
from alongside.languages.language import Giver
from alongside.languages.source import Unbound
from alongside.languages.usage import Import

_OFFERED = 3
_SURE_SHARE = 0.9


class _Option(NamedTuple):
    """`files` counts the project's others that open the namespace."""

    giver: Giver
    library: int | None
    files: int
    is_at_hand: bool


def openings_for(situation: Situation, use: Unbound) -> list[Candidate]:
    """The namespaces worth opening for a name that none of the file's own is known to hold."""
    project, givers = situation.project, situation.language.givers(use)
    shared = project.open_namespaces if project else frozenset()
    if any(giver.statement.module in shared for giver in givers):
        return []
    # `[Route]` may stand for a class called `RouteAttribute`.
    names = (use.name, f"{use.name}Attribute") if use.called else (use.name,)
    if project and any(map(project.gives, names)):
        return []
    # A namespace that the tables lack may hold a `Color` or a `Path` of its own.
    opened = shared.union(imported.module for imported in situation.context.usage.imports)
    has_strangers = any(
        not situation.language.knows_names_in(module) and not situation.is_first_party(module)
        for module in opened
    )
    is_method = use.called and not use.type_position
    options = [
        option
        for option in (_option(situation, giver) for giver in givers)
        if _is_plausible(situation, option, is_method, has_strangers)
    ]
    if not options or (project and any(project.defines("", n, situation.path) for n in names)):
        return []
    if use.attributes and any(option.giver.is_telling for option in options):
        options = [o for o in options if o.giver.is_telling or o.files]
    options = [option for option in options if option.is_at_hand] or options
    weights = [(1 + option.files) / (1 + place) for place, option in enumerate(options)]
    found = []
    for (giver, library, _, is_at_hand), weight in zip(options, weights, strict=True):
        share = weight / sum(weights)
        # Only a compiler knows an object's own methods, or the properties that a class inherits.
        is_clear = giver.is_telling or (use.type_position and not has_strangers)
        sure = is_at_hand and is_clear and not is_method and share >= _SURE_SHARE
        found.append(Candidate(giver.statement, library, share, sure))
    return sorted(found, key=lambda opening: -opening.share)[:_OFFERED]


def _option(situation: Situation, giver: Giver) -> _Option:
    catalogue, context, project = situation.model.catalogue, situation.context, situation.project
    module = giver.statement.module
    library = catalogue.find(module)
    files = (
        context.habits.bindings("", context.file).get(Import(module), 0) if context.habits else 0
    )
    package = None if library is None else catalogue.library(library).package
    is_at_hand = (
        giver.is_standard
        or files > 0
        or library in situation.rankings.in_use
        or bool(project and project.brings(package or module))
    )
    return _Option(giver, library, files, is_at_hand)


def _is_plausible(
    situation: Situation, option: _Option, is_method: bool, has_strangers: bool
) -> bool:
    giver, library, files, is_at_hand = option
    if situation.is_first_party(giver.statement.module):
        return False
    if is_at_hand:
        is_likely = files > 0 if giver.is_standard else not is_method
        return giver.is_telling or is_likely or not has_strangers
    is_advised = library is None or situation.model.catalogue.advisable[library]
    return giver.is_telling and bool(is_advised) and library not in situation.preferences.ignored
