"""What the TOML and JSON manifests share: the cursor's place, and edits checked by parsing."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from alongside.manifest.formatting import begins_line, line_offset
from alongside.manifest.manifest import Manifest, ManifestError, Slot
from alongside.manifest.outline import Address, Node, Token
from alongside.text import Insertion, apply, line_break, line_end, line_start

_BLANK = re.compile(r"(?:\s|#[^\n]*)*")


class Structured(Manifest):
    """A subclass's `_read` sets `_root` and calls `_declare_list` or `_declare_keys`."""

    _root: Node
    _places: tuple[tuple[Node, bool], ...] = ()

    def _parse(self, view: str) -> Any:
        """The data, by the format's strict parser. Raises ManifestError."""
        raise NotImplementedError

    def _pair_template(self, quote: str) -> str:
        """What follows a package's name as a key, from its closing quote, if any, onwards."""
        raise NotImplementedError

    @cached_property
    def _data(self) -> Any:
        return self._parse(self._view)

    def _validate(self) -> None:
        if not isinstance(self._data, dict):
            raise ManifestError("it must hold an object")

    def _watch(self, container: Node, dev: bool) -> None:
        """Offer completion inside `container`."""
        self._places += ((container, dev),)

    def _declare_keys(self, table: Node, dev: bool, from_registry: Callable[[Node], bool]) -> None:
        self._watch(table, dev)
        for node in table.fields.values():
            if node.key:
                self._declare(*node.key.content, dev, from_registry(node))

    def cursor(self, offset: int) -> Slot | None:
        for container, dev in self._places:
            for node in container.entries:
                token = node.token if container.kind == "list" else node.key
                if token and token.content[0] <= offset <= token.content[1]:
                    slot = super().cursor(offset)
                    slot = slot and slot._replace(insertions=_comma_before(container, token.start))
                    return slot and self._finishing(slot, container, node, token)
            if self._has_room(container, offset):
                quote = "" if container.kind == "section" else self._quote(container)
                rest = quote if container.kind == "list" else self._pair_template(quote)
                template = f"{quote}{{package}}{rest}{self._comma(container, offset, offset)}"
                return Slot("", offset, offset, dev, template, _comma_before(container, offset))
        return None

    def _finishing(self, slot: Slot, container: Node, node: Node, token: Token) -> Slot:
        """Return the slot with a template that also writes whatever its entry still lacks."""
        quote = "" if token.kind == "bare" else self._view[token.start]
        comma = self._comma(container, token.start, token.end)
        if container.kind != "list":
            if node.kind != "missing" or node.start != token.end:
                return slot
            opening = "" if quote or container.kind == "section" else self._quote(container)
            template = f"{opening}{{package}}{self._pair_template(quote or opening)}{comma}"
            return slot._replace(end=token.end, template=template)
        if slot.end != token.content[1] or token.kind == "long":
            return slot
        if token.kind == "string" and not comma:
            return slot
        opening = "" if quote else self._quote(container)
        template = f"{opening}{{package}}{quote or opening}{comma}"
        return slot._replace(end=token.end, template=template)

    def _has_room(self, container: Node, offset: int) -> bool:
        """Whether a new entry could start at `offset`, which is in no entry's name."""
        view = self._view
        if container.kind == "section":
            written = [node for node in (container, *container.entries) if node.start < offset]
            return (
                bool(written)
                and written[-1].end < offset <= _next_written(view, written[-1].end)
                and begins_line(view, offset)
                and begins_line(view, line_end(view, offset))
            )
        if container.kind not in ("list", "inline") or not container.start < offset < container.end:
            return False
        written = [node for node in container.entries if node.entry_start <= offset]
        if not written:
            return "#" not in view[max(container.start, line_start(view, offset)) : offset]
        # After an entry on the same line, the next key is likely to be Enter.
        last = written[-1]
        return offset > (last.comma or last.end) and begins_line(view, offset)

    def _comma(self, container: Node, start: int, end: int) -> str:
        """The comma to write after the entry in that span, if it needs one or its list has them."""
        view = self._view
        next_written = _next_written(view, end)
        following = view[next_written : next_written + 1]
        if container.kind == "section" or following in (",", "}", ""):
            return ""
        if following != "]":
            return ","
        is_last_line = begins_line(view, start) and begins_line(view, next_written)
        return "," if is_last_line and not _comma_before(container, start) else ""

    def _quote(self, container: Node | None) -> str:
        """The quote that the container's last string has."""
        strings = [n for n in container.entries if n.kind == "string"] if container else []
        return self._view[strings[-1].start] if strings else '"'

    def _checked(
        self, insertions: list[Insertion], address: Address, value: object
    ) -> list[Insertion] | None:
        """The insertions, in the file's line ends, if they add just `value` at `address`."""
        try:
            data = self._parse(apply(self._view, insertions))
            trail = [data]
            for step in address[:-1]:
                trail.append(trail[-1][step])
            if trail[-1].pop(address[-1]) != value:
                return None
            for depth in reversed(range(1, len(address))):
                if not trail[depth] and not self._root.find(*map(str, address[:depth])):
                    del trail[depth - 1][address[depth - 1]]
        except (ManifestError, LookupError, TypeError, AttributeError):
            return None
        if data != self._data:
            return None
        ending = line_break(self.text)
        return [Insertion(offset, text.replace("\n", ending)) for offset, text in insertions]


def parse_toml(view: str) -> Any:
    import tomli  # Unlike Python 3.11's tomllib, it reads the TOML 1.1 that uv accepts.

    try:
        return tomli.loads(view, parse_float=str)  # As text, nan equals itself.
    except tomli.TOMLDecodeError as error:
        # The parser counts each CRLF as one character.
        offset = line_offset(view, error.lineno) + error.colno - 1
        raise ManifestError(f"this is not TOML ({as_sentence(error.msg)})", offset) from error
    except (ValueError, RecursionError) as error:
        raise ManifestError("a number is too long, or the nesting too deep") from error


def as_sentence(message: str) -> str:
    return message[:1].lower() + message[1:]


def _comma_before(container: Node, offset: int) -> tuple[Insertion, ...]:
    """The comma that the entry before `offset` lacks, if it lacks one."""
    earlier = [node for node in container.entries if node.entry_start < offset]
    if container.kind == "section" or not earlier or earlier[-1].comma is not None:
        return ()
    return (Insertion(earlier[-1].end, ","),)


def _next_written(view: str, offset: int) -> int:
    """Where the spaces and comments at `offset` end."""
    blank = _BLANK.match(view, offset)
    return blank.end() if blank else offset
