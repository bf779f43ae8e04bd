"""A Java file: the cursor's place in it, what is in its scope, and how it writes imports."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from alongside.ecosystems.java.data import DATA
from alongside.ecosystems.java.names import is_static, is_type_name
from alongside.ecosystems.java.syntax.grammar import GRAMMAR
from alongside.ecosystems.java.syntax.scopes import supertypes_around
from alongside.source.import_block import Anchor, Kind
from alongside.source.imports import Import
from alongside.source.lexer import C_COMMENT
from alongside.source.placement import ImportConventions, Place, among_imports, in_order
from alongside.source.snapshot import CodeView, whole_file
from alongside.source.source import Cursor, Span, Style, Unbound, unless_too_slow
from alongside.source.tree_source import TreeSource

_BEFORE_CURSOR = re.compile(
    r"(?:^|;)[ \t]*+import[ \t]++(?P<static>static[ \t]++)?"
    r"(?P<prefix>(?!(?:static|module)$)(?:[^\W\d][\w$.]*)?)$"
)
_AFTER_CURSOR = re.compile(r"[\w$.*]*+;?")
_PACKAGE = re.compile(rf"\ufeff?(?:\s++|{C_COMMENT})*+package\s++([\w$.]+)")
_PACKAGE_LINE = re.compile(r"package(?<![^\r\n\ufeff]package)\b")
_MODULE_IMPORT = re.compile(r"import[ \t]+module[ \t]+[\w.]+;")
_HEAD = 20_000


def declared_package(text: str) -> str:
    """Return the package that a file's `package` line names, or "" for the unnamed one."""
    found = _PACKAGE.match(text)
    return found[1] if found else ""


class JavaSource(TreeSource):
    conventions = ImportConventions(
        orders=(lambda imported: (f"{imported.module}.{imported.name}",),),
        separates_groups=False,
        lines_before_definition=1,
    )

    def completion_text(self, cursor: Cursor, imported: Import) -> str | None:
        module, name, _ = imported
        wants_static = cursor.form == "from"
        if name and is_static(imported) == wants_static:
            return f"{module}.{name};"
        helpers = DATA.groups("names.txt")["classes of static helpers"]
        inside = (helper for helper in helpers if wants_static and helper.startswith(f"{module}."))
        helper = min(inside, key=len, default=None)
        return helper and f"{helper}.*;"

    @unless_too_slow(list)
    def unbound_at(self, start: int, end: int) -> list[Unbound]:
        imported = {site.imported.name for site in self.imports()}
        uses = list(filter(self._is_missing, self.snapshot.unbound_at(start, end, imported)))
        if not uses:
            return []
        package, wildcards = declared_package(self.text), tuple(self._wildcards())
        return [
            use._replace(
                namespace=package, wildcards=wildcards, supertypes=self._supertypes(use, package)
            )
            for use in uses
        ]

    def _supertypes(self, use: Unbound, package: str) -> tuple[str, ...]:
        """Return the full names that the supertypes around the use of a type may have."""
        if not is_type_name(use.name):
            return ()
        homes = {site.imported.name: site.imported.module for site in self.imports()}
        return tuple(
            f"{home}.{name}"
            for name in supertypes_around(self.snapshot.first_chunk(), use.span)
            for home in ([homes[name]] if name in homes else [package, *self._wildcards()])
        )

    def _is_generated(self, name: str) -> bool:
        """Return whether an annotation in the file makes a type of that name."""
        for annotation, pattern in self.language.name_hints["generated"].items():
            found = re.fullmatch(pattern, name)
            if found and f"@{annotation}" in self.text and all(map(self.binds, found.groups())):
                return True
        return False

    def binds(self, name: str) -> bool:
        return self._imports_name(name) or super().binds(name)

    def _imports_name(self, name: str) -> bool:
        return any(site.imported.name == name for site in self.imports())

    def _wildcards(self) -> list[str]:
        return [site.imported.module for site in self.imports() if site.imported.name == "*"]

    def _view(self, cells: Sequence[Span]) -> CodeView:
        return CodeView(self._readable, whole_file(self._readable), GRAMMAR, _kind_of)

    def _cursor(self, line: Span, offset: int) -> Cursor | None:
        before = _BEFORE_CURSOR.search(self.text[line.start : offset])
        after = _AFTER_CURSOR.match(self.text, offset, line.end)
        if not before or not after or not self.snapshot.is_code(offset - 1):
            return None
        span = Span(offset - len(before["prefix"]), after.end())
        # `import static` takes names from a class, as Python's `from` does from a module.
        return Cursor(before["prefix"], span, "from" if before["static"] else "import")

    def _is_missing(self, use: Unbound) -> bool:
        providers = [imported.module for imported in self.language.standard_imports(use.name)]
        if self._is_generated(use.name):
            return False
        if providers and _MODULE_IMPORT.search(self.text, 0, _HEAD):
            return False
        return not providers or set(providers).isdisjoint(self._wildcards())

    def _forbids_imports(self, body: Span, style: Style) -> bool:
        # While it is half typed, a `package` line is not yet known as the prologue.
        return self.snapshot.has_code(_PACKAGE_LINE, body.start, body.start + _HEAD)

    def _can_add(self, imported: Import) -> bool:
        """Return whether the import names a class or a wildcard that is not yet in scope."""
        if not imported.name or imported.module in self._wildcards():
            return False
        return imported.name == "*" or not self.binds(imported.name)

    def _place_among(self, anchors: Sequence[Anchor], imported: Import, style: Style) -> Place:
        """Return the place among static imports, or among the others, keeping the order."""
        peers = [a for a in anchors if is_static(a.site.imported) == is_static(imported)]
        if not peers:
            return Place(anchors[-1].end, blank_before=1)
        place = among_imports(peers, imported, self.language, self.conventions, style)
        if place.blank_before or place.blank_after:
            return place
        group = next(peer.group for peer in peers if place.offset in (peer.start, peer.end))
        members = [peer for peer in peers if peer.group == group]
        return in_order(members, imported, self.conventions.orders) or place


def _kind_of(node: Node, offset: int) -> Kind:
    if node.type == "package_declaration":
        return "namespace"
    # The only statement among the imports is the stand-in for a half-typed one.
    return "code" if node.type == "expression_statement" else "definition"
