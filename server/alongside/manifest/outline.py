"""Where each key and value of a TOML or JSON text lies, even while it is half typed.

The real parsers give no positions and stop at the first error. They remain the judges of
whether a text is valid and of what an edit did to it.
"""

import re
from typing import Literal, NamedTuple

from alongside.limits import DEEPEST_NESTING
from alongside.manifest.manifest import ManifestError, within_limits

Kind = Literal["string", "bare", "missing", "list", "inline", "section", "implied"]
Address = tuple[str | int, ...]

_TOKEN = re.compile(
    r"""
    \#[^\n]*
    | (?P<long> "{3}(?:[^\\]|\\.)*?"{3,5} | '{3}.*?'{3,5} )
    | (?P<string> "(?:[^"\\\r\n]|\\[^\r\n])*+" | '[^'\r\n]*' )
    | (?P<open> ["'][^\s,\]}]* )
    | (?P<bare> [^\s\[\]{},=:."'\#]+ )
    | [\n\[\]{},=:.]
    """,
    re.VERBOSE | re.DOTALL,
)
_WORDS = ("long", "string", "open", "bare")


class Token(NamedTuple):
    """`kind` is one of `_WORDS`, or the punctuation itself. An "open" string lacks its end."""

    kind: str
    start: int
    end: int

    @property
    def content(self) -> tuple[int, int]:
        """The span without quotes."""
        before, after = {"long": (3, 3), "string": (1, 1), "open": (1, 0)}.get(self.kind, (0, 0))
        return self.start + before, self.end - after


class Node:
    """A value. A "section" spans its `[header]`; an "implied" table is only named by others."""

    def __init__(self, kind: Kind, address: Address, start: int, end: int) -> None:
        self.kind = kind
        self.address = address
        self.start = start
        self.end = end
        self.entry_start = start
        """Where its key starts, if it has one."""
        self.key: Token | None = None
        self.token: Token | None = None
        self.text = ""
        self.comma: int | None = None
        """The offset of the comma after it."""
        self.entries: list[Node] = []
        """What is written between its brackets or under its header, in order."""
        self.fields: dict[str, Node] = {}

    def find(self, *keys: str) -> "Node | None":
        node: Node | None = self
        for key in keys:
            node = node.fields.get(key) if node else None
        return node

    def fields_at(self, *keys: str) -> "dict[str, Node]":
        return node.fields if (node := self.find(*keys)) else {}

    def entries_at(self, *keys: str) -> "list[Node]":
        return node.entries if (node := self.find(*keys)) else []

    def text_at(self, *keys: str) -> str:
        return node.text if (node := self.find(*keys)) else ""

    def strings_at(self, *keys: str) -> list[str]:
        """The strings of a list, or a lone string."""
        node = self.find(*keys)
        nodes = [node, *node.entries] if node else []
        return [found.text for found in nodes if found.kind == "string"]


def outline_toml(view: str) -> Node:
    return _Scanner(view).document()


def outline_json(view: str) -> Node:
    """Return the value at the first bracket, so that a comment above it hides nothing."""
    scanner = _Scanner(view)
    scanner.skip_to("[", "{")
    return scanner.value(())


