"""The modules that Python code may import, found without parsing it."""

import re
from collections.abc import Iterator

_SPACE = r"(?:[ \t]|\\\r?\n?)"
_FROM = re.compile(rf"from{_SPACE}++(\w[\w. \t]*?){_SPACE}++import")
_IMPORT = re.compile(
    rf"import(?:(?<![\w.)] import){_SPACE}|(?:_module|__|orskip)\(\s*['\"])((?:[\w.,]|{_SPACE})++)"
)
_ALIAS_OR_SPACE = re.compile(rf"\bas\b.*|{_SPACE}")


def modules_in(text: str) -> Iterator[str]:
    for clauses in {*_FROM.findall(text), *_IMPORT.findall(text)}:
        yield from filter(None, (_ALIAS_OR_SPACE.sub("", each) for each in clauses.split(",")))
