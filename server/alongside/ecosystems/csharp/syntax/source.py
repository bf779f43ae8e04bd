"""A C# file: its directives, the cursor's place in it, and the well-known names that it lacks."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property

from alongside.deadline import check_time
from alongside.ecosystems.csharp.syntax import declarations, known
from alongside.ecosystems.csharp.syntax.head import Head, read_head
from alongside.ecosystems.csharp.syntax.masking import mask, remask
from alongside.ecosystems.csharp.syntax.uses import declares_value, use_of
from alongside.limits import HEAD_OF_LONG_FILE, LONGEST_FILE, MOST_USINGS
from alongside.source.imports import FileUsage, Import
from alongside.source.language import Language, prefixes
from alongside.source.source import (
    Cursor,
    ImportSite,
    Source,
    Span,
    Style,
    Unbound,
    unless_too_slow,
)
from alongside.source.words import words_after
from alongside.text import Insertion, apply, compose, line_end, line_start, text_start

_LONGEST_NAME = 200
_BEFORE_CURSOR = re.compile(
    r"(?:^|[;{])[ \t]*+(?:global[ \t]++)?using[ \t]++"
    r"(?:\w++[ \t]*+=[ \t]*+)?(?:global::)?"
    r"(?P<prefix>(?!(?:var|static|unsafe)\Z)(?:[^\W\d][\w.]*+)?)\Z"
)
_AFTER_CURSOR = re.compile(r"(?P<rest>[\w.]*+)[ \t]*+(?:(?P<end>;)|\Z)")
_CAPITALISED = re.compile(r"[A-Z](?<!\w.)\w*+")


class _Reading:
    """One version of the text, and what has been worked out about it so far."""

    def __init__(self, text: str, earlier: "_Reading | None") -> None:
        self.is_whole = len(text) <= LONGEST_FILE and text.count("using ") <= MOST_USINGS
        self.text = text = text if self.is_whole else text[:HEAD_OF_LONG_FILE]
        self.code: str = remask(earlier.text, earlier.code, text) if earlier else mask(text)

    @cached_property
    def sites(self) -> list[ImportSite]:
        return declarations.read_usings(self.code)

    @cached_property
    def head(self) -> Head:
        return read_head(self.text, self.code)

    @cached_property
    def types(self) -> set[str]:
        aliases = {site.imported.alias for site in self.sites if site.imported.alias}
        return declarations.read_types(self.code) | aliases

    @cached_property
    def open_namespaces(self) -> set[str]:
        """Whatever its place, so that a `using` under `#if` is never offered a second time."""
        found = {site.imported.module for site in self.sites if not any(site.imported[1:])}
        for namespace in declarations.read_namespaces(self.code):
            found.update(prefixes(namespace, "."))
        return found


class CSharpSource(Source):
    def __init__(self, language: Language, text: str) -> None:
        self.language = language
        self.text = text
        self._last: tuple[str, _Reading] | None = None

    def update(self, text: str, cells: Sequence[Span] = ()) -> None:
        self.text = text

    def imports(self) -> Sequence[ImportSite]:
        return self._reading.sites

    def words(self) -> frozenset[str]:
        return words_after(self._reading.text, [site.statement_span for site in self.imports()])

    def usage(self) -> FileUsage:
        """What the file gives to its project's other files is listed as the project's own."""
        reading = self._reading
        given = declarations.read_types(reading.code)
        for site in reading.sites:
            if declarations.is_global(reading.code, site):
                given.add(site.imported.alias or f"{site.imported.module}.*")
        imports, words = super().usage()
        return FileUsage((*imports, *(Import(".", name) for name in sorted(given))), words)

    def scopes(self) -> Iterator[list[str]]:
        from alongside.ecosystems.csharp.syntax.scopes import read_scopes

        return read_scopes(self._reading.text)

    def cursor(self, offset: int) -> Cursor | None:
        reading = self._reading
        start = max(line_start(reading.code, offset), offset - _LONGEST_NAME)
        if start > reading.head.end or offset > len(reading.code):
            return None  # Further down, `using` starts a statement.
        end = min(line_end(reading.code, offset), offset + _LONGEST_NAME)
        before = _BEFORE_CURSOR.search(reading.code[start:offset])
        after = _AFTER_CURSOR.match(reading.code[offset:end])
        # A comment is masked as spaces, so the text must bear the code out.
        if not before or not after or "/" in self.text[start + before.start() : offset]:
            return None
        span = Span(offset - len(before["prefix"]), offset + len(after["rest"]))
        return Cursor(before["prefix"], span, "import", (), not after["end"])

    def completion_text(self, cursor: Cursor, imported: Import) -> str | None:
        may_be_a_type = imported.name == "*" or imported.alias
        return None if may_be_a_type else imported.module + ";" * cursor.bare

    @unless_too_slow(list)
    def unbound_at(self, start: int, end: int) -> list[Unbound]:
        """Any namespace may hold any name, so only those in the tables are known to be lacking."""
        reading = self._reading
        code, words = reading.code, known.known_words()
        if not reading.is_whole:
            return []
        found: dict[tuple[str, bool], Unbound | None] = {}
        for word in _CAPITALISED.finditer(code, max(reading.head.end, start - _LONGEST_NAME)):
            if word.start() > end:
                break
            key = word[0], code.startswith("<", word.end())
            if word.end() >= start and word[0] in words and key not in found:
                check_time()
                use = use_of(code, Span(*word.span()))
                if use and (name_providers := known.providers_of(use)):
                    namespaces = (provider.statement.module for provider in name_providers)
                    is_given = not reading.open_namespaces.isdisjoint(namespaces)
                    found[key] = None if is_given or self._declares(use) else use
        return [use for use in found.values() if use]

    def binds(self, name: str) -> bool:
        return name in self._reading.types

    def takes_imports(self, offset: int, style: Style) -> bool:
        return self._reading.is_whole

    def add_imports(self, imports: Sequence[Import], offset: int, style: Style) -> list[Insertion]:
        source, made = copy(self), list[Insertion]()
        for imported in imports:
            source.update(apply(self.text, made))
            made = compose(made, source._add_import(imported))
        return made

    @property
    def _reading(self) -> _Reading:
        if not self._last or self._last[0] is not self.text:
            self._last = self.text, _Reading(self.text, self._last[1] if self._last else None)
        return self._last[1]

    def _declares(self, use: Unbound) -> bool:
        code = self._reading.code
        if use.called and not use.type_position:
            return bool(re.search(rf"{use.name}(?<=[\w>\]?] {use.name})[<(]", code))
        if self.binds(use.name) or (use.called and self.binds(f"{use.name}Attribute")):
            return True
        return not use.type_position and declares_value(code, use.name)

    def _add_import(self, imported: Import) -> list[Insertion]:
        # Only an edit needs these, and they would bring the parsers' modules with them.
        from alongside.ecosystems.csharp.syntax.placement import find_spot
        from alongside.source.placement import write

        reading, render = self._reading, self.language.render
        statement = render(imported)
        if not reading.is_whole or self.binds(self.language.bound_name(imported)):
            return []
        if any(render(site.imported) == statement for site in reading.sites):
            return []
        spot = find_spot(self.text, reading.code, reading.head, reading.sites, imported.module)
        if spot is None:
            return []
        region = Span(text_start(self.text), len(self.text))
        place = spot.place._replace(offset=max(spot.place.offset, region.start))
        insertion = write(self.text, region, place, spot.lead + statement)
        # A comment that is never closed would swallow it.
        is_code = len(_Reading(apply(self.text, [insertion]), reading).sites) > len(reading.sites)
        return [insertion] if is_code else []
