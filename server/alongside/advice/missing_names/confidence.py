"""Judges whether an unbound name is an import at all, or the user's own and not written yet.

support = the import's probability * the number of repositories that have it
"""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from alongside.advice.context import Context
from alongside.advice.missing_names.proposal import Confidence
from alongside.model.catalogue import Catalogue
from alongside.model.model import NameFix
from alongside.source.imports import Import
from alongside.source.source import Unbound
from alongside.source.words import subtokens


class _Thresholds(NamedTuple):
    """The support that an import needs in order to be offered, and to be taken as sure."""

    offer: float
    sure: float


_EVERYDAY_WORD = _Thresholds(5, 25)  # `data` or `user` is far more often a variable than an import.
_EVERYDAY_CLASS = _Thresholds(1, 15)  # `Node` or `Config` is often a class yet to be written.
_SHORT_NAME = _Thresholds(2, 8)  # `df` is a variable, and `np` is not.
_LOWER_CASE_NAME = _Thresholds(0.4, 5)  # Some library or other has a `helper` or a `ctx`.
_DISTINCTIVE_NAME = _Thresholds(0.02, 3)
# A name that is called is no mistyped variable, and there this probability is enough.
_PROBABILITY_IF_CALLED = 0.4
_ONE_MEANING = 0.8


def confidence_in(context: Context, fix: NameFix, use: Unbound) -> Confidence:
    language = context.language
    statement, name = fix.statement, use.name
    if context.is_first_party(statement.module):
        return Confidence.NONE
    is_own = context.project is not None and context.project.has_own_name(name)
    if statement in context.project_bindings(name):
        return Confidence.OFFER if is_own else Confidence.SURE
    is_standard = statement in language.standard_imports(name)
    in_use = fix.library in context.rankings.in_use
    if name in language.name_hints.get("installed_as_builtins", ()):
        return Confidence.OFFER if in_use else Confidence.NONE
    if is_own:
        # Many a project has a `logging.py` of its own somewhere, and still means the standard one.
        is_module = language.library_names(statement.module)[-1:] == [name]
        return (
            Confidence.OFFER
            if is_module and language.is_standard(statement.module)
            else Confidence.NONE
        )

    counts = (seen for seen in context.model.catalogue.statements(name) if seen[0] == statement)
    repositories = max((seen.repositories for seen in counts), default=1)
    support = fix.probability * repositories
    is_used = bool(use.attributes or use.called or use.type_position or use.jsx)
    thresholds = _thresholds_for(name)
    distinctive = is_distinctive(name)
    library = "".join(language.library_names(statement.module)[-1:])
    is_namesake = name in library.lower().replace("-", "").replace("_", "")
    if distinctive and name.isalpha() and name.islower() and not is_namesake:
        thresholds = _LOWER_CASE_NAME
    # `print(numbers)` is about a variable, although there is such a module.
    if is_standard and not is_used and not statement.name:
        return (
            Confidence.NONE
            if thresholds is _EVERYDAY_WORD and support < thresholds.offer
            else Confidence.OFFER
        )
    if support >= thresholds.sure and (is_used or thresholds is not _EVERYDAY_WORD):
        return Confidence.SURE
    if in_use and use.called and fix.probability >= _PROBABILITY_IF_CALLED:
        return Confidence.SURE if name.islower() or distinctive else Confidence.OFFER
    if in_use or (is_standard and (is_used or thresholds is not _EVERYDAY_WORD)):
        return Confidence.SURE if distinctive else Confidence.OFFER
    if repositories == 1 and thresholds in (_EVERYDAY_WORD, _LOWER_CASE_NAME):
        return Confidence.NONE  # One stranger's `callback` says nothing of this one.
    is_believed = (use.called or use.jsx) and fix.probability >= _PROBABILITY_IF_CALLED
    return Confidence.OFFER if is_believed or support >= thresholds.offer else Confidence.NONE


def confidence_in_stated(context: Context, use: Unbound) -> Confidence:
    """Return the confidence in a home that a table states, which the user's own name may rival."""
    is_own = context.project is not None and context.project.has_own_name(use.name)
    return Confidence.OFFER if is_own else Confidence.SURE


def may_be_something_else(context: Context, statement: Import, use: Unbound) -> bool:
    """Return whether the name may well be a variable, or a declared package of that name."""
    language, name = context.language, use.name
    if not name.islower() or statement in context.project_bindings(name):
        return False
    is_other_package = name not in language.library_names(statement.module)
    if statement.name == name and name in context.inputs.declared and is_other_package:
        return True
    return not (use.attributes or use.member or use.called or use.type_position or use.jsx)


def means_one_thing(context: Context, statement: Import) -> bool:
    """Return whether nearly all who import the statement's name take it from the same library."""
    catalogue = context.model.catalogue
    library = catalogue.find(*statement[:2])
    counts = catalogue.statements(context.language.bound_name(statement))
    own = sum(seen.repositories for seen in counts if seen.library == library)
    return own >= _ONE_MEANING * sum(seen.repositories for seen in counts)


@lru_cache(maxsize=1 << 14)
def may_come_from_a_library(catalogue: Catalogue, name: str) -> bool:
    """Return whether some library gives the name. Most variables' names fail this quick test."""
    least = _thresholds_for(name).offer
    statements = catalogue.statements(name)
    if not any(catalogue.advisable[s.library] and s.repositories >= least for s in statements):
        return False
    # A builtin, such as `print`, is the one kind of name that is bound in an empty file.
    language = catalogue.language
    return bool(
        language.parse(language.sample_use.replace("{}", name), language.suffixes[0]).unbound()
    )


def is_distinctive(name: str) -> bool:
    """Return whether people are unlikely to give this name to something of their own."""
    return _thresholds_for(name) is _DISTINCTIVE_NAME


def _thresholds_for(name: str) -> _Thresholds:
    if len(name) <= 2:
        return _SHORT_NAME
    lower, words = name.lower(), _everyday_words()
    # Stop words, such as `self`, are too dull to be counted among the words at all.
    if name.isalpha() and (lower in words or f"{lower}s" in words or not subtokens(name)):
        return _EVERYDAY_WORD if name.islower() else _EVERYDAY_CLASS
    return _DISTINCTIVE_NAME


@cache
def _everyday_words() -> frozenset[str]:
    text = Path(__file__).with_name("everyday_words.txt").read_text(encoding="utf-8")
    return frozenset(text.partition("\n")[2].split())
