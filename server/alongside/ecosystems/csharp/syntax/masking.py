"""A file's code with all else blanked out, so that patterns can read it however broken it is.

Nearly every C# file is one long declaration, which a parser cannot be given in pieces as it is
a script's statements. Here an edit costs only its own lines.
"""

import re

from alongside.text import line_end, line_start, shared_ends

_PLAIN_STRING = r'"(?:[^"\\\r\n]++|\\[^\r\n])*+"?'
_HOLE = rf'\{{(?:[^{{}}"\r\n]++|{_PLAIN_STRING})*+\}}'
_NOT_CODE = re.compile(
    r"(?=[/#\"$@'\ufeff])(?:"
    r"//[^\r\n]*+|/\*.*?(?:\*/|\Z)|#[^\r\n]*+|\ufeff"
    r'|\$?("{3,}+).*?(?:\1|\Z)'
    r'|(?:@\$?|\$@)"(?:[^"]++|"")*+"?'
    rf'|\$"(?:[^"\\{{\r\n]++|\\[^\r\n]|\{{\{{|{_HOLE}|\{{)*+"?'
    rf"|{_PLAIN_STRING}|'(?:[^'\\\r\n]|\\[^\r\n]\w{{0,8}})')",
    re.DOTALL,
)
_MARKS = {"/": " ", "\ufeff": " ", "#": "#"}


def mask(text: str) -> str:
    """The same length, with spaces for a comment, `#` for a directive and `0` for a literal.

    Line breaks inside those are blanked too, so reading can start afresh at any that is left.
    """
    return _NOT_CODE.sub(lambda found: _MARKS.get(found[0][0], "0").ljust(len(found[0])), text)


def remask(old_text: str, old_code: str, text: str) -> str:
    """What `mask` gives for `text`, given that it gave `old_code` for `old_text`."""
    before, after = shared_ends(old_text, text)
    start = line_start(old_code, before)
    end = line_end(text, len(text) - after) + 1
    rest = end + len(old_text) - len(text)
    lines = mask(text[start:end])
    if end <= len(text) and lines[-1] in "\r\n" and old_code[rest - 1] in "\r\n":
        return old_code[:start] + lines + old_code[rest:]
    return old_code[:start] + mask(text[start:])
