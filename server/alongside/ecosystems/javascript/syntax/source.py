"""A JavaScript or TypeScript file, or the scripts of a component."""

import re
from collections.abc import Iterable, Sequence

from tree_sitter import Node

from alongside.ecosystems.javascript.data import DATA
from alongside.ecosystems.javascript.syntax.cursor import find_cursor
from alongside.ecosystems.javascript.syntax.effects import effects_of
from alongside.ecosystems.javascript.syntax.grammar import JAVASCRIPT, TSX, TYPESCRIPT
from alongside.ecosystems.javascript.syntax.import_lists import join_statement
from alongside.ecosystems.javascript.syntax.import_style import (
    detect_style,
    module_system,
    uses_own_path,
)
from alongside.ecosystems.javascript.syntax.imports import is_type_only
from alongside.ecosystems.javascript.syntax.rendering import (
    as_import,
    as_require,
    bound_name,
    is_named,
)
from alongside.source.import_block import Anchor, Kind, TopLevelNode
from alongside.source.imports import Import
from alongside.source.language import Language
from alongside.source.placement import ImportConventions
from alongside.source.quotes import string_ending
from alongside.source.set_up import Effect
from alongside.source.snapshot import CodeView, whole_file
from alongside.source.source import Cursor, Span, Style, Unbound
from alongside.source.tree_source import TreeSource
from alongside.text import Insertion

GRAMMARS = {
    **dict.fromkeys(("ts", "mts", "cts", "typescript"), TYPESCRIPT),
    "tsx": TSX,
}
_DEFINITIONS = {"function_declaration", "class_declaration", "export_statement"}
_INLINE_TYPE = re.compile(r"[{,]\s*type\s+(?!as\b)\w")
_AMBIENT = re.compile(r"declare (?:module [\"']|namespace \w)")
_DECORATOR = re.compile(r"@(?<=[\s(]@)[A-Z]\w*\(")
# Without a semicolon before it, code that starts like this would continue the import's line.
_CONTINUATION = re.compile(r"(?:\s|//[^\r\n]*+|/\*(?:[^*]|\*(?!/))*\*/)*(?P<next>.?)")


def kind_of(node: Node, offset: int) -> Kind:
    if node.type == "hash_bang_line":
        return "prologue"
    if node.type == "expression_statement" and node.children[0].type == "string":
        return "preamble"  # A directive such as "use strict" counts only while it is first.
    return "definition" if node.type in _DEFINITIONS else "code"


