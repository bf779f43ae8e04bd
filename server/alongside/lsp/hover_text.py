"""An explanation in whole sentences, as Markdown or as plain text, short enough for a hover."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from urllib.parse import quote, urlsplit

from alongside.advice.explain import Companion, Explanation
from alongside.advice.reasons import percentage
from alongside.advice.wording import MODEL_WRITTEN, latest_release, licence_with_terms, shortened
from alongside.model.catalogue import Status

# What VS Code's hover shows without scrolling, less a line for the language's main server.
_LINES, _COLUMNS = 9, 85
_SUMMARY_CHARACTERS = 2 * _COLUMNS
_SENTENCE_END = re.compile(r"(?<=\w\w[.!?]) (?=[A-Z])|(?<=。)")
# All that can open markup, a link, an icon or a bare address. Summaries are strangers' text.
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|$:@#!]|^[-+=]|(?<=\d)[.)](?= )|(?<=www)\.", re.IGNORECASE)
_CAUTIONS: dict[str, str] = {
    Status.RETIRED: "It is retired.",
    Status.DORMANT: "Few recent projects use it.",
    Status.MALICIOUS: "A package of this name was reported as malicious.",
}


class _Plain:
    def text(self, words: str) -> str:
        return " ".join(words.split())

    def strong(self, words: str) -> str:
        return self.text(words)

    def aside(self, words: str) -> str:
        return f"({self.text(words)})"

    def link(self, address: str) -> str:
        return address


class _Markdown(_Plain):
    def text(self, words: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", super().text(words))

    def strong(self, words: str) -> str:
        return f"**{self.text(words)}**"

    def aside(self, words: str) -> str:
        return f"*({self.text(words)})*"

    def link(self, address: str) -> str:
        return f"[{self.text(urlsplit(address).netloc)}]({quote(address, safe=':/%')})"


def describe(explanation: Explanation, markdown: bool) -> str:
    """Return the text, in which as many companions are described as there is room for."""
    described = len(explanation.companions)
    unlinked = explanation._replace(link=explanation.link and urlsplit(explanation.link).netloc)
    while described and _height(_text(unlinked, described, _Plain())) > _LINES:
        described -= 1
    return _text(explanation, described, _Markdown() if markdown else _Plain())


def _height(text: str) -> int:
    return sum(ceil(len(line) / _COLUMNS) for line in text.splitlines())


def _text(explanation: Explanation, described: int, style: _Plain) -> str:
    paragraphs = (
        _heading(explanation, style),
        _purpose(explanation, style),
        style.text(f"{_caution(explanation)} {explanation.licence_change or ''}"),
        *_companions(explanation, described, style),
        style.text(_alternatives(explanation.alternatives)),
        _facts(explanation, style),
    )
    return "\n\n".join(filter(None, paragraphs))


def _heading(explanation: Explanation, style: _Plain) -> str:
    parts = [style.strong(explanation.library)]
    if explanation.private:
        parts.append("private")
    if package := explanation.package:
        if package != explanation.library:
            parts.append(style.text(f"package {package}"))
        if explanation.version:
            parts.append(style.text(f"version {explanation.version}"))
        otherwise = "comes with another" if explanation.brought else "not declared"
        parts.append("declared" if explanation.declared else otherwise)
    return " · ".join(parts)


def _purpose(explanation: Explanation, style: _Plain) -> str:
    if explanation.description:
        return f"{style.text(explanation.description)}. {style.aside(MODEL_WRITTEN)}"
    first_sentence = _SENTENCE_END.split(" ".join((explanation.summary or "").split()))[0]
    return style.text(shortened(first_sentence, _SUMMARY_CHARACTERS))


def _caution(explanation: Explanation) -> str:
    caution, successor = _CAUTIONS.get(explanation.status, ""), explanation.successor
    if explanation.instead and not caution:
        return f"It is dated, and new projects choose {explanation.instead}."
    return f"{caution} Use {successor} instead." if caution and successor else caution


def _companions(explanation: Explanation, described: int, style: _Plain) -> Iterator[str]:
    """Yield a list for the team's projects and one for the public's, each commonest first."""

    def population(other: Companion) -> tuple[bool, int]:
        return explanation.private or other.private, other.total

    ranked = sorted(explanation.companions, key=lambda c: (population(c), c.together), reverse=True)
    for (is_teams, total), group in groupby(ranked, population):
        others, whose = [*group], "team's " * is_teams
        lines = [f"It goes with these, in the {whose}{total:,} projects that use it:"]
        for other in others[:described]:
            purpose = other.description and f" · {style.text(other.description)}"
            lines.append(f"- {_share(other, style)}{purpose or ''}")
        if rest := others[described:]:
            lines.append("- " + ", ".join(_share(other, style) for other in rest))
        described = max(described - len(others), 0)
        yield "\n".join(lines)


def _share(other: Companion, style: _Plain) -> str:
    label = style.text(other.library) + " (private)" * other.private
    return f"{label}: {percentage(other.together, other.total)}"


def _alternatives(names: Sequence[str]) -> str:
    if len(names) > 1:
        return f"Alternatives are {', '.join(names[:-1])} and {names[-1]}."
    return f"An alternative is {names[0]}." if names else ""


def _facts(explanation: Explanation, style: _Plain) -> str:
    licence, release = licence_with_terms(explanation), latest_release(explanation)
    as_of = f"As of {explanation.date}, the" if explanation.date else "The"
    sentences = (
        licence and style.text(f"Its licence is {licence}."),
        release and style.text(f"{as_of} latest release is {release}."),
        explanation.link and style.link(explanation.link),
    )
    return " ".join(filter(None, sentences))
