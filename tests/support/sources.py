"""Snippets of code as sources, saved in each of the ways that people save files."""

from pathlib import PurePath

from support.saved_forms import FORMS

from alongside.ecosystems import language_of
from alongside.source.source import Style
from alongside.text import apply

OWN_MODULES = Style(is_first_party=lambda module: module.startswith("shop"))


def parse(text, suffix):
    return language_of(PurePath("file" + suffix)).parse(text, suffix)


def saved(snippet, suffix):
    """The snippet's source and the offset of its `$0`, or else of its end, for each saving."""
    for save in FORMS.values():
        before, _, after = save(snippet).partition("$0")
        yield parse(before + after, suffix), len(before)


def imports_in(statements, suffix):
    plain = ".ts" if language_of(PurePath("file" + suffix)).name == "javascript" else suffix
    return [site.imported for site in parse(statements, plain).imports()]


def check_added(snippet, statements, suffix, style=OWN_MODULES):
    """What lies between « and » is what adding `statements` to the rest must insert."""
    parts = snippet.replace("»", "«").split("«")
    wanted = imports_in(statements, suffix)
    results = {}
    for name, (source, offset) in zip(FORMS, saved("".join(parts[::2]), suffix), strict=True):
        result = apply(source.text, source.add_imports(wanted, offset, style))
        assert parse(result, suffix).add_imports(wanted, offset, style) == [], name
        results[name] = result, source.text
    expected = "".join(parts).replace("$0", "")
    for name, (result, original) in results.items():
        if name == "no-final-newline":
            assert result.rstrip("\n") == expected.rstrip("\n")
        elif "\n" in original or "\r" in original or name in ("lf", "bom"):
            assert result == FORMS[name](expected), name
