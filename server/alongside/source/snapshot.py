"""One version of a file's code, with its imports, names and statements."""

import re
import sys
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from alongside.deadline import check_time
from alongside.source.chunk import Chunk, Grammar, is_comment
from alongside.source.chunks import Chunks
from alongside.source.import_block import (
    PROLOGUES,
    ImportBlock,
    Kind,
    TopLevelNode,
    read_import_block,
)
from alongside.source.names import names_in
from alongside.source.source import ImportSite, Span, Unbound
from alongside.source.words import words_after
from alongside.text import text_start


class CodeView(NamedTuple):
    """A file as its parser should see it."""

    code: str
    """The text with all that is not code, such as markup, blanked out to the same length."""
    regions: Sequence[Span]
    """The stretches that can take imports of their own: cells, script blocks or the whole."""
    grammar: Grammar
    kind_of: Callable[[Node, int], Kind]
    """Returns the kind of a top-level node, given its offset in the file."""


def whole_file(text: str) -> list[Span]:
    return [Span(text_start(text), len(text))]


class Snapshot:
    def __init__(self, view: CodeView, earlier: "Snapshot | None", is_whole: bool) -> None:
        self.view = view
        self.is_whole = is_whole
        self.code = view.code
        if earlier and earlier.view.grammar is view.grammar:
            self._chunks: Chunks = earlier._chunks.changed_to(self.code)
        else:
            self._chunks = Chunks(self.code, view.grammar)

    @cached_property
    def sites(self) -> tuple[ImportSite, ...]:
        chunks = self._chunks.with_imports()
        return tuple(site.moved(start) for start, chunk in chunks for site in chunk.sites)

    @cached_property
    def words(self) -> frozenset[str]:
        spans = [site.statement_span for site in self.sites if site.top_level]
        return words_after(self.code, spans)

    def chunks(self) -> Iterator[Chunk]:
        return (chunk for _, chunk in self._chunks.all())

    def chunk_at(self, offset: int) -> tuple[int, Chunk]:
        """Return the start of the chunk that holds a character of the code, and the chunk."""
        return next(self._chunks.between(offset, offset))

    def first_chunk(self) -> Chunk:
        """Return the first chunk, which is the whole file in a language without a lexer."""
        return next(self.chunks(), None) or Chunk("", self.view.grammar)

    def region_at(self, offset: int) -> Span | None:
        if len(self.view.regions) == 1 and offset <= self.view.regions[0].start <= 1:
            return self.view.regions[0]  # Before the BOM.
        return next((span for span in self.view.regions if span.start <= offset <= span.end), None)

    def is_code(self, offset: int) -> bool:
        """Return whether the character at `offset` was read, and is in no comment or literal."""
        return any(
            offset - start < len(chunk.readable) and chunk.is_code(offset - start)
            for start, chunk in self._chunks.between(offset, offset)
        )

    def has_code(self, pattern: re.Pattern[str], start: int = 0, end: int = sys.maxsize) -> bool:
        """Return whether the pattern matches in the range, outside comments and literals."""
        return any(self.is_code(found.start()) for found in pattern.finditer(self.code, start, end))

    def binds(self, name: str) -> bool:
        return any(names_in(chunk).binds(name) for _, chunk in self._chunks.all())

    def unbound_at(self, start: int, end: int, skipped: Container[str] = ()) -> list[Unbound]:
        """Return the first use of each unbound name in the range, except the `skipped` ones."""
        if not self.is_whole:
            return []  # The part that was not read may bind any name.
        scans = [
            (base, names_in(chunk).scan(start - base, end - base, skipped))
            for base, chunk in self._chunks.between(start, end)
        ]
        settled = set[str]().union(*[scan.bound for _, scan in scans])
        unbound = []
        for base, scan in scans:
            for name, use in scan.free.items():
                if name not in settled:
                    settled.add(name)
                    if not self.binds(name):
                        unbound.append(use._replace(span=use.span.moved(base)))
        return unbound

    def free_uses(self, name: str, start: int, end: int) -> Iterator[Unbound]:
        """Yield the uses of `name` in a range that no inner scope accounts for."""
        for base, chunk in self._chunks.between(start, end):
            for use in names_in(chunk).free_uses(name):
                if start <= base + use.span.start < end:
                    yield use._replace(span=use.span.moved(base))

    def import_block(self, region: Span) -> ImportBlock:
        return read_import_block(self.code, region, self.statements(region))

    def statements(self, region: Span) -> Iterator[TopLevelNode]:
        """Yield the top-level statements and comments of a region."""
        leading = True
        for base, chunk in self._chunks.between(*region):
            sites = {s.statement_span.start: s for s in chunk.sites[::-1] if s.top_level}
            for node in chunk.root.named_children:
                check_time()
                span = _trimmed_span(chunk, node).moved(base)
                if span.start >= region.end:
                    return
                if span.end <= region.start:
                    continue
                site = sites.get(node.start_byte)
                kind = self._kind(node, span, leading, site)
                if span.start < region.start or span.end > region.end:
                    kind, span = "broken", Span(max(span.start, region.start), region.end)
                leading &= kind == "comment" or kind in PROLOGUES
                yield TopLevelNode(kind, span, node, chunk, base, site)

    def _kind(self, node: Node, span: Span, leading: bool, site: ImportSite | None) -> Kind:
        if node.has_error:
            return "broken"
        kind = self.view.kind_of(node, span.start)
        if leading and kind == "preamble":
            return "prologue"
        if is_comment(node):
            return "comment"
        if kind not in PROLOGUES and site:
            return "import"
        return "code" if kind == "preamble" else kind


def _trimmed_span(chunk: Chunk, node: Node) -> Span:
    """Return a node's span, less a comment's CR and a semicolon that guards the line below."""
    end = node.end_byte
    if end > node.start_byte and chunk.text.startswith("\r\n", end - 1):
        end -= 1
    elif chunk.grammar.optional_semicolons and chunk.text[end - 1 : end] == ";":
        last = next((child for child in node.children[-2::-1] if not child.is_extra), node)
        if last.end_point.row < node.end_point.row:
            end = last.end_byte
    return Span(node.start_byte, end)
