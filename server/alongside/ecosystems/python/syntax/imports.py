"""Reading Python's imports."""

import re
from itertools import pairwise

from tree_sitter import Node

from alongside.source.chunk import Chunk, is_field, span_of
from alongside.source.imports import Import
from alongside.source.roles import Path
from alongside.source.source import ImportSite, Span
from alongside.text import line_end, line_start

KEYWORD = re.compile(
    r"import(?:(?<!\wimport)\b|(?:_module|__|orskip)\(\s*(['\"])(?P<module>[\w.]+)\1\s*[,)])"
)
STATEMENTS = {"import_statement", "import_from_statement", "future_import_statement"}

_BEFORE_KEYWORD = re.compile(r"(?:^|[:;])\s*+(?P<start>(?:from\b\s*+(?P<module>[\w.]+?)\s*)?)$")
_AFTER_KEYWORD = re.compile(r"[ \t]+(?P<module>\w+(?:\.\w+)*)")
_FAILED_IMPORT = re.compile(r"\b(?:ImportError|ModuleNotFoundError|(?:Base)?Exception)\b")
_MISSING_NAME = re.compile(r"\b(?:Attribute|Name)Error\b")
_LONGEST_CLAUSE = 200


def read_import(chunk: Chunk, keyword: re.Match[str]) -> list[ImportSite]:
    if keyword["module"]:
        return _dynamic(chunk, keyword)
    start = keyword.start()
    line = max(line_start(chunk.text, start), start - _LONGEST_CLAUSE)
    # The word is common in prose, which is told apart here without parsing anything.
    before = _BEFORE_KEYWORD.search(chunk.text[line:start])
    if not before:
        return []
    path = chunk.path_to(*keyword.span())
    if path[-1].type == "import" and path[-2].type in STATEMENTS and not path[-2].has_error:
        return _statement(chunk, path[:-1])
    if path[-1].type in ("comment", "string_content") or not chunk.is_code(start):
        return []

    # The statement is half typed, but its module is already context.
    if before["module"]:
        span = Span(*before.span("module")).moved(line)
    elif after := _AFTER_KEYWORD.match(chunk.text, keyword.end()):
        span = Span(*after.span("module"))
    else:
        return []
    module = chunk.text[span.start : span.end]
    statement = Span(line + before.start("start"), line_end(chunk.text, start))
    return [
        ImportSite(Import(module), span, statement, False, *_guards(chunk, path), module[0] == ".")
    ]


def _statement(chunk: Chunk, path: Path) -> list[ImportSite]:
    def dotted(node: Node) -> str:
        return "".join(chunk.text_of(node).replace("\\", "").split())

    statement = path[-1]
    about = span_of(statement), len(path) == 2, *_guards(chunk, path)
    names = []
    for node in statement.children_by_field_name("name"):
        if node.type == "aliased_import":
            names.append((node.children[0], chunk.text_of(node.children[-1])))
        else:
            names.append((node, ""))
    if statement.type == "import_statement":
        return [ImportSite(Import(dotted(n), "", alias), span_of(n), *about) for n, alias in names]
    source = statement.child_by_field_name("module_name") or statement.children[1]
    module, span = dotted(source), span_of(source)
    imports = [Import(module, chunk.text_of(node), alias) for node, alias in names]
    return [
        ImportSite(imported, span, *about, module.startswith("."))
        for imported in imports or [Import(module, "*")]
    ]


def _dynamic(chunk: Chunk, call: re.Match[str]) -> list[ImportSite]:
    path = chunk.path_to(call.start(), call.start() + 1)
    function = chunk.text_of(path[-1])
    if function not in ("import_module", "__import__", "importorskip"):
        return []
    optional, type_only = _guards(chunk, path)
    return [
        ImportSite(
            Import(call["module"]),
            Span(*call.span("module")),
            Span(path[-1].start_byte, call.end()),
            top_level=False,
            optional=optional or function == "importorskip",
            type_only=type_only,
            relative=call["module"].startswith("."),
        )
    ]


def _guards(chunk: Chunk, path: Path) -> tuple[bool, bool]:
    """Return whether the code at the path's end is optional, and whether it is for types only."""
    optional = type_only = False
    for parent, child in pairwise(path):
        if parent.type == "function_definition":
            optional = False  # The body runs later, when the `try` around it is over.
        elif parent.type == "try_statement" and child.type != "finally_clause":
            optional |= catches(chunk, parent, _FAILED_IMPORT, bare=True)
            if child.type == "except_clause":  # A stand-in for what an older library lacks.
                optional |= catches(chunk, parent, _MISSING_NAME, bare=False)
        elif parent.type == "with_statement":
            manager = chunk.text[parent.start_byte : child.start_byte]
            optional |= "suppress(" in manager and bool(_FAILED_IMPORT.search(manager))
        elif parent.type in ("if_statement", "elif_clause"):
            condition = chunk.text_of(parent.named_children[0])
            # One branch is for Pythons that the project may no longer support.
            optional |= "sys.version_info" in condition or "find_spec(" in condition
            if is_field(parent, "consequence", child) and not condition.startswith("not "):
                type_only |= condition.endswith("TYPE_CHECKING") and " or " not in condition
    return optional, type_only


def catches(chunk: Chunk, statement: Node, errors: re.Pattern[str], *, bare: bool) -> bool:
    """Return whether a `try` statement has a handler for one of `errors`, or one for everything."""
    for clause in statement.named_children:
        if clause.type == "except_clause":
            caught = clause.child_by_field_name("value")
            if errors.search(chunk.text_of(caught)) if caught else bare:
                return True
    return False
