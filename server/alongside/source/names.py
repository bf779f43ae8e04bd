"""Finds the names that a chunk binds, and those that it uses without binding.

No tree is walked. A name's occurrences are found in the text, and the language says what each one
does, so the cost follows the names asked about and not the size of the code.
"""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary, proxy

from alongside.deadline import check_time
from alongside.source.chunk import Chunk
from alongside.source.roles import MODULE, Binding, NameUse
from alongside.source.source import Span, Unbound

# After one dot comes an attribute, but after three comes a name that is being spread.
_NAME = re.compile(r"(?<![\w$])(?:(?<!\.)|(?<=\.\.\.))(?:[^\W\d]|\$)[\w$]*")
_REST_OF_NAME = re.compile(r"[\w$]*")
_ATTRIBUTES = re.compile(r"(?:\.[^\W\d][\w$]*)*")
_MEMBER = re.compile(r"\s*+(?:\.|::)\s*+([\w$]++)")
# Not `name(...) {`, which is a method's definition.
_PLAINLY_USED = re.compile(r"[.\[]|\((?![^()\r\n]*\)[ \t]*[{:])")
_LINE_START = re.compile(r"[\r\n][ \t]*\Z")
_ASSIGNED = re.compile(r"[ \t]*=")
_KEYWORDS = {"element_value_pair", "jsx_attribute", "keyword_argument"}
_UNKNOWN_SCOPE = -1
_BEFORE = 100


class NameScan(NamedTuple):
    free: dict[str, Unbound]
    """The first use of each name that is left to the module's scope."""
    bound: set[str]
    """Names that were seen to be bound in the module's scope."""


