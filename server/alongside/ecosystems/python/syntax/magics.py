"""IPython's additions to Python, masked so that a cell parses and keeps its offsets."""

import re

from alongside.ecosystems.python.data import DATA
from alongside.ecosystems.python.syntax.grammar import LEXER

_CELL_MAGIC = re.compile(r"[\s\ufeff]*%%(\w+)")
_MAGIC = re.compile(
    r"(?:^\ufeff?|(?<=[\r\n]))[ \t]*+(?:"
    r"(?P<timed>%time(?:it)?(?:[ \t]+-[nrp][ \t]*\d+|[ \t]+-[oq])*(?=[ \t]+[^-\s]))"
    r"|(?:[\w, \t]+=[ \t]*)?(?P<command>(?:%%?[A-Za-z]|!(?!=))(?:\\\r?\n|[^\r\n])*)"
    r"|(?P<help>\?[^\r\n]+|[\w.]+\?\??(?![^\r\n])))"
)


def python_of(cell: str) -> str | None:
    """Return the cell with placeholders for its magics, or None if it is in another language."""
    magic = _CELL_MAGIC.match(cell)
    if magic and magic[1] not in DATA.groups("names.txt")["cell magics that run Python"]:
        return None
    done = 0
    while found := _MAGIC.search(cell, done):
        start, end = found.span(found.lastgroup or 0)
        # A shell command may hold a lone quote, so look at strings in the text masked so far.
        if LEXER.is_code(cell, start):
            cell = cell[:start] + "0;"[: end - start].ljust(end - start) + cell[end:]
        done = end
    return cell
