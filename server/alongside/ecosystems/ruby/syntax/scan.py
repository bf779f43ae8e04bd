"""The paths that Ruby code may require, found without parsing it."""

from collections.abc import Iterator

from alongside.ecosystems.ruby.syntax.requires import KEYWORD, required_by


def modules_in(text: str) -> Iterator[str]:
    return map(required_by, KEYWORD.finditer(text))
