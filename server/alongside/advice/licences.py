"""Which licences are copyleft, and which packages have changed theirs."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple

from alongside.source.language import Language

Copyleft = Literal["strong", "weak"]

_CHOICES = re.compile(r"(?<!library)(?: or |[,;/])", re.IGNORECASE)
_PERMISSIVE = re.compile(
    r"\b(?:MIT|0?BSD|Apache|ISC|Zlib|Unlicense|Public Domain|CC0|PSF|MS-PL|Ruby)\b", re.IGNORECASE
)
_WEAK = re.compile(
    r"\b(?:LGPL|Lesser|MPL|Mozilla Public|EPL|Eclipse Public|CDDL|MS-RL|Classpath)", re.IGNORECASE
)
_STRONG = re.compile(
    r"\b(?:A?GPL|GNU (?:Affero|General)|SSPL|RPL|OSL|EUPL|CC-BY-SA)", re.IGNORECASE
)


class KnownLicence(NamedTuple):
    """A package's licence today. If that has changed, it was `earlier` before version `since`."""

    licence: str
    since: str | None = None
    earlier: str | None = None


@cache
def known_licences(language: Language) -> Mapping[str, KnownLicence]:
    """Return the language's licences.tsv, by normalised package."""
    lines = language.data.text("licences.tsv").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {language.normalise_package(name): KnownLicence(*rest) for name, *rest in rows}


@cache
def copyleft_of(licence: str) -> Copyleft | None:
    """Return how far it binds the code that uses it. Of a choice, the mildest open one counts."""
    found: set[Copyleft] = set()
    for choice in _CHOICES.split(licence):
        parts = choice.split(" AND ")
        if any(_STRONG.search(part) and not _WEAK.search(part) for part in parts):
            found.add("strong")
        elif _WEAK.search(choice):
            found.add("weak")
        elif _PERMISSIVE.search(choice):
            return None
    return "weak" if "weak" in found else "strong" if found else None
