"""Splits a shell's command line into simple commands. Nothing is expanded or run."""

import re
import shlex
from collections.abc import Iterator

_HERE_DOCUMENT = re.compile(
    r"""(?<!<)<<-?[ \t]*['"\\]?(\w+)['"]?([^\n]*\n).*?^\t*\1$""", re.DOTALL | re.MULTILINE
)
_WORD = r"""(?:[^\s;&|()<>`'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*+")++"""
_TOKEN = re.compile(
    rf"\#[^\n]*|(?:\d?[<>]|&>)[<>&|]*[ \t]*(?:{_WORD})?"  # A comment, or a redirection.
    r"|(?P<open>[<>$]?\()|(?P<close>\))|(?P<end>[;&|\n`])"
    rf"""|(?P<word>{_WORD})|(?P<quote>['"])""",
    re.DOTALL,
)


def simple_commands(line: str) -> Iterator[list[str]]:
    """Yield each command's words, unquoted. A parenthesis is a command of its own.

    Raises ValueError for an unclosed quote.
    """
    line = _HERE_DOCUMENT.sub(r"\2", line.replace("\r\n", "\n")).replace("\\\n", "")
    words: list[str] = []
    interrupted: list[list[str]] = []
    for token in _TOKEN.finditer(line):
        match token.lastgroup:
            case "word":
                words += shlex.split(token[0])
            case "end":
                yield words
                words = []
            case "open":
                yield ["("]
                interrupted.append(words)
                words = []
            case "close":
                yield from (words, [")"])
                words = interrupted.pop() if interrupted else []
            case "quote":
                raise ValueError("a quote is not closed")
    yield from (*interrupted, words)
