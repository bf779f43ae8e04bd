"""The user's settings, as docs/settings.md lists them."""

import json
import re
from typing import Any, NamedTuple

SECTION = "alongside"

_SUGGESTIONS = range(1, 21)
_WANTED = {
    bool: "true or false",
    int: "a whole number from 1 to 20",
    str: "a string",
    tuple: "a list of names",
}


class EditorSettings(NamedTuple):
    completion: bool = True
    hover: bool = True
    missing_imports: bool = True
    related_imports: bool = True
    missing_dependencies: bool = True
    warnings: bool = True
    suggestions: int = 5
    environment: str = ""
    shell: str = ""
    ignored_libraries: tuple[str, ...] = ()


def read_settings(given: object, base: EditorSettings) -> tuple[EditorSettings, list[str]]:
    """`base` with the values that the editor gave, and a message for each that is unusable."""
    values: dict[str, Any] = {}
    problems = []
    for field, default in EditorSettings._field_defaults.items():
        key = re.sub(r"_(.)", lambda found: found[1].upper(), field)
        value = given.get(key) if isinstance(given, dict) else None
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = tuple(value)
        kind = type(default)
        if type(value) is kind and (kind is not int or value in _SUGGESTIONS):
            values[field] = value
        elif value is not None:
            problems.append(f"{SECTION}.{key} must be {_WANTED[kind]}, not {json.dumps(value)}.")
    return base._replace(**values), problems