class _Scanner:
    def __init__(self, view: str) -> None:
        self._view = view
        self._tokens = [
            Token(match.lastgroup or match[0], *match.span())
            for match in within_limits(_TOKEN.finditer(view))
            if match[0][0] != "#"
        ]
        self._tokens += [Token("end", len(view), len(view))] * 2
        self._at = 0

    def document(self) -> Node:
        start = len(self._view) - len(self._view.lstrip())
        root = table = Node("section", (), start, start)
        while (token := self._tokens[self._at]).kind != "end":
            if token.kind in _WORDS:
                self._pair(table)
            elif token.kind == "[":
                table = self._header(root)
            else:
                self._at += 1
        return root

    def skip_to(self, *kinds: str) -> None:
        while self._tokens[self._at].kind not in (*kinds, "end"):
            self._at += 1

    def value(self, address: Address) -> Node:
        token = self._tokens[self._at]
        if len(address) > DEEPEST_NESTING:
            raise ManifestError(f"it is nested more than {DEEPEST_NESTING} deep", token.start)
        if token.kind in ("[", "{"):
            return self._container(address)
        if token.kind not in _WORDS:
            return Node("missing", address, token.start, token.start)
        self._at += 1
        while token.kind == "bare" and self._tokens[self._at].kind in ("bare", ".", ":"):
            token = token._replace(end=self._tokens[self._at].end)  # A float, or a date.
            self._at += 1
        node = Node("bare" if token.kind == "bare" else "string", address, token.start, token.end)
        node.token = token
        node.text = self._text(token)
        return node

    def _container(self, address: Address) -> Node:
        opening = self._tokens[self._at]
        is_list = opening.kind == "["
        node = Node("list" if is_list else "inline", address, opening.start, opening.end)
        self._at += 1
        while not self._left_open(is_list):
            token = self._tokens[self._at]
            if is_list and token.kind in (*_WORDS, "[", "{"):
                node.entries.append(self.value((*address, len(node.entries))))
            elif token.kind in _WORDS:
                self._pair(node)
            else:
                self._at += 1
                if token.kind == "," and node.entries:
                    node.entries[-1].comma = token.start
                elif token.kind in ("]", "}"):
                    node.end = token.end
                    return node
        node.end = self._tokens[self._at].start
        return node

    def _left_open(self, is_list: bool) -> bool:
        """Whether what comes next shows that the closing bracket has not been typed yet."""
        token, following = self._tokens[self._at : self._at + 2]
        if token.kind == "[" and self._view[token.start - 1] == "\n":
            return following.kind == "bare" and self._view[following.start].isalpha()
        return token.kind == "end" or (is_list and following.kind == "=")

    def _header(self, root: Node) -> Node:
        start = self._tokens[self._at].start
        brackets = self._skip("[")
        keys = self._keys()
        self._skip("]")
        end = self._tokens[self._at - 1].end
        table = self._descend(root, keys)
        if brackets > 1 or table is root:
            table.entries.append(Node("section", (*table.address, len(table.entries)), start, end))
            return table.entries[-1]
        table.kind, table.start, table.entry_start, table.end = "section", start, start, end
        table.key = keys[-1]
        return table

    def _pair(self, table: Node) -> None:
        *parents, key = keys = self._keys()
        parent = self._descend(table, parents)
        address = (*parent.address, self._text(key))
        before = self._at
        self._skip("\n")  # JSON may break a line on either side of the colon.
        if self._skip(":"):
            self._skip("\n")
            node = self.value(address)
        elif self._skip("="):
            node = self.value(address)
        else:
            self._at = before
            node = Node("missing", address, key.end, key.end)
        node.key, node.entry_start = key, keys[0].start
        parent.fields[self._text(key)] = node
        table.entries.append(node)

    def _keys(self) -> list[Token]:
        keys = []
        while (token := self._tokens[self._at]).kind in _WORDS:
            keys.append(token)
            self._at += 1
            if not self._skip("."):
                break
            if len(keys) > DEEPEST_NESTING:
                raise ManifestError(f"it is nested more than {DEEPEST_NESTING} deep", token.start)
        return keys

    def _descend(self, table: Node, keys: list[Token]) -> Node:
        for key in keys:
            name = self._text(key)
            if name not in table.fields:
                table.fields[name] = Node("implied", (*table.address, name), key.start, key.end)
                table.fields[name].key = key
            table = table.fields[name]
        return table

    def _text(self, token: Token) -> str:
        return self._view[slice(*token.content)]

    def _skip(self, kind: str) -> int:
        start = self._at
        while self._tokens[self._at].kind == kind:
            self._at += 1
        return self._at - start
