"""A file's imports without a syntax tree, for reading many files.

One import in a method would otherwise cost the parse of its whole class. Skimming knows only the
plain forms, and leaves any file that has another to the parser.
"""

import re

from alongside.ecosystems.python.syntax.grammar import LEXER
from alongside.ecosystems.python.syntax.imports import KEYWORD, LONGEST_CLAUSE
from alongside.limits import LONGEST_MODULE
from alongside.source.imports import Import
from alongside.source.source import Span
from alongside.text import line_start

_ITEM = re.compile(r"(\*|\w++(?:\.\w++)*+)(?: ++as ++(\w++))?+")
_COMMENT = re.compile(r"#[^\r\n]*+")
_GAP = rf"(?:\s++|{_COMMENT.pattern})*+"
_STATEMENT = re.compile(
    r"(?P<indent>[ \t]*+)(?:from ++(?P<module>[\w.]++) ++)?(?P<keyword>import) ++(?P<items>"
    rf"{_ITEM.pattern}(?: *+, *+{_ITEM.pattern})*+"
    rf"|\((?:{_GAP}{_ITEM.pattern}{_GAP}(?:,|(?=\))))++{_GAP}\)"
    r")(?=[ \t]*+(?![^#\r\n]))"
)


def skim(code: str) -> tuple[list[Import], list[Span]] | None:
    """Every import, a relative one under the module ".", and the top-level statements' spans."""
    imports: list[Import] = []
    spans: list[Span] = []
    opaque = LEXER.opaque_spans(code)
    passed, ahead = -1, Span(-1, -1)
    for keyword in KEYWORD.finditer(code):
        at = keyword.start()
        while ahead.end <= at:
            passed, ahead = ahead.end, next(opaque, None) or Span(len(code), len(code))
        if ahead.start < at and not keyword["module"]:  # A call may be inside an f-string.
            continue
        near = max(0, at - LONGEST_CLAUSE)
        start = near + line_start(code[near:at], at - near)
        statement = _STATEMENT.match(code, start)
        is_continued = passed == start or 0 < near == start
        if is_continued or not statement or statement.start("keyword") != at:
            return None
        module = statement["module"]
        items = _ITEM.findall(_COMMENT.sub("", statement["items"]))
        if module:
            imports += [Import("." if module[0] == "." else module, *item) for item in items]
        else:
            imports += [Import(name, "", alias) for name, alias in items]
        if not statement["indent"]:
            spans.append(Span(*statement.span()))
    return [each for each in imports if len(each.module) <= LONGEST_MODULE], spans