class JavaScriptSource(TreeSource):
    conventions = ImportConventions(
        orders=(lambda imported: (imported.module.lower(),),),
        separates_groups=False,
        lines_before_definition=1,
    )

    def __init__(self, language: Language, text: str, suffix: str) -> None:
        super().__init__(language, text)
        self._suffix = suffix

    def completion_text(self, cursor: Cursor, imported: Import) -> str:
        if cursor.form == "string":
            return imported.module + string_ending(self.text, cursor.span)
        file_style = detect_style(self.snapshot)
        if cursor.form == "from":
            return file_style.quoted(imported.module) + file_style.semicolon
        return as_import(imported, file_style).removeprefix("import ")

    def is_plain_script(self) -> bool:
        return self._suffix == ".js" and not module_system(self.snapshot)

    def _view(self, cells: Sequence[Span]) -> CodeView:
        text, grammar = self._readable, GRAMMARS.get(self._suffix[1:], JAVASCRIPT)
        return CodeView(text, cells or whole_file(text), grammar, kind_of)

    def _cursor(self, line: Span, offset: int) -> Cursor | None:
        return find_cursor(self.snapshot, line, offset)

    def _is_missing(self, use: Unbound) -> bool:
        names = DATA.groups("globals.txt")
        if use.name in names["the browser"]:
            return use.jsx
        members = names.get(f"members of {use.name}")
        return members is None or any(member not in members for member in use.attributes[:1])

    def _forbids_imports(self, body: Span, style: Style) -> bool:
        # A top-level import would make a module of a file of global declarations.
        declares = style.holds_only_types or _AMBIENT.search(self.snapshot.code, *body)
        return bool(declares) and not module_system(self.snapshot)

    def _effects_of(self, statement: TopLevelNode, style: Style) -> Iterable[Effect]:
        """An `import` runs before all other code, wherever it stands."""
        is_earlier = statement.node.type == "import_statement" or self._uses_require(style)
        return effects_of(statement) if is_earlier else ()

    def _can_add(self, imported: Import) -> bool:
        if name := bound_name(imported):
            return not self.binds(name)
        module = self._with_node_prefix(imported).module
        return all(site.imported.module != module for site in self.imports())

    def _join(self, imported: Import, anchors: Sequence[Anchor]) -> list[Insertion]:
        module = imported.module.removeprefix("node:")
        same = [a for a in anchors if a.site.imported.module.removeprefix("node:") == module]
        if not same:
            return []
        as_type = self._is_type_import(imported)
        marks_inline = _INLINE_TYPE.search(self.snapshot.code, anchors[0].start, anchors[-1].end)
        for anchor in sorted(same, key=lambda anchor: not is_type_only(anchor.statement.node)):
            marker = ""
            if is_type_only(anchor.statement.node):
                # Such a statement holds either a default or braces, never both.
                if not (as_type and is_named(imported) and is_named(anchor.site.imported)):
                    continue
            elif as_type:
                if not (marks_inline and is_named(imported)):
                    continue
                marker = "type "
            file_style = detect_style(self.snapshot)
            if joined := join_statement(self.text, anchor.statement, imported, file_style, marker):
                return joined
        return []

    def _statement(self, imported: Import, style: Style, following: int) -> str:
        imported, file_style = self._with_node_prefix(imported), detect_style(self.snapshot)
        if self._uses_require(style):
            after = _CONTINUATION.match(self.snapshot.code, following)
            if after and after["next"] in set("([`+-/"):
                file_style = file_style._replace(semicolon=";")
            return as_require(imported, file_style)
        if self._takes_namespace(imported):
            imported = imported._replace(name="*")
        return as_import(imported, file_style, type_only=self._is_type_import(imported))

    def _uses_require(self, style: Style) -> bool:
        if self._suffix not in (".js", ".jsx"):
            # TypeScript and components are written with `import`, whatever they compile to.
            return self._suffix == ".cjs"
        system = module_system(self.snapshot) or style.module_system
        return system == "commonjs" if system else uses_own_path(self.snapshot)

    def _with_node_prefix(self, imported: Import) -> Import:
        """Return the import with or without `node:`, as the file writes Node's other modules."""
        bare = imported.module.removeprefix("node:")
        if self.language.is_standard(bare):
            for site in self.imports():
                if self.language.is_standard(site.imported.module.removeprefix("node:")):
                    prefix = "node:" if site.imported.module.startswith("node:") else ""
                    return imported._replace(module=prefix + bare)
        return imported

    def _takes_namespace(self, imported: Import) -> bool:
        """Return whether to write `import * as fs`, as the file does for Node's other modules."""
        is_standard = self.language.is_standard
        if imported.name != "default" or not is_standard(imported.module):
            return False
        forms = {s.imported.name for s in self.imports() if is_standard(s.imported.module)}
        uses = self.snapshot.free_uses(imported.alias, 0, len(self.text))
        return "*" in forms and "default" not in forms and all(use.attributes for use in uses)

    def _is_type_import(self, imported: Import) -> bool:
        """Return whether to write `import type`, which suits every compiler setting."""
        if self.snapshot.view.grammar is JAVASCRIPT or not self._is_only_a_type(imported):
            return False
        # Decorators can make a parameter's type a value at run time, for dependency injection.
        if _DECORATOR.search(self.snapshot.code):
            return False
        sites = [site for site in self.imports() if site.top_level]
        if any(site.type_only for site in sites):
            return True
        return not any(
            self._is_only_a_type(s.imported) for s in sites if s.imported.name[:1].isupper()
        )

    def _is_only_a_type(self, imported: Import) -> bool:
        name = bound_name(imported)
        uses = self.snapshot.free_uses(name, 0, len(self.text)) if name else iter(())
        first = next(uses, None)
        if not first or not first.type_position or not all(use.type_position for use in uses):
            return False
        # A component's markup may use it as a value.
        return self.text.count(name) == self.snapshot.code.count(name)
