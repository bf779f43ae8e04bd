"""Reading Java's imports."""

import re

from alongside.ecosystems.java.names import is_static
from alongside.source.chunk import Chunk, span_of
from alongside.source.imports import Import
from alongside.source.source import ImportSite, Span

KEYWORD = re.compile(r"import(?<![\w$.]import)\s")

_COMMENT_OR_SPACE = re.compile(r"/\*.*?\*/|//[^\r\n]*|\s", re.DOTALL)


def read_import(chunk: Chunk, keyword: re.Match[str]) -> list[ImportSite]:
    path = chunk.path_to(keyword.start(), keyword.end() - 1)
    if len(path) != 3 or path[1].type != "import_declaration" or path[1].has_error:
        return []
    statement = path[1]
    parts = {child.type: child for child in statement.children}
    whole = parts.get("scoped_identifier") or parts["identifier"]
    if "asterisk" in parts:
        owner, name = whole, "*"
    elif whole.type == "scoped_identifier":
        owner, name = whole.children[0], chunk.text_of(whole.children[-1])
    else:
        return []
    imported = Import(_COMMENT_OR_SPACE.sub("", chunk.text_of(owner)), name)
    if "static" in parts and name != "*" and not is_static(imported):
        imported = imported._replace(alias=name)
    # The class is part of the span, since that is where a reader points to ask about an import.
    return [ImportSite(imported, Span(owner.start_byte, whole.end_byte), span_of(statement))]
