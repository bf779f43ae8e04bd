"""The modules that Java code may import, found without parsing it."""

import re

_IMPORT = re.compile(r"import(?<![\w$.]import)\s++(?:(?:static\s++)?([\w.]+)\.[\w*]++;)?")


def modules_in(text: str) -> list[str]:
    return _IMPORT.findall(text)
