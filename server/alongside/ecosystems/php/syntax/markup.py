"""A PHP file as plain code: without its tags, its markup and the braces of its namespaces.

What is taken out leaves an empty statement behind, so that no import is put on its wrong side.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from alongside.deadline import check_time
from alongside.source.source import Span
from alongside.text import text_start

NON_CODE = "|".join(
    [
        r"(?://|#(?!\[))(?:[^\r\n?]++|\?(?!>))*+",
        r"/\*(?:[^*]++|\*(?!/))*+(?:\*/)?",
        *(rf"{quote}(?:[^{quote}\\]++|\\.)*+{quote}?" for quote in "'\"`"),
        r"<<<[ \t]*+['\"]?(?P<label>\w++)(?:[^\r\n]*+[\r\n][ \t]*+(?!(?P=label)\b))*+"
        r"[^\r\n]*+\s*+\w*",
    ]
)
"""A comment or a literal, ended or not."""

_OPENING = re.compile(r"<\?(?:[pP][hH][pP](?!\S)|=)")
_GAP = r"(?:\s|/\*[^*]*+\*/|//[^\r\n]*+)"
_DECLARATION = (
    rf"(?<![\w$>:\\])(?i:namespace)(?:{_GAP}++(?P<name>\w[\w\\]*+)|(?={_GAP}*+\{{))"
    rf"(?:{_GAP}*+(?P<brace>\{{))?"
)
_TOKEN = re.compile(rf"(?=[/#'\"`<?}}nN])(?:{NON_CODE}|\?>|\}}|{_DECLARATION})", re.DOTALL)
_PLAIN_DECLARATION = re.compile(r"namespace(?<=[\r\n]namespace) (?P<name>[\w\\]+);")
_ANY_DECLARATION = re.compile(r"amespace(?<!\$namespace)(?:\s++[\w\\]*+)?\s*+[;{/]")
_LAST_CLOSING = re.compile(r"(?<=[\r\n])\?>\s*\Z")
_LONGEST_HEADER = 4_000
_VISIBLE = re.compile(r"[^\r\n]+")
# To the shared reader, what follows a dot is an attribute. In PHP it is an operand.
_CONCATENATION = re.compile(r"\.(?<![.\d]\.)(?=[^\W\d])")


class Section(NamedTuple):
    """The stretch that one namespace, and so one set of imports, rules."""

    span: Span
    namespace: str


class PlainCode(NamedTuple):
    text: str
    sections: list[Section]


def code_of(text: str) -> PlainCode:
    start = text_start(text)
    opening = _OPENING.search(text)
    if opening is None:
        return PlainCode(" " * len(text), [])
    changes = [(0, _blank(text[: opening.start()]) + "0;".ljust(len(opening[0])))]
    declared: list[tuple[int, str]] = []
    in_braces, last_brace = False, None
    for token in _tokens(text, opening.end()):
        if isinstance(token, Span):
            changes.append((token.start, _closed(text[slice(*token)])))
        elif token[0] == "}":
            last_brace = token.start()
        else:
            if in_braces and last_brace:
                changes.append((last_brace, ";"))
            declared.append((token.start(), token["name"] or ""))
            in_braces, last_brace = token[0].endswith("{"), None
            if in_braces:
                changes.append((token.start(), _blank(token[0][:-1]) + ";"))
    if in_braces and last_brace:
        changes.append((last_brace, ";"))

    parts, done = list[str](), 0
    for offset, replacement in sorted(changes):
        parts += text[done:offset], replacement
        done = offset + len(replacement)
    code = _CONCATENATION.sub("+", "".join([*parts, text[done:]]))
    borders = [offset for offset, _ in declared[1:]]
    spans = map(Span, [start, *borders], [*(border - 1 for border in borders), len(text)])
    names = [name for _, name in declared] or [""]
    return PlainCode(code, list(map(Section, spans, names)))


def _tokens(text: str, start: int) -> Iterator[re.Match[str] | Span]:
    """Yield the namespaces' declarations, the closing braces that may be theirs, and the markup."""
    # Most files are all code, in one namespace. Not lexing them saves 4 ms a key on 5,000 lines.
    closing = text.find("?>", start)
    plain = _PLAIN_DECLARATION.search(text, start, start + _LONGEST_HEADER)
    header = text[: plain.start()] if plain else ""
    if (
        (closing < 0 or _LAST_CLOSING.match(text, closing))
        and len(_ANY_DECLARATION.findall(text)) == bool(plain)
        and "NAMESPACE " not in text
        and header.rfind("/*") <= header.rfind("*/")
    ):
        yield from filter(None, (plain, closing >= 0 and Span(closing, len(text))))
        return
    comment = Span(0, 0)
    while token := _TOKEN.search(text, start):
        check_time()
        start = token.end()
        if token[0] == "?>":
            # A closing tag ends a comment too, and nothing can be written between the two.
            first = comment.start if comment.end == token.start() else token.start()
            opening = _OPENING.search(text, start)
            start = opening.end() if opening else len(text)
            yield Span(first, start)
        elif token[0].startswith(("//", "#")):
            comment = Span(*token.span())
        elif token[0][0] in "}nN":
            yield token


def _closed(markup: str) -> str:
    """Return blanks after two semicolons: one ends the statement, and one stands for the tag."""
    return ";;" + _blank(markup[2:])


def _blank(text: str) -> str:
    return _VISIBLE.sub(lambda found: " " * len(found[0]), text)
