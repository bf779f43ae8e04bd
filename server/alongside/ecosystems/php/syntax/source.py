"""A PHP file: the cursor's place in it, and how it writes imports."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from tree_sitter import Node

from alongside.ecosystems.php.data import DATA
from alongside.ecosystems.php.names import clause, full_name, keyword_by_spelling
from alongside.ecosystems.php.syntax.grammar import GRAMMAR
from alongside.ecosystems.php.syntax.markup import NON_CODE, Section, code_of
from alongside.ecosystems.php.syntax.ordering import CONVENTIONS, place_among
from alongside.source.import_block import Anchor, Kind
from alongside.source.imports import Import
from alongside.source.language import Language
from alongside.source.placement import Place
from alongside.source.snapshot import CodeView, Snapshot
from alongside.source.source import Cursor, Span, Style, Unbound, unless_too_slow
from alongside.source.tree_source import TreeSource
from alongside.text import Insertion, indentation, line_start

_BEFORE_CURSOR = re.compile(
    r"(?:^|;)[ \t]*+(?P<use>use)[ \t]++(?:(?P<keyword>function|const)[ \t]++)?\\?"
    r"(?P<prefix>(?!(?:function|const)$)(?:[^\W\d][\w\\]*+)?)$",
    re.IGNORECASE,
)
_AFTER_CURSOR = re.compile(r"(?P<rest>(?:\\?\w++)*+)[ \t]*+(?P<more>[^;/#]*)")
_SEMICOLON = re.compile(r"[ \t]*;")
_KEYWORD = re.compile(r"\b(function|const)[ \t]+\\?\Z", re.IGNORECASE)
_QUALIFIED = re.compile(r"\\(\w+)")
_MUST_BE_FIRST = re.compile(
    r"(?<![\w$>:\\])(?:namespace(?:\s++\w|\s*+[;{\r\n])|declare\s*+\(\s*+strict)", re.IGNORECASE
)
_DECLARATIONS = [
    re.compile(rf"{kind}\s++(\w+)") for kind in ("class", "interface", "trait", "enum")
]
_NON_CODE = re.compile(NON_CODE, re.DOTALL)
# An empty statement stands for a namespace's brace or a closing tag, unless it is a real one.
_BLANKED: dict[str, Kind] = {"{": "prologue", ";": "code"}
_HEAD = 4_000
_LONGEST_KEYWORD = 20


class PhpSource(TreeSource):
    conventions = CONVENTIONS
    _sections: Sequence[Section] = ()

    @unless_too_slow(lambda: True)
    def binds(self, name: str) -> bool:
        """Return whether the file defines or imports the name, in any letter case."""
        folded = name.lower()
        spellings = {name, *_declared(self.snapshot.code).get(folded, ())}
        return folded in _imported(self.snapshot, self.language) or any(
            map(self.snapshot.binds, spellings)
        )

    @unless_too_slow(list)
    def unbound_at(self, start: int, end: int) -> list[Unbound]:
        imported = {self.language.bound_name(site.imported) for site in self.imports()}
        uses = map(self._with_namespace, self.snapshot.unbound_at(start, end, imported))
        return [use for use in uses if self._is_missing(use)]

    def completion_text(self, cursor: Cursor, imported: Import) -> str | None:
        start, end = cursor.span
        typed = _KEYWORD.search(self.text, max(0, start - _LONGEST_KEYWORD), start)
        keyword = keyword_by_spelling(imported)
        is_mid_name = start + len(cursor.prefix) < end
        if not cursor.bare or (is_mid_name and not imported.name):
            return imported.module
        if typed and typed[1].lower() != keyword:
            return None
        name = self.language.bound_name(imported).lower()
        # A second class of one name would be a fatal error, so the user is left to choose.
        provider = _imported(self.snapshot, self.language).get(name)
        is_taken = provider and not provider.start <= start < provider.end
        if not imported.name or is_taken or name in _declared(self.snapshot.code):
            return None
        ending = "" if _SEMICOLON.match(self.text, end) else ";"
        return clause(imported, "" if typed else keyword) + ending

    def _view(self, cells: Sequence[Span]) -> CodeView:
        text = self._readable
        code, self._sections = code_of(text)

        def kind_of(node: Node, offset: int) -> Kind:
            first, last = text[offset], text[offset + node.end_byte - node.start_byte - 1]
            if text.startswith("<?", offset):
                return "prologue" if text.startswith(("<?p", "<?P"), offset) else "broken"
            if node.type == "empty_statement":
                return _BLANKED.get(first, "definition")
            if node.type in ("namespace_definition", "declare_statement"):
                # A closing tag may do for the semicolon, and then leaves no room after it.
                if last != ";":
                    return "broken"
                return "namespace" if node.type == "namespace_definition" else "preamble"
            return "definition" if node.type.endswith(("_declaration", "_definition")) else "code"

        return CodeView(code, [section.span for section in self._sections], GRAMMAR, kind_of)

    def _cursor(self, line: Span, offset: int) -> Cursor | None:
        code = self.snapshot.code
        before = _BEFORE_CURSOR.search(code[line.start : offset])
        after = _AFTER_CURSOR.match(code[offset : line.end])
        if not before or not after or not self._starts_statement(line.start + before.start("use")):
            return None
        span = Span(offset - len(before["prefix"]), offset + len(after["rest"]))
        # A file has many imports from one library, as Python has `from` statements.
        cursor = Cursor(before["prefix"], span, "from", bare=not after["more"])
        return cursor._replace(form="import") if before["keyword"] else cursor

    def _starts_statement(self, offset: int) -> bool:
        """Return whether a top-level statement starts here, unlike a trait's `use`."""
        if not self.snapshot.is_code(offset):
            return False
        for statement in self.snapshot.statements(Span(offset, offset + 1)):
            # The parser may have given up on a class that is open here.
            above = _NON_CODE.sub("", statement.chunk.text[: offset - statement.base])
            is_first = statement.base + statement.node.start_byte == offset
            return is_first and above.count("{") <= above.count("}")
        return False

    def _with_namespace(self, use: Unbound) -> Unbound:
        section = next(s for s in reversed(self._sections) if s.span.start <= use.span.start)
        inner = _QUALIFIED.match(self.text, use.span.end)
        return use._replace(attributes=inner.groups() if inner else (), namespace=section.namespace)

    def _is_missing(self, use: Unbound) -> bool:
        if use.called:
            names = DATA.groups("names.txt")
            if use.name.lower() in names["functions"] or use.name in names["helpers"]:
                return False
        elif not use.namespace and (use.attributes or use.name.lower() in _global_classes()):
            return False
        return not self.binds(use.name)

    def _forbids_imports(self, body: Span, style: Style) -> bool:
        # These are no part of the prologue while they, or a line above, are only half typed.
        end = min(body.end, body.start + _HEAD)
        is_echo = self.text.startswith("<?=", body.start)
        return is_echo or self.snapshot.has_code(_MUST_BE_FIRST, body.start, end)

    def _add_import(self, imported: Import, offset: int, style: Style) -> list[Insertion]:
        here = self.snapshot.region_at(offset)
        namespace = next((s.namespace for s in self._sections if s.span == here), "")
        # A namespace's own names need no import, and PHP warns of a needless `use Exception;`.
        home = full_name(imported).rpartition("\\")[0]
        if not imported.alias and home.lower() == namespace.lower():
            return []
        return super()._add_import(imported, offset, style)

    def _can_add(self, imported: Import) -> bool:
        return not self.binds(self.language.bound_name(imported))

    def _place_among(self, anchors: Sequence[Anchor], imported: Import, style: Style) -> Place:
        return place_among(anchors, imported, self._keyword(imported))

    def _statement(self, imported: Import, style: Style, following: int) -> str:
        region = self.snapshot.region_at(following)
        first = self.snapshot.import_block(region).first if region else None
        indent = indentation(self.text, first.span.start) if first else ""
        if first and line_start(self.text, first.span.start) + len(indent) != first.span.start:
            indent = ""
        return f"{indent}use {clause(imported, self._keyword(imported))};"

    def _keyword(self, imported: Import) -> str:
        """Return how the file uses the name shows what it is, better than its spelling can."""
        name = self.language.bound_name(imported)
        use = next(self.snapshot.free_uses(name, 0, len(self.text)), None)
        return "function" * use.called if use else keyword_by_spelling(imported)


@lru_cache(maxsize=1)  # Saves a pass over the imports for each name that is checked.
def _imported(snapshot: Snapshot, language: Language) -> dict[str, Span]:
    """Return the names that imports bind, in lower case, each with its statement."""
    return {language.bound_name(s.imported).lower(): s.statement_span for s in snapshot.sites}


@lru_cache(maxsize=1)  # Saves a search of the whole file for each name that is checked.
def _declared(code: str) -> dict[str, set[str]]:
    """Return the spellings of what look like declared classes, even in prose, by lower case."""
    found: dict[str, set[str]] = {}
    for name in (name for pattern in _DECLARATIONS for name in pattern.findall(code)):
        found.setdefault(name.lower(), set()).add(name)
    return found


@cache
def _global_classes() -> frozenset[str]:
    return frozenset(map(str.lower, DATA.groups("standard.txt")[""]))
