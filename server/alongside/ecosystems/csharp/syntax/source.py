"""A C# file: the cursor's place in it, the well-known names that it lacks, and adding a `using`."""

import re
from collections.abc import Sequence
from copy import copy

from alongside.deadline import with_deadline
from alongside.ecosystems.csharp.syntax import known
from alongside.ecosystems.csharp.syntax.declarations import declared_namespaces, declared_types
from alongside.ecosystems.csharp.syntax.grammar import GRAMMAR
from alongside.ecosystems.csharp.syntax.header import read_header
from alongside.ecosystems.csharp.syntax.placement import find_place
from alongside.ecosystems.csharp.syntax.uses import declares_member, use_of
from alongside.source.chunk import Chunk
from alongside.source.imports import FileUsage, Import
from alongside.source.language import prefixes
from alongside.source.names import occurrences
from alongside.source.placement import write
from alongside.source.snapshot import CodeView, whole_file
from alongside.source.source import Cursor, Span, Style, Unbound, unless_too_slow
from alongside.source.tree_source import TreeSource
from alongside.text import Insertion, apply

_LONGEST_NAME = 200
_BEFORE_CURSOR = re.compile(
    r"(?:^|[;{])[ \t]*+(?P<directive>(?:global[ \t]++)?using)[ \t]++"
    r"(?:\w++[ \t]*+=[ \t]*+)?(?:global::)?"
    r"(?P<prefix>(?!(?:var|static|unsafe)\Z)(?:[^\W\d][\w.]*+)?)\Z"
)
_AFTER_CURSOR = re.compile(r"(?P<rest>[\w.]*+)[ \t]*+(?:(?P<end>;)|/[/*]|\Z)")
_CAPITALISED = re.compile(r"[A-Z](?<![\w@].)\w*+")


class CSharpSource(TreeSource):
    def usage(self) -> FileUsage:
        """Return the usage, with what the file gives to its project as first-party imports."""
        imports, words = super().usage()
        given = with_deadline(lambda: declared_types(self._chunk), set[str])
        for site in self.imports():
            if self.text.startswith("global", site.statement_span.start):
                given.add(site.imported.alias or f"{site.imported.module}.*")
        return FileUsage((*imports, *(Import(".", name) for name in sorted(given))), words)

    def completion_text(self, cursor: Cursor, imported: Import) -> str | None:
        may_be_a_type = imported.name == "*" or imported.alias
        return None if may_be_a_type else imported.module + ";" * cursor.bare

    @unless_too_slow(list)
    def unbound_at(self, start: int, end: int) -> list[Unbound]:
        """Return the missing names that the tables list, since any namespace may hold any other."""
        if not self.snapshot.is_whole:
            return []
        chunk, words = self._chunk, known.known_words()
        found: dict[tuple[str, bool], Unbound | None] = {}
        for word in _CAPITALISED.finditer(chunk.readable, max(0, start - _LONGEST_NAME)):
            if word.start() > end:
                break
            key = word[0], self.text.startswith("<", word.end())
            if word.end() >= start and word[0] in words and key not in found:
                use = use_of(chunk, Span(*word.span()))
                if use and known.providers_of(use):
                    found[key] = use if self._is_missing(use) else None
        return [use for use in found.values() if use]

    @unless_too_slow(lambda: True)
    def uses_type(self, name: str) -> bool:
        short = name.removesuffix("Attribute")
        if not name.isidentifier() or short not in self.text or self.binds(name):
            return False
        spans = (span for each in {name, short} for span in occurrences(self._chunk.readable, each))
        for use in filter(None, (use_of(self._chunk, span) for span in spans)):
            if use.called:
                if use.type_position and short != name:  # It is written as an attribute.
                    return True
            elif use.name == name and not use.generic and not self._is_a_member(use):
                return True
        return False

    def _is_a_member(self, use: Unbound) -> bool:
        return not use.type_position and declares_member(self._chunk, use.name, method=False)

    @property
    def _chunk(self) -> Chunk:
        return self.snapshot.first_chunk()

    def _view(self, cells: Sequence[Span]) -> CodeView:
        return CodeView(
            self._readable, whole_file(self._readable), GRAMMAR, lambda node, offset: "code"
        )

    def _cursor(self, line: Span, offset: int) -> Cursor | None:
        before = _BEFORE_CURSOR.search(self.text[line.start : offset])
        after = _AFTER_CURSOR.match(self.text[offset : line.end])
        if not before or not after:
            return None
        # Below the header, `using` starts a statement.
        start, header = line.start + before.start("directive"), read_header(self._chunk)
        if start > header.end or header.code[start : start + 1].isspace():
            return None
        span = Span(offset - len(before["prefix"]), offset + len(after["rest"]))
        return Cursor(before["prefix"], span, "import", (), not after["end"])

    def _is_missing(self, use: Unbound) -> bool:
        # A `using` counts wherever it is, so that one under `#if` is not offered a second time.
        opened = {site.imported.module for site in self.imports() if not any(site.imported[1:])}
        for namespace in declared_namespaces(self._chunk):
            opened.update(prefixes(namespace, "."))
        if any(provider.statement.module in opened for provider in known.providers_of(use)):
            return False
        if use.called and not use.type_position:
            return not declares_member(self._chunk, use.name, method=True)
        if self.binds(use.name) or (use.called and self.binds(f"{use.name}Attribute")):
            return False
        return not self._is_a_member(use)

    def _can_add(self, imported: Import) -> bool:
        render = self.language.render
        is_there = any(render(site.imported) == render(imported) for site in self.imports())
        return not is_there and not self.binds(self.language.bound_name(imported))

    def _add_import(self, imported: Import, offset: int, style: Style) -> list[Insertion]:
        if not self.takes_imports(offset, style) or not self._can_add(imported):
            return []
        found = find_place(self._chunk, imported.module)
        if found is None:
            return []
        (place, lead), region = found, whole_file(self.text)[0]
        place = place._replace(offset=max(place.offset, region.start))
        made = [write(self.text, region, place, lead + self.language.render(imported))]
        # In broken code, the new line could be read as part of something else.
        edited = copy(self)
        edited.update(apply(self.text, made))
        expected = sorted([imported.module, *(site.imported.module for site in self.imports())])
        return made if sorted(s.imported.module for s in edited.imports()) == expected else []
