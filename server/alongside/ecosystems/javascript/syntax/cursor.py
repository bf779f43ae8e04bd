"""Whether the cursor is where a module's name goes. Half-typed code is read from its text."""

import re

from alongside.source.snapshot import Snapshot
from alongside.source.source import Cursor, Span

_NAME = r"[\w@/.:~$#-]*"
_CLAUSE = r"(?:[\w$*,\s]|\{(?:[\w$,\s]|//[^\r\n}]*+)*\})*?"
_OPEN_STRING = re.compile(rf"(?P<quote>[\"'`])(?P<prefix>{_NAME})$")
_REST = re.compile(_NAME)
_KEYWORD = re.compile(r"(?:import|export|require|const|let|var)(?<![\w$]let)(?<![\w$]var)\b")
_BEFORE_STRING = re.compile(
    rf"(?<![\w$.])(?:(?:import|export)\b(?P<clause>{_CLAUSE})\bfrom|import"
    r"|(?:(?:const|let|var|import)\b(?P<target>[\w$,:{}\s]*)=\s*(?:await\s+)?)?"
    r"(?:import|require(?:\.resolve)?)\s*\()\s*$"
)
_WITHOUT_STRING = re.compile(
    rf"[ \t]*import[ \t]+(?:(?P<clause>[\w$*,{{}} \t]+?)[ \t]from[ \t]+)?"
    rf"(?P<prefix>(?!\.|type(?:of)?$){_NAME})"
)
_COMMENT = re.compile(r"//[^\r\n]*")
_BOUND_NAME = re.compile(r"(?<![\w$])([\w$]++)\s*+(?:[,}]|$)")
_LONGEST_CLAUSE = 2_000


def find_cursor(snapshot: Snapshot, line: Span, offset: int) -> Cursor | None:
    code = snapshot.code
    rest = _REST.match(code, offset, line.end)
    end = rest.end() if rest else offset
    if string := _OPEN_STRING.search(code, line.start, offset):
        before = _statement_before(code, string.start())
        if not before or not snapshot.is_code(before.end() - 1):
            return None
        names = _bound_names(before["clause"] or before["target"] or "")
        return Cursor(string["prefix"], Span(string.start("prefix"), end), "string", names, False)
    typed = _WITHOUT_STRING.fullmatch(code, line.start, offset)
    if not typed or code[end : line.end].strip() or not snapshot.is_code(offset - 1):
        return None
    span, clause = Span(typed.start("prefix"), end), typed["clause"] or ""
    return Cursor(typed["prefix"], span, "from" if clause else "import", _bound_names(clause))


def _statement_before(code: str, quote: int) -> re.Match[str] | None:
    """Return the nearest start of an import that runs up to the quote."""
    found, start = None, max(0, quote - _LONGEST_CLAUSE)
    for keyword in list(_KEYWORD.finditer(code, start, quote))[::-1][:2]:
        longer = _BEFORE_STRING.match(code, keyword.start(), quote)
        if longer and (not found or longer["target"]):
            found = longer
    return found


def _bound_names(clause: str) -> tuple[str, ...]:
    return tuple(_BOUND_NAME.findall(_COMMENT.sub("", clause).strip()))
