"""What the commands print: answers on standard output, and all else on standard error."""

import json
import sys
from collections.abc import Sequence

from alongside.redaction import without_credentials


class CommandError(Exception):
    """A request that cannot be met. The message tells the user why."""


def note(message: str, program: str = "alongside") -> None:
    print(f"{program}: {printable(without_credentials(message))}", file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(_plain(value), indent=2))


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(printable("  ".join(map(str.ljust, row, widths)).rstrip()))


def printable(text: str) -> str:
    """Return the text with control characters escaped, so that it cannot steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _plain(value: object) -> object:
    if hasattr(value, "_asdict"):
        return {name: _plain(field) for name, field in value._asdict().items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value
