"""The modules that JavaScript code may import, found without parsing it."""

import re
from collections.abc import Iterator

_MODULE = r"\s*+(?:/\*[^*]*+\*/\s*+)*(['\"`])(?P<module>[^'\"`\s]++)\1"
KEYWORDS = [
    re.compile(rf"from{_MODULE}"),
    re.compile(rf"import\s*+\(?{_MODULE}"),
    re.compile(rf"require(?:\.resolve)?\s*+\({_MODULE}"),
]


def modules_in(text: str) -> Iterator[str]:
    return (module for each in KEYWORDS for _, module in each.findall(text) if module[0] != ".")
