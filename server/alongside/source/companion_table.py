"""When a library is worth bringing up, as a language's `companions.tsv` says.

docs/internals/suggestions.md describes the table.
"""

import re
import string
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from alongside.source.language import Language

_FILE = "companions.tsv"
_NEVER = "-"
_SIGN = re.compile(r'"([^"]+)"(?:\*(\d+))?')
_PACKAGE = re.compile(r"(.+?)(?:(<|>=)(\d+))?")
_COMMENT_LINE = re.compile(r"\n[\ufeff \t]*+(?:#(?!\[)|//|/?\*)[^\n]*+")
_LETTERS = string.ascii_letters + string.digits
_FOLDED = bytes(ord(c.lower() if c in _LETTERS else " ") for c in map(chr, range(256)))


class Sign(NamedTuple):
    """Text that at least `files` files have. `key` joins its phrases by `+`, their words by `.`."""

    text: str
    key: str
    files: int = 1


class Package(NamedTuple):
    """A `name` that ends in `*` is a prefix. `operator` is empty, `<` or `>=`."""

    name: str
    operator: str = ""
    major: int = 0


class Job(NamedTuple):
    name: str


class Runtime(NamedTuple):
    name: str


Condition = Sign | Package | Job | Runtime


class Row(NamedTuple):
    """One of each list in `when` must hold, and none of `unless`. A `when` of None never does."""

    when: list[list[Condition]] | None
    unless: list[Condition]


@cache
def companion_rows(language: Language) -> Mapping[str, Row]:
    """Return the rows by normalised package."""

    def conditions(cell: str) -> list[Condition]:
        return [_condition(language, part.strip()) for part in cell.split("|") if part.strip()]

    rows = {}
    for line in language.data.text(_FILE).splitlines()[1:]:
        package, when, unless, *_ = *line.split("\t"), "", ""
        groups = None if when == _NEVER else [*filter(None, map(conditions, when.split(" & ")))]
        name = package.rpartition(":")[2]
        # A project that spells out such a name has the library, or has decided against it.
        named = [_sign(name)] if re.fullmatch(r"\w+(?:[-_]\w+)+", name) else []
        rows[language.normalise_package(package)] = Row(groups, [*conditions(unless), *named])
    return rows


def signs_in(language: Language, text: str) -> list[str]:
    """Return the keys of the table's signs whose phrases are all in the text, less comments."""
    words, signs = _words(_COMMENT_LINE.sub("", f"\n{text}")), _signs_by_first_word(language)
    known = set(words)
    found = (each for first in known & signs.keys() for each in signs[first])
    possible = [(key, phrases) for key, others, phrases in found if known.issuperset(others)]
    joined = b".%b." % b".".join(words) if possible else b""
    return sorted(key for key, phrases in possible if all(each in joined for each in phrases))


@cache
def table_checksum(language: Language) -> int:
    """Return a number that changes with the table, and so outdates the signs that were found."""
    return zlib.crc32(language.data.text(_FILE).encode())


def _condition(language: Language, text: str) -> Condition:
    if sign := _SIGN.fullmatch(text):
        return _sign(sign[1])._replace(files=int(sign[2] or 1))
    if text.startswith("job:"):
        return Job(text.removeprefix("job:"))
    if text.startswith(":"):
        return Runtime(text[1:])
    package = _PACKAGE.fullmatch(text)
    assert package
    return Package(language.normalise_package(package[1]), package[2] or "", int(package[3] or 0))


def _sign(text: str) -> Sign:
    phrases = (b".".join(_words(phrase)).decode() for phrase in text.split())
    return Sign(text, "+".join(filter(None, phrases)))


def _words(text: str) -> list[bytes]:
    """Return its words, so that `rest-client`, `rest_client` and `RestClient` are the same one."""
    return text.encode(errors="replace").translate(_FOLDED, b"-_").split()


@cache
def _signs_by_first_word(
    language: Language,
) -> Mapping[bytes, list[tuple[str, list[bytes], list[bytes]]]]:
    """Return each sign's key, its other words, and its phrases of several words."""
    found = defaultdict(list)
    for key in {each.key for each in _all_conditions(language) if isinstance(each, Sign)}:
        first, *others = re.split(rb"[+.]", key.encode())
        phrases = [b".%b." % phrase for phrase in key.encode().split(b"+") if b"." in phrase]
        found[first].append((key, others, phrases))
    return found


def _all_conditions(language: Language) -> Iterator[Condition]:
    for row in companion_rows(language).values():
        yield from row.unless
        for group in row.when or ():
            yield from group
