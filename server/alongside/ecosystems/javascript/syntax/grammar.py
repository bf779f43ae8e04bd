"""The grammar of JavaScript, TypeScript and TSX, for the shared reader."""

import re
from collections.abc import Callable
from functools import cache

from tree_sitter import Language as TreeLanguage

from alongside.ecosystems.javascript.syntax.imports import read_import
from alongside.ecosystems.javascript.syntax.scan import KEYWORDS
from alongside.ecosystems.javascript.syntax.scopes import is_builtin, role
from alongside.source.chunk import Grammar
from alongside.source.lexer import C_COMMENT, Lexer

_DOUBLE = r'"(?:[^"\\\r\n]++|\\\r\n|\\.)*"?'
# An apostrophe inside a word is JSX text.
_SINGLE = r"'(?:(?<!\w')|(?<=from')|(?<=import'))(?:[^'\\\r\n]++|\\\r\n|\\.)*'?"
# Only the parser can tell a pattern from a division. A wrong guess merely moves a cut.
_PATTERN = (
    r"/(?<=[=(,:;!&|?\[\s]/)(?![\s>])(?:[^/\\\[\r\n]|\\.|\[(?:[^]\\\r\n]|\\.){0,80}]){1,300}/"
)


def _template(depth: int) -> str:
    if not depth:
        return r"`(?:[^`\\]++|\\.)*`?"
    inside = rf"[^{{}}`]++|{_template(depth - 1)}|\{{[^{{}}`]*+\}}?"
    return rf"`(?:[^`\\$]++|\\.|\$\{{(?:{inside})*|\$)*`?"


@cache
def _javascript() -> TreeLanguage:
    import tree_sitter_javascript

    return TreeLanguage(tree_sitter_javascript.language())


@cache
def _typescript() -> TreeLanguage:
    import tree_sitter_typescript

    return TreeLanguage(tree_sitter_typescript.language_typescript())


@cache
def _tsx() -> TreeLanguage:
    import tree_sitter_typescript

    return TreeLanguage(tree_sitter_typescript.language_tsx())


LEXER = Lexer(
    non_code="|".join([C_COMMENT, _DOUBLE, _SINGLE, _template(2), _PATTERN]),
    openers="/\"'`",
    imports=("import",),
    brackets="{}",
    # No other keyword will do, as code inside a wrapper function is often not indented.
    restarts=r".import [\w{*\"']",
    starts=r";(?!(?:else|while)\b)|[^,(\[=:?|&]"
    r"(?:@|(?:import|export|const|let|var|class|interface|enum|type|async|function) |describe\()",
)

_OPEN_STRING = rb"[\"'][\w@/.:~$#-]*+[ \t]*+"
# A statement with only the start of a module's name, or with none and no later line to give one.
_UNFINISHED = re.compile(
    rb"\n[ \t]*+((?:const|let|var)\b[\w$,:{} \t]*+=[ \t]*require\(%b"
    rb"|import\b(?:[\w$*, \t]|\{[\w$, \t]*+\})*(?:%b|(?![^\r\n])"
    rb"(?!\s*+(?:[{*,=\"']|[\w$]*\s*\bfrom\b))))(?![^\r\n])" % (_OPEN_STRING, _OPEN_STRING)
)
_DECLARING = re.compile(
    r"\b(?:(?:function|class|interface|type|as)[ *]+"
    r"|(?:const|let|var|import(?: type)?)(?: +| *[{\[][\w$,:\s]*))\Z"
)
_FILE_PRAGMAS = [
    re.compile(r"@(?:module|flow|jsx|format|ts-(?:no)?check)|-environment |==UserScript=="),
    re.compile(r"\A///\s*<|/\*\s*(?:(?:es|ox|[jt]s)lint|jshint|globals?)\b"),
]
_LINE_PRAGMAS = [
    re.compile(r"@ts-(?:ignore|expect-error)|\$Flow|@__\w+__"),
    re.compile(r"(?:prettier|biome|lint|svelte)-ignore(?![ -](?:file|all))"),
]


def _grammar(load: Callable[[], TreeLanguage]) -> Grammar:
    return Grammar(
        load=load,
        lexer=LEXER,
        unfinished=_UNFINISHED,
        keywords=KEYWORDS,
        read_import=read_import,
        role=role,
        declaring=_DECLARING,
        is_builtin=is_builtin,
        file_pragmas=_FILE_PRAGMAS,
        line_pragmas=_LINE_PRAGMAS,
        optional_semicolons=True,
    )


JAVASCRIPT, TYPESCRIPT, TSX = _grammar(_javascript), _grammar(_typescript), _grammar(_tsx)
