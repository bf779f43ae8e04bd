"""Finds code that does by hand what a library does.

Each step is dearer and rarer than the last: a pattern's cues are sought in the text, its
expressions around each cue, and only then is the syntax tree read.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from tree_sitter import Node

from alongside.deadline import check_time, with_deadline
from alongside.source.chunk import Chunk, is_comment, span_of
from alongside.source.handmade_patterns import Pattern, compiled, node_roles, patterns_of
from alongside.source.parsing import one_byte_each
from alongside.source.source import Source, Span
from alongside.source.tree_source import TreeSource

_LONGEST = 3_000
"""In characters. Longer code does more than any one pattern's job."""
_LONGEST_EXPRESSION = 400
_HEADER = 600
_COPIED_FILE = re.compile(
    r"/\*!|@preserve\b|\bvendored\b|(?:\*|//|#) \S+ v\d+\.\d+\.\d", re.IGNORECASE
)
_DELIBERATE = re.compile(
    r"(?:copied|taken|adapted|ported|borrowed|vendored|lifted) from|polyfill|backport"
    r"|(?:avoids?|without|no|zero)\b.{0,40}\bdependenc|dependency.free",
    re.IGNORECASE,
)
_TODO_CUES = b"todo", b"fixme"
_TODO = re.compile(
    r"(?:todo|fixme)\b(?!.{0,200}\b(?:our|existing|test)s?\b)(.{0,200})", re.IGNORECASE
)
"""A note of a need, unless the project has met it elsewhere or it is about tests."""
_BLANK_LINE = re.compile(r"\n\s*\n")
_NAME_FIELDS = "name", "key", "left", "property"


class Finding(NamedTuple):
    """`pattern` is a key of `patterns_of`. `line` counts from 1."""

    pattern: str
    line: int
    is_todo: bool = False


class _Unit(NamedTuple):
    """A function, a class, a loop or an expression, with its comments apart from its code."""

    code: str
    comments: str
    nestings: set[str]
    """The roles of the nodes in it, as `loop` and, for one in another, `loop try`."""


def findings_in(source: Source, start: int = 0, end: int | None = None) -> dict[Finding, Span]:
    """Return the findings that touch the range, in the order written, each with its code's span."""
    if not isinstance(source, TreeSource) or source.has_cells:
        return {}
    if _COPIED_FILE.search(source.text, 0, _HEADER):
        return {}
    wanted = Span(start, len(source.text) if end is None else end)
    found: list[tuple[Span, str, bool]]
    found = with_deadline(lambda: sorted(_Search(source, wanted).run()), list)
    return {
        Finding(pattern, _line_at(source.text, span.start), is_todo): span
        for span, pattern, is_todo in found
        if span.start <= wanted.end and wanted.start <= span.end
    }


