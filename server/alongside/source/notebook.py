"""A notebook's code cells as one file, since a name from one cell is in scope in the others."""

import json
from bisect import bisect_right
from collections.abc import Sequence

from alongside.source.language import Language
from alongside.source.source import Span


class Notebook:
    def __init__(self, language: Language, cells: Sequence[str]) -> None:
        self.source = language.parse("", language.suffixes[0])
        self.update(cells)

    def update(self, cells: Sequence[str]) -> None:
        self._spans: list[Span] = []
        start = 0
        for cell in cells:
            self._spans.append(Span(start, start + len(cell)))
            start += len(cell) + len(_between(cell))
        self.source.update("".join([cell + _between(cell) for cell in cells]), self._spans)

    def offset_of(self, cell: int, offset: int) -> int:
        """Return where a place in a cell is in `source.text`."""
        return self._spans[cell].start + offset

    def place_of(self, offset: int) -> tuple[int, int]:
        """Return the cell's index and the offset in it, for an offset in `source.text`."""
        cell = bisect_right(self._spans, offset, key=lambda span: span.start) - 1
        return cell, offset - self._spans[cell].start


def _between(cell: str) -> str:
    """Return the cell's own line break, which an insertion on its last line will then copy."""
    return "\r\n" if "\r\n" in cell else "\r" if "\r" in cell else "\n"


def code_cells(document: str, language: Language) -> list[str]:
    """Return the code in an .ipynb file. A damaged one, or one for another kernel, has none."""
    try:
        notebook = json.loads(document.removeprefix("\ufeff"))
        kernel = notebook.get("metadata", {}).get("kernelspec", {}).get("language", language.name)
        if not kernel.lower().startswith(language.name):
            return []
        return [
            "".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"
        ]
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        return []
