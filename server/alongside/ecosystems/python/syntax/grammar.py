"""The grammar of Python, for the shared reader."""

import re
from functools import cache

from tree_sitter import Language as TreeLanguage

from alongside.ecosystems.python.syntax.imports import KEYWORD, read_import
from alongside.ecosystems.python.syntax.scopes import is_builtin, role
from alongside.source.chunk import Grammar
from alongside.source.lexer import Lexer

_ESCAPE = r"\\\r\n|\\."


def _strings(quote: str) -> str:
    return (
        rf"{quote * 3}(?:[^{quote}\\]++|{_ESCAPE}|{quote}(?!{quote * 2}))*(?:{quote * 3})?"
        rf"|{quote}(?:[^{quote}\\\r\n]++|{_ESCAPE})*{quote}?"
    )


@cache
def _load() -> TreeLanguage:
    import tree_sitter_python

    return TreeLanguage(tree_sitter_python.language())


LEXER = Lexer(
    non_code="|".join([r"#[^\r\n]*+", _strings('"'), _strings("'"), _ESCAPE]),
    openers="#\"'\\",
    imports=("import", "from "),
    brackets="()[]{}",
    starts=r".(?!(?:else|elif|except|finally)\b)",
    restarts=r".(?:(?:def|class|import|async def) |from [\w.])|[)\]}]\w+ = ",
)

GRAMMAR = Grammar(
    load=_load,
    lexer=LEXER,
    # The parser would finish each of these with the first name on the next line.
    unfinished=re.compile(
        rb"\n(?<!\\\n)(?<!\\\r\n)[ \t]*+("
        rb"(?:(?:from[ \t]+[\w.]+[ \t]+)?import(?:[ \t][\w., \t]*(?:\.|\bas))?"
        rb"|from(?:[ \t]++[\w.]*+(?:[ \t]++\w*+)?)?)[ \t]*+)(?![^\r\n#])"
    ),
    keywords=[KEYWORD],
    read_import=read_import,
    role=role,
    declaring=re.compile(r"\b(?:def|class|as|for|import)[ \t]+\Z"),
    is_builtin=is_builtin,
    file_pragmas=[
        re.compile(r"(?i)\A#(?:\s*(?:%%|///|In\[)| ?\|| ?@title| ---\s*$)"),
        re.compile(r"(?i)\A\W*+(?:flake8|ruff|mypy|pyright|isort|type|cython|distutils):"),
        re.compile("# pyre-|pylint:|Databricks notebook source"),
    ],
    line_pragmas=[re.compile("fmt: ?off|lint-ignore")],
)
