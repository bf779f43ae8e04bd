"""Where the elements and attributes of an XML text lie, even while it is half typed."""

import re
from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from alongside.limits import DEEPEST_NESTING
from alongside.manifest.manifest import within_limits

_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|<[?!][^<>]*+>?"
    r"|</(?P<closing>[\w:.-]*+)\s*+>?|<(?P<opening>[\w:.-]++)",
    re.DOTALL,
)
# A value whose closing quote is not typed yet ends with its first word.
_ATTRIBUTE = re.compile(
    r"""\s*+(?P<name>[\w:.-]++)(?:\s*+=\s*+(?:"(?P<double>[^"<]*+)"|'(?P<single>[^'<]*+)'"""
    r"""|["']?(?P<open>[\w.-]*+)))?"""
)
_TAG_END = re.compile(r"[^<>]*?(/?>)")
_TEXT = re.compile(
    r"(?:\s++|<!--.*?-->|<!\[CDATA\[)*+((?:[^<\s\]]++|\](?!\]>)|\s++(?=[^<]))*+)", re.DOTALL
)


class Value(NamedTuple):
    """Text as it is written, without its quotes or the space around it."""

    text: str
    start: int
    end: int


class Element:
    """Names compare in any letter case, as MSBuild's do."""

    def __init__(self, view: str, name: str, start: int) -> None:
        self._view = view
        self.name = name
        self.start = start
        self.attributes: dict[str, Value] = {}
        """By their names in lower case."""
        self.children: list[Element] = []
        self.content_start = self.content_end = self.end = start
        """All three are the same for an element such as `<a/>`."""

    @property
    def value(self) -> Value:
        """The text that opens the element."""
        found = _TEXT.match(self._view, self.content_start, self.content_end)
        start, end = found.span(1) if found else (self.end, self.end)
        return Value(self._view[start:end], start, end)

    def is_named(self, name: str) -> bool:
        return self.name.lower() == name.lower()

    def attribute(self, name: str) -> str:
        found = self.attributes.get(name.lower())
        return found.text if found else ""

    def find_all(self, *names: str) -> list["Element"]:
        """The elements that a path of names leads to, from child to child."""
        found = [self]
        for name in names:
            found = [child for parent in found for child in parent.children if child.is_named(name)]
        return found

    def find(self, *names: str) -> "Element | None":
        return next(iter(self.find_all(*names)), None)

    def text_at(self, *names: str) -> str:
        found = self.find(*names)
        return found.value.text if found else ""

    def descendants(self) -> Iterator["Element"]:
        """Yield all elements below this one, in the order written."""
        waiting = self.children[::-1]
        while waiting:
            yield (found := waiting.pop())
            waiting += reversed(found.children)


def outline_xml(view: str) -> Element:
    """The root element, or a nameless one if the text has none."""
    document = Element(view, "", 0)
    enclosing = [document]
    offset = 0
    tokens = within_limits(repeat(True))
    while next(tokens) and (markup := _MARKUP.search(view, offset)):
        offset = markup.end()
        if markup["opening"]:
            element = Element(view, markup["opening"], markup.start())
            enclosing[-1].children.append(element)
            has_content = _read_tag(view, element, offset, tokens)
            offset = element.end
            if has_content and len(enclosing) < DEEPEST_NESTING:
                enclosing.append(element)
        elif (name := markup["closing"]) and any(other.name == name for other in enclosing):
            while (element := enclosing.pop()).name != name:
                element.content_end = element.end = markup.start()
            element.content_end, element.end = markup.span()
    for element in enclosing:
        element.content_end = element.end = len(view)
    return document.children[0] if document.children else document


def _read_tag(view: str, element: Element, offset: int, tokens: Iterator[bool]) -> bool:
    """Read what follows an element's name in its tag, and tell whether content comes next."""
    while next(tokens) and (attribute := _ATTRIBUTE.match(view, offset)):
        offset = attribute.end()
        if (part := attribute.lastgroup) and part != "name":
            start = attribute.end(part) - len(attribute[part].lstrip())
            text = attribute[part].strip()
            element.attributes[attribute["name"].lower()] = Value(text, start, start + len(text))
    ending = _TAG_END.match(view, offset)
    element.content_start = element.content_end = element.end = ending.end() if ending else offset
    return ending is not None and ending[1] == ">"
