"""The model-written tables of the best-known names in each namespace."""

import re
from collections import defaultdict
from functools import cache

from alongside.ecosystems.csharp.data import DATA
from alongside.source.imports import Import
from alongside.source.language import Match, NameProvider
from alongside.source.source import Unbound

_STANDARD, _LIBRARIES = (
    "standard.txt",
    "libraries.txt",
)
_SECOND_WORD = re.compile(r".[A-Z\d]")


def providers_of(use: Unbound) -> list[NameProvider]:
    """Return the namespaces that the tables list for a name, the most usual first."""
    names = DATA.groups("names.txt")
    key = _key_of(use)
    has_two_words = bool(_SECOND_WORD.search(key.lstrip(".")))
    is_distinctive = key in names["distinctive"] or (has_two_words and key not in names["plain"])
    member = ".".join((use.name, *use.attributes[:1]))
    by_member = homes().get(member, []) if use.attributes else []
    return [
        NameProvider(
            Import(namespace, use.name),
            is_standard=namespace in DATA.groups(_STANDARD),
            match=Match(namespace in by_member if by_member else is_distinctive),
            # `[Route]` may stand for a class called `RouteAttribute`.
            other_names=(f"{use.name}Attribute",) if use.called else (),
        )
        for namespace in dict.fromkeys(by_member + homes().get(key, []))
    ]


def _key_of(use: Unbound) -> str:
    if use.called and use.type_position:
        return use.name.removesuffix("Attribute") + "Attribute"
    if use.called:
        return f".{use.name}"
    return f"{use.name}<>" if use.generic and f"{use.name}<>" in homes() else use.name


@cache
def known_words() -> frozenset[str]:
    """The names as code writes them."""
    words = {name.strip(".<>").partition(".")[0] for name in homes()}
    return frozenset(words | {word.removesuffix("Attribute") for word in words})


@cache
def homes() -> dict[str, list[str]]:
    """The namespaces of each `Type`, `Type<>`, `Type.Member` and `.ExtensionMethod`."""
    found = defaultdict(list)
    for file in _STANDARD, _LIBRARIES:
        for namespace, names in DATA.groups(file).items():
            for name in names:
                found[name].append(namespace)
    return dict(found)
