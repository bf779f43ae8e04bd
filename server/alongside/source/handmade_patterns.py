"""The patterns of code that a library could replace, as a language's `handmade.toml` gives them.

docs/internals/suggestions.md describes the file.
"""

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from alongside.source.imports import Import
from alongside.source.language import Language

_FILE = "handmade.toml"
_LICENCES = "licen[cs]e", "licen[cs]e.md", "licen[cs]e.txt", "copying"


class Choice(NamedTuple):
    """A library that does a pattern's job. With no `package`, it is the standard library."""

    call: str
    package: str | None = None
    statement: Import | None = None
    since: str = ""
    """The first version that has it: of the package, or with none, of the language."""
    runtime: str | None = None
    module_system: str | None = None
    if_present: bool = False
    """It is only for a project that has the package already."""


class Pattern(NamedTuple):
    """`name`, `comment`, `todo`, `unless` and those in `code` are regular expressions."""

    key: str
    what: str
    cues: Sequence[bytes]
    choices: Sequence[Choice]
    within: str = "function"
    code: Sequence[str] = ()
    shape: Sequence[str] = ()
    name: str = ""
    comment: str = ""
    todo: str = ""
    unless: str = ""
    minor: bool = False
    """The code is so short that one copy of it is no reason for a new dependency."""


@cache
def patterns_of(language: Language) -> Mapping[str, Pattern]:
    """Return the patterns by their keys, the most worth mentioning first."""
    data, patterns = language.data.toml(_FILE), {}
    for key, table in data["patterns"].items():
        cues = [cue.encode() for cue in table["cues"]]
        choices = [c for entry in table["use"] for c in _choices(entry, data.get("families", {}))]
        others = {field: value for field, value in table.items() if field not in ("cues", "use")}
        patterns[key] = Pattern(key, cues=cues, choices=choices, **others)
    return patterns


@cache
def node_roles(language: Language) -> Mapping[str, str]:
    """Return the role, such as `loop`, of each type of node that has one."""
    roles = language.data.toml(_FILE)["nodes"]
    return {node_type: role for role, types in roles.items() for node_type in types.split()}


def signs_of_copies(language: Language) -> list[str]:
    """Return shell patterns for the names, in lower case, that mark a folder as others' code."""
    return [*_LICENCES, *language.data.toml(_FILE).get("copies", ())]


@cache
def patterns_checksum(language: Language) -> int:
    """Return a number that changes with the patterns, and so outdates what they found."""
    return zlib.crc32(language.data.text(_FILE).encode())


@cache
def compiled(expression: str) -> re.Pattern[str]:
    """Return the expression, compiled on first use. They are too many for the cache of `re`."""
    return re.compile(expression, re.IGNORECASE)


def _choices(entry: dict[str, Any], families: dict[str, Any]) -> Iterator[Choice]:
    """Yield an entry's choice or, if it names a family, one for each of its libraries."""
    for member in families[entry["family"]] if "family" in entry else [entry]:
        fields: dict[str, Any] = {
            field: value.replace("{}", entry.get("name", "")) if isinstance(value, str) else value
            for field, value in member.items()
        }
        statement = Import(*fields.pop("import").split(" ")) if "import" in fields else None
        if statement:
            fields.setdefault("call", statement.alias or statement.name or statement.module)
        yield Choice(statement=statement, **fields)