class Names:
    def __init__(self, chunk: Chunk) -> None:
        self._chunk = chunk
        self._roles: dict[int, Binding | NameUse | None] = {}
        self._bindings: dict[str, list[Binding]] = {}
        self._index: dict[str, list[Span]] = {}

    def scan(self, start: int, end: int, skipped: Container[str]) -> NameScan:
        """Return the names that touch a range, which may reach beyond the chunk."""
        size = len(self._chunk.readable)
        return self._scan(Span(min(size, max(0, start)), min(size, end)), skipped)

    def binds(self, name: str) -> bool:
        """Return whether the chunk binds `name` in the module's scope. Unread code may bind any."""
        if name not in self._chunk.text:
            return False
        if not self._chunk.is_whole:
            return any(occurrences(self._chunk.text, name))
        return any(found.scope == MODULE for found in self._all(name))

    def free_uses(self, name: str) -> Iterator[Unbound]:
        for span in occurrences(self._chunk.readable, name):
            role = self._role(span)
            if isinstance(role, NameUse) and not self._is_local(name, span, role):
                yield self._unbound(name, span, role)

    def _scan(self, span: Span, skipped: Container[str]) -> NameScan:
        text, is_builtin = self._chunk.readable, self._chunk.grammar.is_builtin
        scan = NameScan({}, set())
        start = span.start
        while start and _is_in_name(text[start - 1]):
            start -= 1
        rest = _REST_OF_NAME.match(text, span.end)
        words = list(_NAME.finditer(text, start, rest.end() if rest else span.end))
        if span == (0, len(text)):
            # Searching a long chunk anew for each of its names would take quadratic time.
            self._index = {}
            for word in words:
                self._index.setdefault(word[0], []).append(Span(*word.span()))
        for word in words:
            name = word[0]
            if name in scan.free or name in scan.bound or name in skipped or is_builtin(name):
                continue
            place = Span(*word.span())
            role = self._role(place)
            if isinstance(role, Binding) and role.scope == MODULE:
                scan.bound.add(name)
            elif isinstance(role, NameUse) and not self._is_local(name, place, role):
                scan.free[name] = self._unbound(name, place, role)
        return scan

    def _is_local(self, name: str, span: Span, use: NameUse) -> bool:
        check_time()
        # Around a syntax error the scopes cannot be trusted, so any binding counts.
        broken = self._chunk.root.has_error
        return any(
            (broken or (scope != MODULE and scope in use.scopes))
            and not hidden.start <= span.start < hidden.end
            for scope, hidden in self._all(name)
        )

    def _all(self, name: str) -> Iterator[Binding]:
        if name not in self._bindings:
            spans = self._index.get(name) or occurrences(self._chunk.readable, name)
            self._bindings[name] = list(self._among(spans))
        yield from self._bindings[name]

    def _among(self, spans: Iterable[Span]) -> Iterator[Binding]:
        text = self._chunk.text
        for span in spans:
            check_time()
            # Only an import binds the `a` of `a.b`, and passing over the rest can save a parse.
            if text.startswith(".", span.end) and not self._is_in_import(span.start):
                continue
            if isinstance(role := self._role(span), Binding):
                yield role

    def _is_in_import(self, offset: int) -> bool:
        spans = (site.statement_span for site in self._chunk.sites)
        return any(start <= offset < end for start, end in spans)

    def _role(self, span: Span) -> Binding | NameUse | None:
        if span.start not in self._roles:
            role = self._chunk.grammar.role(self._chunk, span)
            self._roles[span.start] = (
                self._role_near_error(span, role) if self._chunk.root.has_error else role
            )
        return self._roles[span.start]

    def _role_near_error(
        self, span: Span, role: Binding | NameUse | None
    ) -> Binding | NameUse | None:
        """Return the role that the text confirms, since the tree may mislead near an error."""
        text = self._chunk.text
        before = text[max(0, span.start - _BEFORE) : span.start]
        if self._chunk.grammar.declaring.search(before):
            return Binding(MODULE)  # An unclosed brace may have put it into another's scope.
        if isinstance(role, Binding):
            return role
        if isinstance(role, NameUse) and (role.jsx or role.type_position):
            is_assigned = _LINE_START.search(before) and _ASSIGNED.match(text, span.end)
            is_annotated = text.startswith(": ", span.end)
            return Binding(_UNKNOWN_SCOPE) if is_assigned or is_annotated else role
        if _PLAINLY_USED.match(text, span.end):
            return role
        # After an unclosed bracket, `a = 1` is read as a keyword argument, or as nothing.
        may_bind = role or not self._chunk.is_in_text_node(span.start)
        return Binding(_UNKNOWN_SCOPE) if may_bind else None

    def _unbound(self, name: str, span: Span, use: NameUse) -> Unbound:
        text = self._chunk.text
        after = _ATTRIBUTES.match(text, span.end)
        attributes = tuple(after[0].split(".")[1:]) if after else ()
        awaited = text.endswith("await ", 0, span.start)
        member = _MEMBER.match(text, span.end)
        return Unbound(
            *(name, span, attributes, use.called, use.type_position, use.jsx, awaited),
            member=member[1] if member else "",
            keywords=self._keywords(span) if use.jsx or use.called else (),
        )

    def _keywords(self, span: Span) -> tuple[str, ...]:
        """Return the names of the props or keyword arguments that the name is given."""
        user = self._chunk.path_to(*span)[-1].parent
        holder = user and (user.child_by_field_name("arguments") or user)
        given = (node for node in (holder.children if holder else ()) if node.type in _KEYWORDS)
        return tuple(self._chunk.text_of(each.children[0]) for each in given)


_names: WeakKeyDictionary[Chunk, Names] = WeakKeyDictionary()


def names_in(chunk: Chunk) -> Names:
    """Return the chunk's names, which are remembered for as long as the chunk lives."""
    if chunk not in _names:
        _names[chunk] = Names(proxy(chunk))  # A strong reference would keep the chunk alive.
    return _names[chunk]


def _is_in_name(character: str) -> bool:
    return character.isalnum() or character in "_$"


def occurrences(text: str, name: str) -> Iterator[Span]:
    """Yield each place where `name` is a whole word, and not an attribute."""
    start = 0
    # An import that is made for its effect binds the empty name, which is found everywhere.
    while name and (start := text.find(name, start)) >= 0:
        word = _NAME.match(text, start)
        if word and word[0] == name:
            yield Span(*word.span())
        start += len(name)
