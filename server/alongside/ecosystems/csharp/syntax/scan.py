"""The modules that C# code may import, found without parsing it."""

import re
from collections.abc import Iterator

_USING = re.compile(
    r"using\s++(?:/\*.*?\*/\s*+)?(?:static\s++)?(?:@?\w++\s*+=\s*+)?(?:\w++::)?"
    r"(@?\w++(?:\s*+\.\s*+@?\w++)*+)\s*+[;<\[?/]"
)


def modules_in(text: str) -> Iterator[str]:
    return ("".join(module.replace("@", "").split()) for module in _USING.findall(text))