class _Search:
    def __init__(self, source: TreeSource, wanted: Span) -> None:
        self._source = source
        self._roles = node_roles(source.language)
        self._code = source.snapshot.code
        self._start = max(wanted.start - _LONGEST, 0)
        self._lowered = one_byte_each(self._code[self._start : wanted.end + _LONGEST]).lower()

    def run(self) -> Iterator[tuple[Span, str, bool]]:
        """Yield each finding's span, its pattern's key, and whether it is a TODO."""
        patterns = patterns_of(self._source.language).values()
        for pattern in patterns:
            done = 0
            for offset in self._likely_places(pattern):
                check_time()
                if offset >= done and (span := self._match_at(pattern, offset)):
                    done = span.end
                    yield span, pattern.key, False
        for offset in self._occurrences(_TODO_CUES):
            check_time()
            if todo := _TODO.match(self._code, offset):
                asked = (p for p in patterns if p.todo and compiled(p.todo).search(todo[1]))
                if (need := next(asked, None)) and self._is_open_need(need, offset):
                    yield Span(*todo.span()), need.key, True

    def _occurrences(self, cues: Sequence[bytes]) -> list[int]:
        offsets = []
        for cue in cues:
            at = -1
            while (at := self._lowered.find(cue, at + 1)) >= 0:
                offsets.append(self._start + at)
        return sorted(offsets)

    def _likely_places(self, pattern: Pattern) -> Iterator[int]:
        """Yield the offset of each cue that has all of the pattern's expressions nearby."""
        reach = _LONGEST_EXPRESSION if pattern.within == "expression" else _LONGEST
        for block, offsets in groupby(self._occurrences(pattern.cues), lambda at: at // reach):
            check_time()
            nearby = self._code[max(block - 1, 0) * reach : (block + 2) * reach]
            if all(_unanchored(each).search(nearby) for each in pattern.code):
                yield from offsets

    def _is_open_need(self, pattern: Pattern, offset: int) -> bool:
        """Return whether the TODO is a comment, in a file that uses no library for its need."""
        base, chunk = self._source.snapshot.chunk_at(offset)
        path = chunk.path_to(offset - base, offset - base + 1)
        return any(map(is_comment, path[-2:])) and not self._uses_a_choice(pattern, self._code)

    def _match_at(self, pattern: Pattern, offset: int) -> Span | None:
        """Return the span of the smallest unit around a cue that has all the pattern's signs."""
        base, chunk = self._source.snapshot.chunk_at(offset)
        path = chunk.path_to(offset - base, offset - base + 1)
        if any(_is_prose(node) for node in path[-3:]):
            return None
        # The cue may be in the name to which a function is assigned.
        values = (node.child_by_field_name(f) for node in path[-3:] for f in ("value", "right"))
        for value in filter(None, values):
            if value.start_byte > offset - base and self._roles.get(value.type) == "function":
                path = [*path[: path.index(value.parent or value) + 1], value]
                break
        is_expression = pattern.within == "expression"
        for depth, node in reversed([*enumerate(path)][1:]):
            if _size(node) > (_LONGEST_EXPRESSION if is_expression else _LONGEST):
                break
            if not (is_expression or self._roles.get(node.type) == pattern.within):
                continue
            if self._matches(pattern, base, chunk, path[: depth + 1]):
                is_ruled_out = self._is_ruled_out(pattern, base, chunk, path[: depth + 1])
                return None if is_ruled_out else span_of(node).moved(base)
        return None

    def _matches(self, pattern: Pattern, base: int, chunk: Chunk, path: list[Node]) -> bool:
        if path[-1].has_error or not _has_all(pattern, chunk.text_of(path[-1])):
            return False
        name = _name_of(chunk, self._function_in(path) if pattern.within != "class" else path)
        is_named = compiled(pattern.name).search(name.replace("_", ""))
        if not (is_named or pattern.comment):
            return False
        unit = self._read(base, chunk, path[-1])
        body = path[-1].child_by_field_name("body")
        if name and body and re.search(rf"(?<!\w){re.escape(name)}[()]", chunk.text_of(body)):
            unit.nestings.add("recursion")
        return (
            bool(is_named or compiled(pattern.comment).search(unit.comments))
            and _has_all(pattern, unit.code)
            and unit.nestings.issuperset(pattern.shape)
        )

    def _is_ruled_out(self, pattern: Pattern, base: int, chunk: Chunk, path: list[Node]) -> bool:
        """Return whether the function around the code is a wrapper, or is meant to be as it is."""
        around = self._function_in(path)
        is_short = around and _size(around[-1]) <= _LONGEST
        unit = self._read(base, chunk, (around if is_short else path)[-1])
        return bool(
            (pattern.unless and compiled(pattern.unless).search(unit.code))
            or _DELIBERATE.search(unit.comments)
            # Who names the built-in has a reason not to use it.
            or any(
                c.call in unit.comments
                for c in pattern.choices
                if not c.package and not c.statement
            )
            or self._uses_a_choice(pattern, unit.code)
        )

    def _read(self, base: int, chunk: Chunk, node: Node) -> _Unit:
        """Return the node's unit. The lines above it, back to a blank one, count as comments."""
        unit, start = _unit(chunk, node, self._roles), base + node.start_byte
        above = _BLANK_LINE.split(self._code[max(start - _HEADER, 0) : start])[-1]
        return unit._replace(comments=f"{above}\n{unit.comments}")

    def _uses_a_choice(self, pattern: Pattern, code: str) -> bool:
        """Return whether the code calls on one of the libraries that would be proposed."""
        language, names = self._source.language, {c.call for c in pattern.choices if "." in c.call}
        proposed = {c.statement[:2] for c in pattern.choices if c.statement and c.statement.name}
        modules = {c.statement.module for c in pattern.choices if c.statement and c.package}
        for site in self._source.imports():
            if site.imported.module in modules or site.imported[:2] in proposed:
                names.add(language.bound_name(site.imported))
        return any(re.search(rf"(?<!\w){re.escape(name)}\b", code) for name in names if name)

    def _function_in(self, path: list[Node]) -> list[Node]:
        """Return the path as far as its last function, or nothing if it has none."""
        depths = (n for n, node in enumerate(path, 1) if self._roles.get(node.type) == "function")
        return path[: max(depths, default=0)]


def _has_all(pattern: Pattern, code: str) -> bool:
    return all(compiled(expression).search(code) for expression in pattern.code)


@cache
def _unanchored(expression: str) -> re.Pattern[str]:
    """Return it without its `^` and `$`: only the tree tells where a unit's ends are."""
    return compiled(re.sub(r"^\^|(?<!\\)\$(?=[|)]|$)", "", expression))


def _size(node: Node) -> int:
    return node.end_byte - node.start_byte


def _is_prose(node: Node) -> bool:
    """Return whether the node is a comment or a string of several lines."""
    is_string = "string" in node.type or "heredoc" in node.type
    return is_comment(node) or (is_string and node.start_point[0] != node.end_point[0])


def _name_of(chunk: Chunk, path: list[Node]) -> str:
    """Return the name of the path's last node, or that to which it is assigned, or ""."""
    for node in reversed(path[-2:]):
        for field in _NAME_FIELDS:
            if name := node.child_by_field_name(field):
                return chunk.text_of(name).rpartition(".")[2]
    return ""


def _unit(chunk: Chunk, top: Node, roles: Mapping[str, str]) -> _Unit:
    nestings, comments = set[str](), list[Node]()
    pending: list[tuple[Node, frozenset[str]]] = [(top, frozenset())]
    while pending:
        node, outer = pending.pop()
        children = node.named_children
        is_docstring = node.type == "expression_statement" and [c.type for c in children] == [
            "string"
        ]
        if is_comment(node) or is_docstring:
            comments.append(node)
            continue
        if role := roles.get(node.type):
            nestings.update([role], (f"{other} {role}" for other in outer))
            outer |= {role}
        pending += ((child, outer) for child in reversed(children))
    edges = [top.start_byte, *(at for node in comments for at in node.byte_range), top.end_byte]
    code = "".join(
        chunk.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)
    )
    return _Unit(code, "\n".join(map(chunk.text_of, comments)), nestings)


def _line_at(text: str, offset: int) -> int:
    return (text.count("\n", 0, offset) or text.count("\r", 0, offset)) + 1
