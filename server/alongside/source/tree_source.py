"""The base class of every language's `Source`."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from copy import copy

from alongside.deadline import with_deadline
from alongside.limits import HEAD_OF_LONG_FILE, LONGEST_FILE
from alongside.source.identifiers import scopes_of
from alongside.source.import_block import PROLOGUES, Anchor, ImportBlock, TopLevelNode
from alongside.source.imports import Import
from alongside.source.language import Language
from alongside.source.placement import ImportConventions, Place, among_imports, at_top, write
from alongside.source.set_up import TABLE, Effect, prepares_for
from alongside.source.snapshot import CodeView, Snapshot
from alongside.source.source import (
    Cursor,
    ImportSite,
    Source,
    Span,
    Style,
    Unbound,
    unless_too_slow,
)
from alongside.text import Insertion, apply, compose, line_end, line_start

_LONGEST_IMPORT_LINE = 1_000
_LARGE_EDIT = 100
_OF_ONE_SYSTEM = "modules of one operating system"
_STRING_OR_COMMENT = re.compile(r"""[rRuU]?["']|/\*""")


class TreeSource(Source):
    conventions: ImportConventions

    def __init__(self, language: Language, text: str) -> None:
        self.language = language
        self.text = text
        self._cells: Sequence[Span] = ()
        self._snapshot: Snapshot | None = None
        self._is_stale = True
        self._limit: int | None = None
        """How much of the text is read, once all of it has proved too slow."""

    @abstractmethod
    def _view(self, cells: Sequence[Span]) -> CodeView:
        """Return the code in `self._readable`."""

    @abstractmethod
    def _cursor(self, line: Span, offset: int) -> Cursor | None: ...

    @abstractmethod
    def _is_missing(self, use: Unbound) -> bool:
        """Return whether a name that the file does not bind is one that an import should give."""

    def _forbids_imports(self, body: Span, style: Style) -> bool:
        """Return whether an import at the top of `body`, after the prologue, would do harm."""
        return False

    def _effects_of(self, statement: TopLevelNode, style: Style) -> Iterable[Effect]:
        """Return what a statement of the head does, where imports run in the order written."""
        return ()

    def _resolved(self, effect: Effect) -> Effect:
        """Return the effect by its full name, if an import binds the name's first part."""
        first, dot, rest = effect.name.partition(".")
        for site in self.imports() if first else ():
            if self.language.bound_name(site.imported) == first:
                module, name, alias = site.imported
                whole = module.removeprefix("node:") if alias else first
                origin = whole if name in ("", "default", "*") else f"{module}.{name}"
                uses = self.snapshot.free_uses(first, site.statement_span.end, len(self.text))
                # An abbreviation such as `plt` is made to be used again.
                is_only_use = (name or not alias) and all(u.span.end <= effect.end for u in uses)
                return effect._replace(
                    name=origin + dot + rest, module=module, is_only_use=bool(is_only_use)
                )
        return effect

    @abstractmethod
    def _can_add(self, imported: Import) -> bool: ...

    def _join(self, imported: Import, anchors: Sequence[Anchor]) -> list[Insertion]:
        """Return the insertions that add the name to one of these statements, if that is usual."""
        return []

    def _statement(self, imported: Import, style: Style, following: int) -> str:
        """Return the import as this file would write it, above the code at `following`."""
        return self.language.render(imported)

    @property
    def snapshot(self) -> Snapshot:
        if self._is_stale or not self._snapshot:
            is_whole = len(self._readable) == len(self.text)
            self._snapshot = Snapshot(self._view(self._cells), self._snapshot, is_whole)
            self._is_stale = False
        return self._snapshot

    @property
    def has_cells(self) -> bool:
        return bool(self._cells)

    @property
    def _readable(self) -> str:
        head = self.text if len(self.text) <= LONGEST_FILE else self.text[:HEAD_OF_LONG_FILE]
        return head[: self._limit]

    def update(self, text: str, cells: Sequence[Span] = ()) -> None:
        if text != self.text or cells != self._cells:
            # Typing would meet the same trouble at every key, but an undo may have taken it away.
            if abs(len(text) - len(self.text)) > _LARGE_EDIT:
                self._limit = None
            if 2 * len(text) < len(self.text):
                self._snapshot = None  # Comparing would cost more than reading anew.
            self.text, self._cells, self._is_stale = text, cells, True

    def imports(self) -> Sequence[ImportSite]:
        return with_deadline(lambda: self.snapshot.sites, self._imports_in_head)

    def _imports_in_head(self) -> Sequence[ImportSite]:
        self._limit = min(HEAD_OF_LONG_FILE, len(self._readable)) // 4
        self._snapshot = None
        return self.imports()

    def words(self) -> frozenset[str]:
        self.imports()  # Which settles how much of the text is read.
        return self.snapshot.words

    def scopes(self) -> Iterator[list[str]]:
        return scopes_of(self.snapshot.chunks(), self.language)

    @unless_too_slow(lambda: None)
    def cursor(self, offset: int) -> Cursor | None:
        region = self.snapshot.region_at(offset)
        if not region:
            return None
        start = max(line_start(self.text, offset), region.start, offset - _LONGEST_IMPORT_LINE)
        end = min(line_end(self.text, offset), region.end, offset + _LONGEST_IMPORT_LINE)
        return self._cursor(Span(start, end), offset)

    @unless_too_slow(list)
    def unbound_at(self, start: int, end: int) -> list[Unbound]:
        return [use for use in self.snapshot.unbound_at(start, end) if self._is_missing(use)]

    @unless_too_slow(lambda: True)
    def binds(self, name: str) -> bool:
        return self.snapshot.binds(name)

    @unless_too_slow(lambda: False)
    def takes_imports(self, offset: int, style: Style) -> bool:
        region = self.snapshot.region_at(offset)
        if not region or not self.snapshot.is_whole:
            return False
        statements = self.snapshot.statements(region)
        first = next((s for s in statements if s.kind not in ("comment", *PROLOGUES)), None)
        if first is None:
            return True
        # Nobody can tell where a docstring, a directive or a header that is still open will end.
        if first.kind == "broken" and _STRING_OR_COMMENT.match(self.text, first.span.start):
            return False
        return not self._forbids_imports(Span(first.span.start, region.end), style)

    @unless_too_slow(lambda: False)
    def needs_guard(self, imported: Import) -> bool:
        data = self.language.data
        table = data.groups(TABLE) if data.has(TABLE) else {}
        if re.split("[./]", imported.module)[0] not in table.get(_OF_ONE_SYSTEM, ()):
            return False
        tests = map(re.escape, sorted(table["tests of the operating system"]))
        return re.search("|".join(tests), self.snapshot.code) is not None

    @unless_too_slow(list)
    def add_imports(self, imports: Sequence[Import], offset: int, style: Style) -> list[Insertion]:
        # Each is added to the result of the one before, so that they join and sort together.
        source, made = self, list[Insertion]()
        for imported in imports:
            moved = offset + sum(len(text) for place, text in made if place <= offset)
            if made:
                source = copy(source)
                source.update(apply(self.text, made), list(_moved_cells(self._cells, made)))
            made = compose(made, source._add_import(imported, moved, style))
        return made

    def _add_import(self, imported: Import, offset: int, style: Style) -> list[Insertion]:
        name = self.language.bound_name(imported)
        region = self.snapshot.region_at(offset)
        if not region or not self.takes_imports(region.start, style) or not self._can_add(imported):
            return []
        block = self.snapshot.import_block(region)
        anchors, code = self._above_first_use(block, name)
        if joined := self._join(imported, anchors):
            return joined
        set_up = self._end_of_set_up(imported, anchors, code, style)
        if below := [anchor for anchor in anchors if anchor.start >= set_up]:
            place = self._place_among(below, imported, style)
        elif set_up:
            place = Place(set_up, blank_before=all(anchor.end != set_up for anchor in anchors))
        else:
            place = at_top(self.text, region, block, self.conventions)
        statement = self._statement(imported, style, place.offset)
        return [write(self.text, region, place, statement)]

    def _end_of_set_up(
        self, imported: Import, anchors: Sequence[Anchor], code: Sequence[Span], style: Style
    ) -> int:
        """Return the end of the last line that prepares for the import, or 0 if none does."""
        statements = [(anchor.statement, anchor.end) for anchor in anchors]
        statements += ((s, lines.end) for lines in code for s in self.snapshot.statements(lines))
        effects = (
            self._resolved(effect._replace(end=end))
            for statement, end in statements
            for effect in self._effects_of(statement, style)
        )
        own = style.is_first_party
        ends = (e.end for e in effects if prepares_for(e, imported, anchors, self.language, own))
        return max(ends, default=0)

    def _place_among(self, anchors: Sequence[Anchor], imported: Import, style: Style) -> Place:
        return among_imports(anchors, imported, self.language, self.conventions, style)

    def _above_first_use(self, block: ImportBlock, name: str) -> tuple[list[Anchor], list[Span]]:
        """Return the head's imports and other code, as far as they precede every use of `name`."""
        end = max(
            [block.top, *(a.end for a in block.anchors), *(lines.end for lines in block.code)]
        )
        use = next(self.snapshot.free_uses(name, block.top, end), None)
        end = use.span.start if use else end
        return [a for a in block.anchors if a.end <= end], [c for c in block.code if c.end <= end]


def _moved_cells(cells: Sequence[Span], made: Sequence[Insertion]) -> Iterator[Span]:
    for start, end in cells:
        yield Span(
            start + sum(len(text) for place, text in made if place < start),
            end + sum(len(text) for place, text in made if place <= end),
        )
