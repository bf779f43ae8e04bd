"""The scripts of a Vue, Svelte or Astro component."""

from bisect import bisect_left
from collections.abc import Sequence
from copy import copy

from alongside.ecosystems.javascript.data import DATA
from alongside.ecosystems.javascript.syntax.components import only_scripts, scripts
from alongside.ecosystems.javascript.syntax.grammar import JAVASCRIPT
from alongside.ecosystems.javascript.syntax.source import GRAMMARS, JavaScriptSource, kind_of
from alongside.source.imports import Import
from alongside.source.snapshot import CodeView, Snapshot
from alongside.source.source import Span, Style, Unbound, unless_too_slow
from alongside.text import Insertion, indentation, line_start


class ComponentSource(JavaScriptSource):
    """Its script blocks share one scope, as in Vue and Svelte."""

    def _view(self, cells: Sequence[Span]) -> CodeView:
        blocks = list(scripts(self._readable, self._suffix))
        spans = [block.span for block in blocks]
        typed = (GRAMMARS[block.language] for block in blocks if block.language in GRAMMARS)
        return CodeView(
            only_scripts(self._readable, spans), spans, next(typed, JAVASCRIPT), kind_of
        )

    def _is_missing(self, use: Unbound) -> bool:
        if use.name in DATA.groups("globals.txt").get(self._suffix, ()):
            return False
        if self._suffix == ".svelte" and use.name.startswith("$"):
            return use.name == "$"  # The rest are runes and subscriptions to stores.
        return super()._is_missing(use)

    def _add_import(self, imported: Import, offset: int, style: Style) -> list[Insertion]:
        block = self._block_for(self.language.bound_name(imported), offset)
        return super()._add_import(imported, block.start, style) if block else []

    def _block_for(self, name: str, offset: int) -> Span | None:
        """Return the block at `offset`, unless only another one uses the name."""
        here = self.snapshot.region_at(offset)
        blocks = [here, *self.snapshot.view.regions] if here else []
        # One search for all the blocks, of which there may be thousands.
        uses = self.snapshot.free_uses(name, 0, len(self.text))
        starts = sorted(use.span.start for use in uses)
        using = (b for b in blocks if bisect_left(starts, b.start) < bisect_left(starts, b.end))
        return next(using, here)

    def _statement(self, imported: Import, style: Style, following: int) -> str:
        """Return the import with its block's indent."""
        block, indent = self.snapshot.region_at(following), ""
        first = block and self.snapshot.import_block(block).first
        if block and first and line_start(self.text, first.span.start) >= block.start:
            indent = indentation(self.snapshot.code, first.span.start)
        return indent + super()._statement(imported, style, following)


class AstroSource(ComponentSource):
    """Its front matter runs on the server and each script in the browser, as separate modules."""

    _scope: Snapshot | None = None
    """The block that an import is being added to."""

    @unless_too_slow(list)
    def unbound_at(self, start: int, end: int) -> list[Unbound]:
        blocks = [b for b in self.snapshot.view.regions if b.start <= end and start <= b.end]
        uses = (use for block in blocks for use in self._alone(block).unbound_at(start, end))
        return [use for use in uses if self._is_missing(use)]

    def binds(self, name: str) -> bool:
        return self._scope.binds(name) if self._scope else super().binds(name)

    def _add_import(self, imported: Import, offset: int, style: Style) -> list[Insertion]:
        block = self._block_for(self.language.bound_name(imported), offset)
        if not block:
            return []
        scoped = copy(self)
        scoped._scope = self._alone(block)
        return JavaScriptSource._add_import(scoped, imported, block.start, style)

    def _alone(self, block: Span) -> Snapshot:
        """Return the code of this block alone, at the same offsets."""
        view = self.snapshot.view._replace(code=only_scripts(self.text, [block]), regions=[block])
        return Snapshot(view, None, self.snapshot.is_whole)


SOURCES = {".vue": ComponentSource, ".svelte": ComponentSource, ".astro": AstroSource}
