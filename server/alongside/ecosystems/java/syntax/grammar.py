"""The grammar of Java, for the shared reader."""

import re
from functools import cache

from tree_sitter import Language as TreeLanguage

from alongside.ecosystems.java.syntax.imports import KEYWORD, read_import
from alongside.ecosystems.java.syntax.scopes import is_builtin, role
from alongside.source.chunk import Grammar


@cache
def _load() -> TreeLanguage:
    import tree_sitter_java

    return TreeLanguage(tree_sitter_java.language())


GRAMMAR = Grammar(
    load=_load,
    # The parser would finish an import with the next line's words. It lacks `import module`.
    unfinished=re.compile(
        rb"\n[ \t]*+(import[ \t]+module[ \t]+[\w.]+;"
        rb"|import\b[\w$.* \t]*+(?![^\r\n])(?!\s*+[\w$.*]*+[ \t]*+;))"
    ),
    keywords=[KEYWORD],
    read_import=read_import,
    role=role,
    declaring=re.compile(
        r"(?<![\w$.])(?:class|interface|enum|record|void|int|long|boolean|double"
        r"|(?:private|protected|public|static|final) [A-Z][\w.]*(?:<[^()=]*>)?(?:\[\])?)\s+\Z"
    ),
    is_builtin=is_builtin,
    file_pragmas=[re.compile(r"\A//(?:/\s*u|(?:DEPS|JAVA|SOURCES) )")],  # JBang's header.
)
