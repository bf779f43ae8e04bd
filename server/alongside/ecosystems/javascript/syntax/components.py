"""The script blocks of Vue, Svelte and Astro components."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from alongside.deadline import check_time
from alongside.source.source import Span

_ATTRIBUTES = r"""(?:[^>"']++|"[^"]*+"?|'[^']*+'?)*"""
# Comments and <svelte:head> are matched only so that the scripts inside them are passed over.
_ELEMENT = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|svelte:head>.*?(?:</svelte:head>|\Z)"
    rf"|script(?=[\s>])(?P<attributes>{_ATTRIBUTES})>?)",
    re.DOTALL | re.IGNORECASE,
)
_SCRIPT_END = re.compile(r"</script[\s>]", re.IGNORECASE)
_NOT_A_MODULE = re.compile(
    r"""\s(?:src\s*=|is:inline|define:vars|type\s*=\s*+(?!["']?(?:module|text/\w*script)))"""
    r"""|\slang\s*=\s*+(?!["']?(?:[jt]sx?|typescript|javascript)\b)"""
)
_LANGUAGE = re.compile(r"""\slang\s*=\s*["']?(\w+)""")
_FENCE = re.compile(r"[\s\ufeff]*---[ \t]*(?=[\r\n])")
_CLOSING_FENCE = re.compile(r"---(?<=[\r\n]---)")


class ScriptBlock(NamedTuple):
    span: Span
    language: str
    """The `lang` attribute, or ""."""


def scripts(text: str, suffix: str) -> Iterator[ScriptBlock]:
    done = 0
    if suffix == ".astro" and (fence := _FENCE.match(text)):
        done = _start_of(_CLOSING_FENCE, text, fence.end())
        yield ScriptBlock(Span(fence.end(), done), "ts")
    while element := _ELEMENT.search(text, done):
        check_time()
        done, attributes = element.end(), element["attributes"]
        if attributes is None or attributes.endswith("/"):
            continue
        span = Span(done, _start_of(_SCRIPT_END, text, done))
        done = span.end
        if not _NOT_A_MODULE.search(attributes):
            language = _LANGUAGE.search(attributes)
            yield ScriptBlock(span, language[1] if language else "ts" if suffix == ".astro" else "")


def only_scripts(text: str, spans: list[Span]) -> str:
    """Return the text with the markup blanked out. A line break keeps one script from the next."""
    parts, done = list[str](), 0
    for start, end in spans:
        parts += ("\n" if done else "").ljust(start - done), text[start:end]
        done = end
    return "".join(parts)


def _start_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.search(text, start)
    return found.start() if found else len(text)
