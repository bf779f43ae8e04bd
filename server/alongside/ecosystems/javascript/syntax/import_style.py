"""How a file writes its imports: module system, quotes, semicolons and the like."""

import re

from alongside.ecosystems.javascript.syntax.grammar import LEXER
from alongside.ecosystems.javascript.syntax.rendering import ImportStyle
from alongside.source.snapshot import Snapshot
from alongside.source.source import ImportSite

_SAMPLE = 3_000
_EXPORT = re.compile(r"export(?<![\w$.]export)(?:\s+[\w$]|\s*[{*=])|import\.meta")
_EXPORTS = re.compile(r"exports(?:(?<=module\.exports)\b|(?<![\w$.]exports)[.\[])")
_OWN_PATH = re.compile(r"__(?:dir|file)name\b")
_ENDS_STATEMENT = re.compile(r"(;|[\w)\]])[ \t]*(?:[\r\n]|\Z)")


def detect_style(snapshot: Snapshot) -> ImportStyle:
    """Return the style of the file's imports, or of its first lines if it has none."""
    code = snapshot.code
    sites = [site for site in snapshot.sites if site.top_level]
    statements = list({code[slice(*site.statement_span)]: None for site in sites})
    quotes = [code[site.module_span.end] for site in sites]
    if statements:
        semicolon = 2 * sum(map(_has_semicolon, statements)) >= len(statements)
        keywords = "\n".join(statements)
    else:
        start = snapshot.view.regions[0].start
        keywords, quotes = _sample(code[start : start + _SAMPLE])
        endings = _ENDS_STATEMENT.findall(keywords)
        semicolon = ";" in endings or not endings
    braces = [text[text.index("{") + 1] for text in statements if "{" in text]
    tight = sum(not after.isspace() for after in braces) > braces.count(" ")
    is_old = re.search(r"\bvar ", keywords) and not re.search(r"\b(?:const|let) ", keywords)
    return ImportStyle(
        quote="'" if quotes.count("'") > quotes.count('"') else '"',
        semicolon=";" if semicolon else "",
        padding="" if tight else " ",
        keyword="var" if is_old else "const",
    )


def _has_semicolon(statement: str) -> bool:
    """Return whether the statement ends in a semicolon. One on a later line guards that line."""
    return statement.endswith(";") and statement[:-1].rstrip(" \t")[-1] not in "\r\n"


def _sample(text: str) -> tuple[str, list[str]]:
    """Return the code with no comments and a digit for each literal, and the strings' quotes."""
    parts, quotes, done = list[str](), list[str](), 0
    for start, end in LEXER.non_code_spans(text):
        is_comment = text.startswith(("//", "/*"), start)
        parts += text[done:start], "" if is_comment else "0"
        if text[start - 1 : start] != "=":  # JSX attributes have a style of their own.
            quotes.append(text[start])
        done = end
    code = "".join(parts) + text[done:]
    return re.sub(r"\A#![^\r\n]*", "", code), quotes


def is_require(code: str, site: ImportSite) -> bool:
    """Return whether the module is loaded by a call of `require`."""
    before = code[max(0, site.module_span.start - 40) : site.module_span.start - 1]
    return before.rstrip().removesuffix("(").rstrip().endswith("require")


def module_system(snapshot: Snapshot) -> str | None:
    """Return the system that the file's own syntax shows. Any ES syntax decides."""
    code = snapshot.code
    if any(site.top_level and not is_require(code, site) for site in snapshot.sites):
        return "esm"
    if snapshot.has_code(_EXPORT):
        return "esm"
    if any(is_require(code, site) for site in snapshot.sites) or snapshot.has_code(_EXPORTS):
        return "commonjs"
    return None


def uses_own_path(snapshot: Snapshot) -> bool:
    """Return whether the file uses `__dirname` or `__filename`, which an ES module lacks."""
    return snapshot.has_code(_OWN_PATH)
