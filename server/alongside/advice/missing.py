"""Which import a missing name wants, given its context and the way that it is used."""

from typing import NamedTuple

from alongside.advice.situation import Situation
from alongside.advice.uses import fit, settled_import, with_submodule
from alongside.languages.source import Unbound
from alongside.languages.usage import Import
from alongside.model.model import NameFix

_OFFERED = 4
_LEAST_SHARE = 0.02
_SURE_SHARE = 0.9
_SURE_PROBABILITY = 0.5
# A plain word, such as `data` or `user`, is far more often a variable that is not written yet
# than an import from a library that is new to the project, unless this many import it so.
_PLAIN_WORD_REPOSITORIES = 20


class Candidate(NamedTuple):
    """`share` is its part of the chance among those offered. A `sure` one has no real rival."""

    statement: Import
    library: int | None
    share: float
    sure: bool


def imports_of(situation: Situation, use: Unbound) -> list[Candidate]:
    """The imports worth offering for a name, best first."""
    if settled := settled_import(situation.language, use):
        if situation.is_first_party(settled.module):
            return []
        return [Candidate(settled, situation.model.catalogue.find(settled.module), 1.0, True)]
    weighed = [
        (fix.probability * weight, fix)
        for fix in situation.rankings.imports_for(use.name)
        if (weight := fit(situation, fix.statement, use)) and _is_plausible(situation, fix, use)
    ]
    total = sum(weight for weight, _ in weighed)
    shares: dict[tuple[Import, int | None], float] = {}
    for weight, fix in weighed:
        key = with_submodule(situation, fix.statement, use), fix.library
        shares[key] = shares.get(key, 0) + weight / total
    # What the model leaves over is its belief that the name is none of these.
    believed = sum(fix.probability for fix in situation.rankings.imports_for(use.name))
    return [
        Candidate(*key, share, share >= _SURE_SHARE and believed >= _SURE_PROBABILITY)
        for key, share in sorted(shares.items(), key=lambda item: -item[1])[:_OFFERED]
        if share >= _LEAST_SHARE
    ]


def _is_plausible(situation: Situation, fix: NameFix, use: Unbound) -> bool:
    module, context = fix.statement.module, situation.context
    if situation.is_first_party(module):
        return False
    if context.habits and fix.statement in context.habits.bindings(use.name, context.file):
        return True
    is_module = not fix.statement.name or fix.statement.alias == module.removeprefix("node:")
    standard = situation.language.is_standard(module)
    if situation.project and situation.project.gives(use.name):
        return standard and is_module
    rankings = situation.rankings
    if not _is_plain_word(use.name) or fix.library in rankings.in_file | rankings.in_project:
        return True
    if standard:
        return True
    counts = situation.model.catalogue.statements(use.name)
    repositories = sum(seen.repositories for seen in counts if seen.statement == fix.statement)
    return repositories >= _PLAIN_WORD_REPOSITORIES


def _is_plain_word(name: str) -> bool:
    return name.isalpha() and name.islower()
