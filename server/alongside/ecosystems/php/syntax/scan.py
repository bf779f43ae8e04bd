"""The modules that PHP code may import, found without parsing it."""

import re
from collections.abc import Iterator

# A pattern that ignores letter case is slow to search for.
_USES = [
    re.compile(
        rf"{use}(?<![\w$>:\\]...)(?:(?<![\w,.*#] ...)|(?<=(?i:php) ...))(?<!// ...)\s++(?=[\w\\/])"
        r"(?:(?:function |const )?\\?([\w\\]++)(?: as \w++)?;)?"
    )
    for use in ("use", "Use", "USE")
]


def modules_in(text: str) -> Iterator[str]:
    names = (name for pattern in _USES for name in pattern.findall(text))
    return (name.rpartition("\\")[0] or name for name in names)
