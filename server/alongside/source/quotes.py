"""Closes a module's quoted name, for editors that do not close quotes themselves."""

from alongside.source.source import Span
from alongside.text import line_end, line_start


def string_ending(text: str, name: Span) -> str:
    """Return the quote and the parenthesis that are opened before `name` and never closed."""
    quote, after = text[name.start - 1], text[name.end : line_end(text, name.end)]
    if quote in after:
        return ""
    is_call = text[line_start(text, name.start) : name.start - 1].rstrip().endswith("(")
    return quote + ")" * (is_call and ")" not in after)
