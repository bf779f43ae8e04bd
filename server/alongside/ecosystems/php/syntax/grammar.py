"""The grammar of PHP, for the shared reader."""

import re
from functools import cache

from tree_sitter import Language as TreeLanguage

from alongside.ecosystems.php.syntax.imports import KEYWORDS, read_import
from alongside.ecosystems.php.syntax.scopes import is_builtin, role
from alongside.source.chunk import Grammar
from alongside.source.lexer import C_COMMENT


@cache
def _load() -> TreeLanguage:
    import tree_sitter_php

    return TreeLanguage(tree_sitter_php.language_php_only())


GRAMMAR = Grammar(
    load=_load,
    # The parser would finish it with the first name on the next line.
    unfinished=re.compile(
        rb"\n[ \t]*+((?i:use)\b[\w\\ \t]*+)(?![^\r\n])"
        rb"(?!(?:\s|%b)*+(?:[,;{(]|as\b|[\w\\]++\s*+[,;]))" % C_COMMENT.encode()
    ),
    keywords=KEYWORDS,
    read_import=read_import,
    role=role,
    declaring=re.compile(r"(?<![$>:])\b(?:class|interface|trait|enum|function|as)[ \t]+\Z"),
    is_builtin=is_builtin,
    file_pragmas=[re.compile("(?i)(?:plugin|template) name:")],  # WordPress's headers.
)
