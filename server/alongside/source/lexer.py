"""Just enough lexing to split a file between its top-level statements without parsing it."""

import re
from collections.abc import Iterator

from alongside.deadline import check_time
from alongside.source.source import Span

C_COMMENT = r"//[^\r\n]*+|/\*(?:[^*]++|\*(?!/))*(?:\*/)?"
"""Ended or not."""
LOOKAHEAD = 24
"""How many characters after a boundary decide whether it is one."""


class Lexer:
    def __init__(
        self,
        *,
        non_code: str,
        openers: str,
        brackets: str,
        starts: str,
        restarts: str,
        imports: tuple[str, ...],
    ) -> None:
        """Describe a language by patterns.

        `non_code` matches a comment or a literal, ended or not, and begins with one of `openers`.

        `imports` are the words that start an import.

        `starts` and `restarts` see the last character of code, and then a line at the left margin.
        That line starts a statement if `starts` matches and each pair in `brackets` is closed, or
        if `restarts` matches, which confines the harm of a bracket that is not yet closed.
        """
        self.imports = imports
        plain = rf"[^\r\n{re.escape(openers)}]++"
        self._non_code = re.compile(non_code, re.DOTALL)
        self._to_margin = re.compile(
            rf"(?:{plain}|[\r\n](?![\w@])|{non_code}|[^\r\n])*[\r\n]?", re.DOTALL
        )
        self._brackets = list(zip(brackets[::2], brackets[1::2], strict=True))
        self._starts = re.compile(starts)
        self._restarts = re.compile(restarts)

    def boundaries(self, text: str, start: int) -> Iterator[tuple[int, bool]]:
        """Yield where statements begin after the one at `start`, and lastly the text's end.

        With each comes whether the statement before it left a bracket open.
        """
        depth = 0
        decorated = False
        while (found := self._to_margin.match(text, start)) and (end := found.end()) < len(text):
            check_time()
            if depth <= 0:
                decorated = text.startswith(("@", "\ufeff@"), start)
            code = self._non_code.sub("0", found[0])
            depth += self._depth(code)
            around = (code.rstrip()[-1:] or ";") + text[end : end + LOOKAHEAD]
            if self._restarts.match(around) or (depth <= 0 and self._starts.match(around)):
                if depth or not decorated:
                    yield end, depth != 0
                depth = 0
            start = end
        yield len(text), False

    def non_code_spans(self, text: str) -> Iterator[Span]:
        return (Span(*found.span()) for found in self._non_code.finditer(text))

    def is_code(self, text: str, offset: int) -> bool:
        """Return whether the character at `offset` lies outside comments and literals."""
        check_time()
        for found in self._non_code.finditer(text):
            if found.end() > offset:
                return found.start() > offset
        return True

    def _depth(self, code: str) -> int:
        return sum([code.count(left) - code.count(right) for left, right in self._brackets])
