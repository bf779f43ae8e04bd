"""A licence's short name, from a table's cell that may be a long name or a text cut short."""

import re

_GNU = re.compile(
    r"GNU (?:(Affero)|(Library|Lesser).*?)? ?General Public(?:.*?\bv(\d(?:\.\d)?))?( or\b)?", re.I
)
_NAME = re.compile(r"(?!(?i:unknown|copyright|licen[cs]e|see|other|none)\b)[\w .+()-]{2,36}")


def licence_name(cell: str) -> str:
    """Return the name, or an empty string if the cell holds none."""
    if gnu := _GNU.match(cell):
        affero, lesser, version, or_later = gnu.groups()
        name = "AGPL" if affero else "LGPL" if lesser else "GPL"
        return f"{name}v{version}{'+' * bool(or_later)}" if version else name
    return cell.removesuffix(" License") if _NAME.fullmatch(cell) else ""
