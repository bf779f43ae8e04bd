"""Glob patterns as git reads them, matched in polynomial time.

The usual translation of `*` to `.*` backtracks exponentially. Here each run between two stars takes
its first match and keeps it, as in `fnmatch`, and so does each run between two `**`.
"""

import re
from functools import cached_property

# docs/limits.md states these limits.
LONGEST_GLOB = 1_000
_MOST_ALTERNATIVES = 100

_TOKEN = re.compile(r"\*+|\\.|\[[!^]?+\]?+(?:\[:\w*+:\]|\\.|[^\]])*+\]|.", re.DOTALL)
_CLASS_ITEM = re.compile(r"\[:(\w*):\]|(\\.|.)(?:-(\\.|.))?", re.DOTALL)
_BRACES = re.compile(r"\{([^{}]*+)\}")
_WILDCARD = re.compile(r"[*?\[\\]")
_NOTHING = "(?!)"
_NAMED_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t\n\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}


class Glob:
    """A pattern for paths whose parts are joined by `/`. A malformed one matches nothing."""

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern if len(pattern) <= LONGEST_GLOB else "["

    def matches(self, path: str) -> bool:
        return self._regex.fullmatch(f"{path}/") is not None

    @cached_property
    def literal(self) -> str:
        """Text that some part of every matching path contains. Looking for it compiles nothing."""
        before_classes = re.split(r"[\[\\]", self._pattern)[0]
        return max(re.split(r"[*?/]", before_classes), key=len)

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        parts: list[list[str]] = [[]]
        for token in _TOKEN.findall(self._pattern):
            if token in ("/", "\\/"):
                parts.append([])
            else:
                parts[-1].append(token)
        runs = [""]
        for part in parts:
            if len(part) == 1 and part[0].startswith("**"):
                runs.append("")
            else:
                runs[-1] += _translate_part(part)
        runs[-1] = runs[-1] or "[^/]++/"  # A final `**` matches what is inside the folder.
        return re.compile(_joined(runs, "(?:[^/]*+/)*"))


def has_wildcard(pattern: str) -> bool:
    return _WILDCARD.search(pattern) is not None


def expand_braces(pattern: str) -> list[str]:
    """Return the patterns that braces stand for, up to a limit: `a/*` and `b/*` for `{a,b}/*`."""
    patterns = [pattern] if len(pattern) <= LONGEST_GLOB else []
    while patterns and any(map(_BRACES.search, patterns)):
        expanded = (each for pattern in patterns for each in _expand_first(pattern))
        patterns = [*dict.fromkeys(expanded)][:_MOST_ALTERNATIVES]
    return patterns


def _expand_first(pattern: str) -> list[str]:
    before, *found = _BRACES.split(pattern, maxsplit=1)
    return [before + choice + found[1] for choice in found[0].split(",")] if found else [pattern]


def _translate_part(tokens: list[str]) -> str:
    runs = [""]
    for token in tokens:
        if token.startswith("*"):
            runs.append("")
        else:
            runs[-1] += _translate_token(token)
    return _joined(runs, "[^/]*") + "/"


def _joined(runs: list[str], gap: str) -> str:
    """A regex for `runs` with `gap` between them. Only the last gap can backtrack."""
    if len(runs) == 1:
        return runs[0]
    middle = "".join(f"(?>{gap}?{run})" for run in runs[1:-1] if run)
    return runs[0] + middle + gap + runs[-1]


def _translate_token(token: str) -> str:
    if token in ("[", "\\"):
        return _NOTHING
    if token.startswith("["):
        return _translate_class(token[1:-1])
    return "[^/]" if token == "?" else re.escape(token[-1])


def _translate_class(body: str) -> str:
    is_negated = body.startswith(("!", "^"))
    members = ""
    for name, low, high in _CLASS_ITEM.findall(body[is_negated:]):
        if low:
            members += f"{re.escape(low[-1])}-{re.escape(max(low[-1], high[-1:]))}"
        elif name in _NAMED_CLASSES:
            members += _NAMED_CLASSES[name]
        else:
            return _NOTHING
    return f"(?!/)[{'^' * is_negated}{members}]"
