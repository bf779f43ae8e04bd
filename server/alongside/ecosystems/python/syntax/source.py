"""A Python file: the cursor's place in it, and how it writes imports."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from tree_sitter import Node

from alongside.ecosystems.python.data import DATA
from alongside.ecosystems.python.syntax.effects import effects_of
from alongside.ecosystems.python.syntax.grammar import GRAMMAR
from alongside.ecosystems.python.syntax.magics import python_of
from alongside.source.chunk import span_of
from alongside.source.import_block import Anchor, Kind, TopLevelNode
from alongside.source.import_lists import join
from alongside.source.imports import Import
from alongside.source.placement import ImportConventions
from alongside.source.set_up import Effect
from alongside.source.snapshot import CodeView, whole_file
from alongside.source.source import Cursor, Span, Style, Unbound
from alongside.source.tree_source import TreeSource
from alongside.text import Insertion, line_end, line_start

_BEFORE_CURSOR = re.compile(
    r"(?:^|[;:])[ \t]*+(?:(?P<from>from)|import(?P<earlier>(?:[ \t]*[\w.]+(?: +as +\w+)? *,)*))"
    r"(?:[ \t]++|(?<=,))(?P<prefix>(?:[^\W\d][\w.]*)?)$"
)
_AFTER_CURSOR = re.compile(r"(?P<rest>[\w.]*)[ \t]*(?:import\b(?P<names>[^#;]*)|(?P<more>[^#;]*))")
_DEFINITIONS = {"function_definition", "class_definition", "decorated_definition"}
_LONGEST_LINE = 88
_FUTURE = re.compile(r"from(?<![^\r\n\ufeff]from)[ \t]+__f")
_TIMED_LINE = re.compile(r"%time(?:it)?[ \t]")


class PythonSource(TreeSource):
    conventions = ImportConventions(
        orders=(
            lambda imported: ("from" if imported.name else "", imported.module.lower()),
            lambda imported: (imported.module.lower(),),
        ),
        separates_groups=True,
        lines_before_definition=2,
    )

    def completion_text(self, cursor: Cursor, imported: Import) -> str | None:
        if cursor.form == "import" and imported.name:
            return None
        if not cursor.bare:
            return imported.module
        keyword, _, rest = self.language.render(imported).partition(" ")
        return rest if keyword == cursor.form else None

    def _view(self, cells: Sequence[Span]) -> CodeView:
        text = self._readable

        def kind_of(node: Node, offset: int) -> Kind:
            if node.type == "future_import_statement":
                return "prologue"
            if node.type == "line_continuation":
                return "comment"
            if _is_docstring(node):
                return "preamble"
            if text[offset] in "%!" and not _TIMED_LINE.match(text, offset):
                return "preamble"  # `%%time` must be first, and `%pip install` must come before.
            return "definition" if node.type in _DEFINITIONS else "code"

        if not cells:
            return CodeView(text, whole_file(text), GRAMMAR, kind_of)
        parts, regions, done = list[str](), list[Span](), 0
        for start, end in (Span(s, min(e, len(text))) for s, e in cells if s <= len(text)):
            cell = text[start:end]
            code = python_of(cell)
            if code is not None:
                regions.append(Span(start + code.startswith("\ufeff"), end))
            parts += text[done:start], code or " " * (end - start)
            done = end
        return CodeView("".join(parts) + text[done:], regions, GRAMMAR, kind_of)

    def _cursor(self, line: Span, offset: int) -> Cursor | None:
        code = self.snapshot.code
        before = _BEFORE_CURSOR.search(code[line.start : offset])
        after = _AFTER_CURSOR.match(code[offset : line.end])
        if not before or not after or not self.snapshot.is_code(offset - 1):
            return None
        if code.endswith(("\\\n", "\\\r\n", "\\\r"), 0, line.start):
            return None  # This is the `from` of a `raise`.
        span = Span(offset - len(before["prefix"]), offset + len(after["rest"]))
        if before["from"]:
            clauses = (after["names"] or "").strip(" \t()\\").split(",")
            names = tuple(clause.split()[-1] for clause in clauses if clause.strip())
            bare = after["names"] is None and not after["more"]
            return Cursor(before["prefix"], span, "from", names, bare)
        alias = re.match(r"as[ \t]+(\w+)", after["more"] or "")
        bare = after["names"] is None and after["more"][:1] in ("", ",")
        return Cursor(before["prefix"], span, "import", alias.groups() if alias else (), bare)

    def _is_missing(self, use: Unbound) -> bool:
        names = DATA.groups("names.txt")
        if use.name in names["builtins of notebooks"] and self._cells:
            return False
        if use.name == "_" and not use.called:
            return False  # It is the last result at a prompt, unless it translates a text.
        # A star import may give any name, and a second import of it would change the program.
        has_star = any(site.imported.name == "*" for site in self.imports())
        return not has_star or use.name in names["aliases that mean one thing"]

    def _forbids_imports(self, body: Span, style: Style) -> bool:
        # It is no part of the prologue while it, or a line above it, is only half typed.
        return self.snapshot.has_code(_FUTURE, *body)

    def _effects_of(self, statement: TopLevelNode, style: Style) -> Iterable[Effect]:
        return effects_of(statement, self.text)

    def _can_add(self, imported: Import) -> bool:
        name = self.language.bound_name(imported)
        if not name or not self.binds(name):
            return all(site.imported != imported or not site.top_level for site in self.imports())
        # `import a.b` and `import a.c` bind the same `a`, so one does not displace the other.
        binders = [
            s.imported for s in self.imports() if self.language.bound_name(s.imported) == name
        ]
        return (
            bool(binders)
            and all(not other.name and not other.alias for other in [imported, *binders])
            and all(not f"{other.module}.".startswith(f"{imported.module}.") for other in binders)
        )

    def _join(self, imported: Import, anchors: Sequence[Anchor]) -> list[Insertion]:
        lists = [
            (anchor, items)
            for anchor in anchors
            if anchor.site.imported.name and not anchor.site.imported.alias
            if (items := anchor.statement.node.children_by_field_name("name"))
        ]
        modules = Counter(anchor.site.imported.module for anchor, _ in lists)
        one_a_line = len(modules) < len(lists) and all(len(items) == 1 for _, items in lists)
        if imported.name in ("", "*") or imported.alias or one_a_line:
            return []
        for anchor, items in lists:
            if anchor.site.imported.module == imported.module:
                statement = anchor.statement
                spans = [span_of(item).moved(statement.base) for item in items]
                joined = join(self.text, spans, statement.span.end - 1, imported.name, by_kind=True)
                offset, text = joined[0]
                width = line_end(self.text, offset) - line_start(self.text, offset)
                # A line that fits the usual limit is not pushed over it.
                if text.strip(", ") != imported.name or not 0 <= _LONGEST_LINE - width < len(text):
                    return joined
        return []


def _is_docstring(node: Node) -> bool:
    while node.type in ("expression_statement", "parenthesized_expression"):
        node = next(child for child in node.named_children if not child.is_extra)
    is_string = node.type in ("string", "concatenated_string")
    return is_string and all(part.type != "interpolation" for part in node.children)
