"""The `using` directives, namespaces and types that masked code declares.

Each pattern opens with a literal, which `re` finds quickly, and only then looks behind it.
"""

import re

from alongside.source.imports import Import
from alongside.source.source import ImportSite, Span

_NAME = r"@?[^\W\d]\w*+"
DOTTED = rf"{_NAME}(?:\s*+\.\s*+{_NAME}){{0,50}}+"
USING = (
    rf"using(?<![\w.@]using)\s++(?P<static>static\s++)?(?:unsafe\s++)?"
    rf"(?:(?P<alias>{_NAME})\s*+=\s*+)?(?:\w++::)?(?P<module>{DOTTED})"
    r"(?:\s*+[<\[?*][\w\s.,:<>()\[\]?*]{0,400}+)?\s*+;"
)
_USING = re.compile(USING)
_GLOBAL = re.compile(r"\bglobal\s+\Z")
_NAMESPACE = re.compile(rf"namespace(?<![\w@]namespace)\s++({DOTTED})\s*+[;{{]")
_TYPES = [
    re.compile(rf"{word}(?<!\w{word})\s++@?([A-Z]\w*+)")
    for word in ("class", "struct", "interface", "enum", "record")
]
_DELEGATE = re.compile(r"delegate\s[^;{(=]{0,200}?\b([A-Z]\w*+)(?:<[^;{(]{0,200}+)?\s*+\(")
_LONGEST_GAP = 40


def read_usings(code: str) -> list[ImportSite]:
    """No `using` statement has the form of a directive, so its place need not be checked."""
    sites = []
    for found in _USING.finditer(code):
        start = found.start()
        if keyword := _GLOBAL.search(code, max(0, start - _LONGEST_GAP), start):
            start = keyword.start()
        name = "*" if found["static"] else ""
        imported = Import(_plain(found["module"]), name, _plain(found["alias"] or ""))
        sites.append(ImportSite(imported, Span(*found.span("module")), Span(start, found.end())))
    return sites


def is_global(code: str, site: ImportSite) -> bool:
    return code.startswith("global", site.statement_span.start)


def read_namespaces(code: str) -> list[str]:
    return [_plain(name) for name in _NAMESPACE.findall(code)]


def read_types(code: str) -> set[str]:
    """Nested ones too. A name that does not start with a capital is no library's namesake."""
    return {name for pattern in (*_TYPES, _DELEGATE) for name in pattern.findall(code)}


def _plain(name: str) -> str:
    return "".join(name.split()).replace("@", "")
