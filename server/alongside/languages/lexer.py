"""Just enough lexing to cut a file between its top-level statements without parsing it."""

import re
from collections.abc import Iterator

from alongside.languages.source import Span

LOOKAHEAD = 24
"""How many characters after a cut have a say in whether it is one."""


class Lexer:
    def __init__(self, *, opaque: str, openers: str, brackets: str, sure: str, starts: str) -> None:
        """Describe a language by patterns.

        `opaque` matches a comment or a literal, ended or not, and begins with one of `openers`.
        A line at the left margin starts a statement if it matches `sure`. It also does if each
        pair in `brackets` is closed, and the last character of code followed by the line matches
        `starts`.
        """
        plain = rf"[^\r\n{re.escape(openers)}]++"
        self._opaque = re.compile(opaque, re.DOTALL)
        self._to_margin = re.compile(
            rf"(?:{plain}|[\r\n](?![\w@])|{opaque}|[^\r\n])*[\r\n]?", re.DOTALL
        )
        self._brackets = list(zip(brackets[::2], brackets[1::2], strict=True))
        self._sure = re.compile(sure)
        self._starts = re.compile(starts)

    def cuts(self, text: str, start: int) -> Iterator[tuple[int, bool]]:
        """Where statements begin after the one at `start`, and lastly the text's end.

        With each comes whether the statement before it left a bracket open.
        """
        depth = 0
        decorated = False
        while (found := self._to_margin.match(text, start)) and (end := found.end()) < len(text):
            if depth <= 0:
                decorated = text.startswith(("@", "\ufeff@"), start)
            code = self._opaque.sub("0", found[0])
            depth += sum([code.count(left) - code.count(right) for left, right in self._brackets])
            around = (code.rstrip()[-1:] or ";") + text[end : end + LOOKAHEAD]
            if self._sure.match(text, end) or (depth <= 0 and self._starts.match(around)):
                if depth or not decorated:
                    yield end, depth != 0
                depth = 0
            start = end
        yield len(text), False

    def opaque_spans(self, text: str) -> Iterator[Span]:
        return (Span(*found.span()) for found in self._opaque.finditer(text))

    def is_code(self, text: str, offset: int) -> bool:
        """Whether the character at `offset` lies outside comments and literals."""
        for found in self._opaque.finditer(text):
            if found.end() > offset:
                return found.start() > offset
        return True
