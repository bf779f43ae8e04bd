"""Whether an unbound name is an import at all, or the user's own and not written yet.

An import's backing is the number of repositories that have it, discounted by the model's doubt.
"""

from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from alongside.advice.context import Context
from alongside.model.catalogue import Catalogue
from alongside.model.model import NameFix
from alongside.source.imports import Import
from alongside.source.source import Unbound
from alongside.source.words import subtokens


class _Needs(NamedTuple):
    """The backing that an import needs in order to be offered, and to be taken as sure."""

    offer: float
    sure: float


_OF_A_WORD = _Needs(5, 25)  # `data` or `user` is far more often a variable than an import.
_OF_A_CLASS = _Needs(1, 15)  # `Node` or `Config` is often a class that is yet to be written.
_OF_A_LETTER_OR_TWO = _Needs(2, 8)  # `df` is a variable, and `np` is not.
_OF_A_PLAIN_NAME = _Needs(0.4, 5)  # Some library or other has a `helper` or a `ctx`.
_OF_ANY_NAME = _Needs(0.02, 3)
# A name that is called is no mistyped variable, and there the model's belief is enough.
_BELIEF_IN_A_CALL = 0.4


class Candidate(NamedTuple):
    """`share` is its chance, given that the name is an import. A `sure` one has no real rival."""

    statement: Import
    library: int | None
    share: float
    sure: bool


class Trust(IntEnum):
    NONE = 0
    OFFER = 1
    SURE = 2


def trust_in(context: Context, fix: NameFix, use: Unbound) -> Trust:
    inputs, language = context.inputs, context.language
    statement, name = fix.statement, use.name
    if context.is_first_party(statement.module):
        return Trust.NONE
    is_own = context.project is not None and context.project.gives(name)
    if inputs.habits and statement in inputs.habits.bindings(name, inputs.file):
        return Trust.OFFER if is_own else Trust.SURE
    is_standard = statement in language.standard_imports(name)
    if is_own:
        # Many a project has a `logging.py` of its own somewhere, and still means the standard one.
        is_module = language.library_names(statement.module)[-1:] == [name]
        return Trust.OFFER if is_module and language.is_standard(statement.module) else Trust.NONE

    counts = (seen for seen in context.model.catalogue.statements(name) if seen[0] == statement)
    repositories = max((seen.repositories for seen in counts), default=1)
    backing = fix.probability * repositories
    in_use = is_in_use(context, fix)
    is_used = bool(use.attributes or use.called or use.type_position or use.jsx)
    needs = _needs_of(name)
    telling = is_telling(name)
    library = "".join(language.library_names(statement.module)[-1:])
    is_namesake = name in library.lower().replace("-", "").replace("_", "")
    if telling and name.isalpha() and name.islower() and not is_namesake:
        needs = _OF_A_PLAIN_NAME
    # `print(numbers)` is about a variable, although there is such a module.
    if is_standard and not is_used and not statement.name:
        return Trust.NONE if needs is _OF_A_WORD and backing < needs.offer else Trust.OFFER
    if backing >= needs.sure and (is_used or needs is not _OF_A_WORD):
        return Trust.SURE
    if in_use and use.called and fix.probability >= _BELIEF_IN_A_CALL:
        return Trust.SURE if name.islower() or telling else Trust.OFFER
    if in_use or (is_standard and (is_used or needs is not _OF_A_WORD)):
        return Trust.SURE if telling else Trust.OFFER
    if repositories == 1 and needs in (_OF_A_WORD, _OF_A_PLAIN_NAME):
        return Trust.NONE  # One stranger's `callback` says nothing of this one.
    is_believed = (use.called or use.jsx) and fix.probability >= _BELIEF_IN_A_CALL
    return Trust.OFFER if is_believed or backing >= needs.offer else Trust.NONE


def is_in_use(context: Context, fix: NameFix) -> bool:
    """Whether the project already imports or declares the third-party library."""
    return fix.library in context.rankings.in_use


@lru_cache(maxsize=1 << 14)
def may_be_a_librarys(catalogue: Catalogue, name: str) -> bool:
    """A quick test, whatever the context, that most variables' names fail."""
    least = _needs_of(name).offer
    statements = catalogue.statements(name)
    if not any(catalogue.advisable[s.library] and s.repositories >= least for s in statements):
        return False
    # A builtin, such as `print`, is the one kind of name that is bound in an empty file.
    language = catalogue.language
    return bool(
        language.parse(language.sample_use.replace("{}", name), language.suffixes[0]).unbound()
    )


def is_telling(name: str) -> bool:
    """Whether the name is none that people would give a thing of their own."""
    return _needs_of(name) is _OF_ANY_NAME


def _needs_of(name: str) -> _Needs:
    if len(name) <= 2:
        return _OF_A_LETTER_OR_TWO
    lower, words = name.lower(), _everyday_words()
    # Stop words, such as `self`, are too dull to be counted among the words at all.
    if name.isalpha() and (lower in words or f"{lower}s" in words or not subtokens(name)):
        return _OF_A_WORD if name.islower() else _OF_A_CLASS
    return _OF_ANY_NAME


@cache
def _everyday_words() -> frozenset[str]:
    text = Path(__file__).with_name("everyday_words.txt").read_text(encoding="utf-8")
    return frozenset(text.partition("\n")[2].split())
