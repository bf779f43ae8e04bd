"""The top of a file: what must stay first, and the imports that a new one can go beside."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from tree_sitter import Node

from alongside.source.chunk import Chunk
from alongside.source.source import ImportSite, Span
from alongside.text import line_end, line_start, next_line

Kind = Literal[
    "comment", "prologue", "namespace", "preamble", "import", "code", "definition", "broken"
]
"""A prologue must stay above every import. A preamble is one while no other code precedes it."""
PROLOGUES = ("prologue", "namespace")

_MOST_ON_A_LINE = 50
_CODE_BEFORE_IMPORTS = 2_000
_CODE_BETWEEN_IMPORTS = 500
"""After this many characters of other code, an import is no longer one of the head's."""

_ABOUT_THE_FILE = re.compile(
    r"\A#(?:!|SBATCH|PBS|BSUB|\$ -)|coding[:=]|-\*-|\bvim?:|copyright|\(c\)|©|spdx-"
    r"|licen[cs]ed |licen[cs]e(?:\s*$|:)|@(?:licen[cs]e|file|generated)|ignore[ -](?:file|all)",
    re.IGNORECASE | re.MULTILINE,
)
# A class's documentation may say these too. `Author::` is nearly always a class's.
_CREDIT = re.compile(r"@author|@package|^[^\w\n]*+author:(?!:)", re.IGNORECASE | re.MULTILINE)
ABOUT_THE_NEXT_LINE = re.compile(r"(?:disable|ignore)-next|ignore next|disable once|noinspection")


class TopLevelNode(NamedTuple):
    """A top-level statement or comment. `node` has offsets in `chunk`, which is at `base`."""

    kind: Kind
    span: Span
    node: Node
    chunk: Chunk
    base: int
    site: ImportSite | None


class Anchor(NamedTuple):
    """One or more whole lines that hold an import."""

    statement: TopLevelNode
    site: ImportSite
    start: int
    """Where its first line begins, or the first line of the comments that belong to it."""
    end: int
    """Where its last line ends, before the line break."""
    commented: bool
    group: int
    """Goes up at each blank line and at other code."""
    run: int
    """Goes up at other code."""


class ImportBlock(NamedTuple):
    top: int
    """The first place where an import may go."""
    after_prologue: bool
    first: TopLevelNode | None
    """The first statement after `top`."""
    anchors: list[Anchor]
    code: list[Span]
    """The lines of other code that lie among the imports or closely follow them."""


def read_import_block(text: str, region: Span, statements: Iterable[TopLevelNode]) -> ImportBlock:
    top, after_prologue, first = region.start, False, None
    anchors: list[Anchor] = []
    comments: list[TopLevelNode] = []
    others: list[Span] = []
    group = run = 0
    in_namespace = False
    for row in _lines(text, statements):
        code = [statement for statement in row if statement.kind != "comment"]
        if not code:
            comments += row
            continue
        end = min(line_end(text, row[-1].span.end), region.end)
        if prologue := [statement for statement in code if statement.kind in PROLOGUES]:
            rest = code[code.index(prologue[-1]) + 1 :]
            top, first = (rest[0].span.start, rest[0]) if rest else (end, None)
            after_prologue, anchors, comments, others = True, [], [], []
            in_namespace |= prologue[-1].kind == "namespace"
            if rest:
                break
            continue
        if first is None:
            first = code[0]
            header = comments[: _header_length(text, comments, row[0].span.start)]
            if first.kind == "definition":
                header = header[: _documentation_index(text, comments, first, in_namespace)]
            if header:
                top, after_prologue = min(line_end(text, header[-1].span.end), region.end), False
                comments = comments[len(header) :]
        kinds = {statement.kind for statement in code}
        if kinds & {"definition", "broken"} or text[row[-1].span.end : end].strip(" \t;"):
            break
        if site := code[0].site:
            attached = _attached(text, comments, row[0].span.start)
            start = max(line_start(text, (attached or row)[0].span.start), region.start)
            group += bool(anchors) and start > next_line(text, anchors[-1].end)
            anchors.append(Anchor(code[0], site, start, end, bool(attached), group, run))
        elif (
            end - anchors[-1].end > _CODE_BETWEEN_IMPORTS
            if anchors
            else end - first.span.start > _CODE_BEFORE_IMPORTS
        ):
            break
        if "code" in kinds:
            others.append(Span(row[0].span.start, end))
        run += "code" in kinds
        comments = []
    if first is None and (header := list(takewhile(lambda c: not _is_pragma(text, c), comments))):
        top, after_prologue = min(line_end(text, header[-1].span.end), region.end), False
    return ImportBlock(top, after_prologue, first, anchors, others)


def _lines(text: str, statements: Iterable[TopLevelNode]) -> Iterator[list[TopLevelNode]]:
    """Yield the statements grouped by line, since no import can go between those on one line."""
    row: list[TopLevelNode] = []
    for statement in statements:
        if row:
            gap = text[row[-1].span.end : statement.span.start]
            if "\n" in gap or "\r" in gap or len(row) == _MOST_ON_A_LINE:
                yield row
                row = []
        row.append(statement)
    if row:
        yield row


def _is_pragma(text: str, comment: TopLevelNode) -> bool:
    patterns = ABOUT_THE_NEXT_LINE, *comment.chunk.grammar.line_pragmas
    return any(pattern.search(text, *comment.span) for pattern in patterns)


def _is_about_file(text: str, comment: TopLevelNode) -> bool:
    patterns = _ABOUT_THE_FILE, *comment.chunk.grammar.file_pragmas
    return any(pattern.search(text[slice(*comment.span)]) for pattern in patterns)


def _documentation_index(
    text: str, comments: list[TopLevelNode], definition: TopLevelNode, in_namespace: bool
) -> int:
    """Return the index of a definition's `/**` comment, or `len(comments)` if it has none."""
    marked = (n for n, comment in enumerate(comments) if text.startswith("/**", comment.span.start))
    index = max(marked, default=len(comments))
    if in_namespace or index == len(comments):
        return index  # What is about the file stands above the namespace's name.
    is_attached = index >= len(comments) - len(_attached(text, comments, definition.span.start))
    is_notice = _is_about_file(text, comments[index])
    return index if is_attached and not is_notice else len(comments)


def _attached(text: str, comments: list[TopLevelNode], start: int) -> list[TopLevelNode]:
    """Return the comments directly above the statement at `start`, with no blank line between."""
    index = len(comments)
    while index and (
        next_line(text, comments[index - 1].span.end) >= line_start(text, start)
        or _is_pragma(text, comments[index - 1])
    ):
        index -= 1
        start = comments[index].span.start
    return comments[index:]


def _header_length(text: str, comments: list[TopLevelNode], start: int) -> int:
    """Return how many of the comments above the first statement are about the whole file."""
    length = len(comments) - len(_attached(text, comments, start))
    in_header = False
    for index in range(length, len(comments)):
        if _is_pragma(text, comments[index]):
            break
        comment = text[slice(*comments[index].span)]
        # A notice in line comments goes on to the lines below, whatever they say.
        goes_on = in_header and not comment.startswith("/*")
        in_header = (
            goes_on or _is_about_file(text, comments[index]) or bool(_CREDIT.search(comment))
        )
        if in_header:
            length = index + 1
            in_header = not comment.startswith(("/*", "#!", "///")) and "coding" not in comment
    return length
