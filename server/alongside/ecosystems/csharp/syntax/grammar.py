"""C#'s grammar for the shared reader."""

import re
from functools import cache

import tree_sitter_c_sharp
from tree_sitter import Language as TreeLanguage

from alongside.ecosystems.csharp.syntax.declarations import KEYWORD, read_import, role
from alongside.source.chunk import Grammar


@cache
def _load() -> TreeLanguage:
    return TreeLanguage(tree_sitter_c_sharp.language())


GRAMMAR = Grammar(
    load=_load,
    # It would finish a half-typed `using` with the next line's words, and skip `#else` branches.
    # So it sees such a `using`, and each preprocessor directive, as a comment.
    unfinished=re.compile(
        rb"\n[ \t]*+(#[a-z !:\t]"
        rb"|(?:global[ \t]++)?using\b[ \t]*+(?:static[ \t]++)?(?:\w++[ \t]*+=[ \t]*+)?[\w.:]*+"
        rb"[ \t]*+(?=[\r\n]|//|\Z)(?!\s*+(?:[;.=(]|[\w.:]++\s*+[;<])))"
    ),
    placeholder=b"//",
    keywords=[KEYWORD],
    read_import=read_import,
    role=role,
    declaring=re.compile(r"\b(?:class|struct|interface|enum|record)\s+\Z"),
    is_builtin=lambda name: False,
)
