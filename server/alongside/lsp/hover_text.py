"""An explanation in words, as Markdown or as plain text."""

import re
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import quote

from alongside.advice.explain import Explanation
from alongside.advice.reasons import percentage
from alongside.advice.wording import (
    MODEL_WRITTEN,
    gist,
    latest_release,
    licence_with_terms,
    shortened,
)
from alongside.model.catalogue import Status

_SUMMARY_CHARACTERS = 300
_COMPANION_CHARACTERS = 50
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
        return f"[{self.text(address.removeprefix('https://'))}]({quote(address, safe=':/%')})"


def describe(explanation: Explanation, markdown: bool) -> str:
    style = _Markdown() if markdown else _Plain()
    alternatives = ", ".join(explanation.alternatives)
    paragraphs = (
        _heading(explanation, style),
        _purpose(explanation, style),
        style.text(_caution(explanation)),
        style.text(explanation.licence_change or ""),
        *_companions(explanation, style),
        alternatives and f"Alternatives: {style.text(alternatives)}",
        _facts(explanation, style),
    )
    return "\n\n".join(filter(None, paragraphs))


def _heading(explanation: Explanation, style: _Plain) -> str:
    parts = [style.strong(explanation.library)]
    if explanation.private:
        parts.append("private")
    if explanation.package:
        parts.append(style.text(f"package {explanation.package} {explanation.version or ''}"))
        otherwise = "comes with another" if explanation.brought else "not declared"
        parts.append("declared" if explanation.declared else otherwise)
    return " · ".join(parts)


def _purpose(explanation: Explanation, style: _Plain) -> str:
    if explanation.description:
        return f"{style.text(explanation.description)} {style.aside(MODEL_WRITTEN)}"
    summary = shortened(explanation.summary or "", _SUMMARY_CHARACTERS)
    return style.text(summary or gist(explanation))


def _caution(explanation: Explanation) -> str:
    caution, successor = _CAUTIONS.get(explanation.status, ""), explanation.successor
    return f"{caution} Use {successor} instead." if caution and successor else caution


def _companions(explanation: Explanation, style: _Plain) -> Iterator[str]:
    groups = groupby(explanation.companions, lambda c: (c.total, explanation.private or c.private))
    for (total, is_teams), others in groups:
        whose, name = "team's " * is_teams, style.text(explanation.library)
        lines = [f"Goes with these, in the {whose}{total:,} projects that use {name}:"]
        for other in others:
            label = style.text(other.library) + " (private)" * other.private
            line = f"- {label}: {percentage(other.together, other.total)} ({other.together:,})"
            purpose = style.text(shortened(other.description or "", _COMPANION_CHARACTERS))
            lines.append(f"{line} · {purpose}" if purpose else line)
        yield "\n".join(lines)


def _facts(explanation: Explanation, style: _Plain) -> str:
    release = latest_release(explanation)
    as_of = f", as of {explanation.date}" if explanation.date else ""
    latest = release and f"latest release {release}{as_of}"
    facts = ", ".join(filter(None, (licence_with_terms(explanation), latest)))
    link = explanation.link and style.link(explanation.link)
    return " · ".join(filter(None, (style.text(facts), link)))
