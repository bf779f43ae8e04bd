"""The blocks and statements of a Gradle script, in Groovy or Kotlin, even while it is half typed.

A script is a program, so only running it could tell all. Its usual forms need no more than this.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from alongside.deadline import check_time
from alongside.limits import DEEPEST_NESTING
from alongside.manifest.manifest import within_limits

_TOKEN = re.compile(
    r"""
    (?P<comment> //[^\r\n]*+ | /\*.*?(?:\*/|\Z) | \A\#![^\r\n]*+ )
    | (?P<long> "{3}.*?(?:"{3}|\Z) | '{3}.*?(?:'{3}|\Z) )
    | (?P<string> "(?:[^"\\$\r\n]++|\\[^\r\n]|\$\{[^{}\r\n]*+\}|\$)*+"
                | '(?:[^'\\\r\n]++|\\[^\r\n])*+' )
    | (?P<open> ["'][\w.:-]*+ )
    | (?P<word> [\w$]++(?:\.[\w$]++)*+ | `[\w-]++` )
    | [(){}\[\],;:=+]
    | (?<!\\)(?<!\\\r) \n (?![ \t]*+(?:[{.]|\?[.:]))  # Unless the statement goes on past it.
    """,
    re.VERBOSE | re.DOTALL,
)
CONDITIONS = ("if", "else")
_AWAITING_MORE = (",", ":", "=", "+")


class GradleToken(NamedTuple):
    """`kind` is a group of the pattern, or the punctuation itself. `text` has no quotes."""

    kind: str
    text: str
    start: int
    end: int


class Statement:
    """What precedes a line break or a semicolon, with the statements in its braces."""

    def __init__(self, start: int) -> None:
        self.start = self.end = start
        self.tokens: list[GradleToken] = []
        self.body: list[Statement] = []
        self.braces: tuple[int, int] | None = None
        """The span between its first pair of braces."""

    @property
    def name(self) -> str:
        return self.tokens[0].text if self.tokens else ""

    @property
    def strings(self) -> list[GradleToken]:
        return [token for token in self.tokens if token.kind in ("string", "open")]

    def descendants(self) -> Iterator["Statement"]:
        waiting = self.body[::-1]
        while waiting:
            check_time()
            yield (found := waiting.pop())
            waiting += reversed(found.body)


class GradleScript(NamedTuple):
    top: Statement
    comments: list[GradleToken]
    is_whole: bool
    """Every bracket and string is closed, so the statements are where they seem to be."""


def outline_gradle(view: str) -> GradleScript:
    top, comments, is_whole = Statement(0), [], True
    enclosing: list[tuple[Statement, int, int]] = []  # With its open brackets, and its brace.
    block, current, depth = top, None, 0
    for token in _tokens(view):
        kind = token.kind
        is_whole &= kind != "open"
        if kind == "comment":
            comments.append(token)
        elif kind == "}" and enclosing:
            is_whole &= not depth
            current, (block, depth, start) = block, enclosing.pop()
            current.braces, current.end = current.braces or (start, token.start), token.end
        elif kind in "\n;":
            last = current.tokens[-1].kind if current and current.tokens else ""
            # After `name "a", { ... }` the comma has had what it awaited.
            is_awaiting = (
                last in _AWAITING_MORE and current and current.tokens[-1].end == current.end
            )
            if last == "open" or not (depth or is_awaiting):
                current, depth = None, 0
        else:
            if current is None:
                block.body.append(current := Statement(token.start))
            current.end = token.end
            if kind == "{" and len(enclosing) < DEEPEST_NESTING:
                enclosing.append((block, depth, token.end))
                block, current, depth = current, None, 0
            else:
                current.tokens.append(token)
                depth += (kind in "([") - (kind in ")]")
                is_whole &= depth >= 0 and kind not in "{}"
                depth = max(depth, 0)
    is_whole &= not enclosing and not depth
    for outer, _, start in reversed(enclosing):
        block.braces, block = (start, len(view)), outer
    return GradleScript(top, comments, is_whole)


def _tokens(view: str) -> Iterator[GradleToken]:
    for found in within_limits(_TOKEN.finditer(view)):
        kind, text = found.lastgroup or found[0], found[0]
        bare = text[1:-1] if kind == "string" else text[1:] if kind == "open" else text.strip("`")
        yield GradleToken(kind, bare, *found.span())
