"""JavaScript, TypeScript and TSX for the piece-by-piece reader."""

import re
from collections.abc import Callable
from functools import cache

from tree_sitter import Language as TreeLanguage

from alongside.languages.grammar import Grammar
from alongside.languages.javascript.imports import KEYWORDS, read_import
from alongside.languages.javascript.scopes import is_builtin, role
from alongside.languages.lexer import Lexer

_COMMENT = r"//[^\r\n]*+|/\*(?:[^*]++|\*(?!/))*(?:\*/)?"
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


_LEXER = Lexer(
    opaque="|".join([_COMMENT, _DOUBLE, _SINGLE, _template(2), _PATTERN]),
    openers="/\"'`",
    spanning=r"`|\$\{|/\*|\*/|\\",
    brackets="{}",
    sure=r"(?!)",  # Code inside a wrapper function or a namespace is often not indented.
    starts=r";(?!(?:else|while)\b)|[^,(\[=:?|&]"
    r"(?:@|(?:import|export|const|let|var|class|interface|enum|type|async|function) |describe\()",
)

# A clause on one line, with no module or only the start of one, that no later line completes.
_UNFINISHED = re.compile(
    rb"\n[ \t]*+(import\b(?:[\w$*, \t]|\{[\w$, \t]*+\})*(?:[\"'][\w@/.:~$#-]*+[ \t]*+|"
    rb"(?!\s*+(?:[{*,=\"']|[\w$]*\s*\bfrom\b))))(?![^\r\n])"
)


def _grammar(load: Callable[[], TreeLanguage]) -> Grammar:
    return Grammar(load, _LEXER, _UNFINISHED, KEYWORDS, read_import, role, is_builtin)


JAVASCRIPT, TYPESCRIPT, TSX = _grammar(_javascript), _grammar(_typescript), _grammar(_tsx)
