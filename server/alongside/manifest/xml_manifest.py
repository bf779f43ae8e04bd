"""What the XML manifests share: the strict parser, and insertions that keep the file's layout."""

import re
from functools import cached_property
from pyexpat import XML_PARAM_ENTITY_PARSING_ALWAYS, ErrorString, ExpatError, ParserCreate

from alongside.manifest.formatting import begins_line, line_offset
from alongside.manifest.manifest import Manifest, ManifestError
from alongside.manifest.xml_outline import Element, outline_xml
from alongside.text import Insertion, indentation, line_break, line_end, text_start

_TRAILER = re.compile(r"(?:[ \t]*+<!--(?:(?!-->)[^\r\n])*+-->)*+[ \t]*+(?![^\r\n])")


class XmlManifest(Manifest):
    """A subclass reads `root`, and builds an edit with `_insert_child` and then `_checked`."""

    knows_html_entities = False

    @cached_property
    def root(self) -> Element:
        return outline_xml(self._view)

    def _validate(self) -> None:
        skipped = text_start(self.text)
        view = self._view[skipped:]
        parser = ParserCreate()
        # With this, an unknown entity is passed over. Nothing is fetched, as no handler is set.
        parser.SetParamEntityParsing(XML_PARAM_ENTITY_PARSING_ALWAYS)
        parser.UseForeignDTD(self.knows_html_entities)
        try:
            parser.Parse(view.encode(errors="replace").decode(), True)
        except ExpatError as error:
            offset = skipped + line_offset(view, error.lineno) + error.offset
            raise ManifestError(f"this is not XML ({ErrorString(error.code)})", offset) from error

    def _insert_child(self, parent: Element, index: int, markup: str) -> list[Insertion]:
        """Return the insertions that put `markup` at `index` among the children of `parent`.

        Write it with LF between lines and a tab for each level of nesting. A leading LF sets it off
        by a blank line.
        """
        view, unit = self._view, self._unit
        outer = indentation(view, parent.start)
        neighbour = parent.children[max(0, index - 1)] if parent.children else None
        if not begins_line(view, (neighbour or parent).start):
            lines, closing = re.sub(r"[\n\t]", "", markup), ""
        else:
            indent = indentation(view, neighbour.start) if neighbour else outer + unit
            rows = markup.replace("\t", unit).split("\n")
            lines = "".join(f"\n{indent}{row}" if row else "\n" for row in rows)
            closing = f"\n{outer}"
        if parent.content_start == parent.end:
            # Only insertions are allowed, so the slash of `<a/>` becomes that of `</a>`.
            slash = parent.end - len("/>")
            return [Insertion(slash, f">{lines}{closing}<"), Insertion(slash + 1, parent.name)]
        after = neighbour.end if neighbour and index else parent.content_start
        # A comment at the end of a line stays with that line.
        if _TRAILER.match(view, after):
            return [Insertion(line_end(view, after), lines)]
        return [Insertion(after, lines if neighbour else lines + closing)]

    @property
    def _unit(self) -> str:
        """One level of indentation."""
        view, root = self._view, self.root
        indents = (indentation(view, c.start) for c in root.children if begins_line(view, c.start))
        return next(indents, "").removeprefix(indentation(view, root.start)) or "  "

    def _checked(self, insertions: list[Insertion], package: str) -> list[Insertion] | None:
        """The insertions, in the file's line ends, if the result declares just `package` more."""
        ending = line_break(self.text)
        made = [Insertion(offset, text.replace("\n", ending)) for offset, text in insertions]
        return made if self._gains_only(package, made) else None
