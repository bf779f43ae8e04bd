"""An explanation in words, as Markdown or as plain text."""

import re
from itertools import groupby

from alongside.advice.explain import Explanation
from alongside.advice.suggest import percentage
from alongside.model.catalogue import Status

_SUMMARY_CHARACTERS = 300
# All that can open markup, a link, an icon or a bare address. Summaries are strangers' text.
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|$:@#!]|^[-+=]|(?<=\d)[.)](?= )|(?<=www)\.", re.IGNORECASE)
_CAUTIONS: dict[str, str] = {
    Status.RETIRED: "It is retired.",
    Status.DORMANT: "Few recent projects use it.",
    Status.MALICIOUS: "A package of this name was reported as malicious.",
}


def describe(explanation: Explanation, markdown: bool) -> str:
    def text(words: str) -> str:
        words = " ".join(words.split())
        return _MARKUP.sub(r"\\\g<0>", words) if markdown else words

    name = text(explanation.library)
    facts = [f"**{name}**" if markdown else name]
    if explanation.private:
        facts.append("private")
    if explanation.package:
        facts.append(text(f"package {explanation.package} {explanation.version or ''}"))
        facts.append("declared" if explanation.declared else "not declared")
    paragraphs = [" · ".join(facts)]
    if summary := " ".join((explanation.summary or "").split()):
        # Not at a word's end, since Chinese and Japanese have no spaces to cut at.
        is_long = len(summary) > _SUMMARY_CHARACTERS
        paragraphs.append(text(summary[:_SUMMARY_CHARACTERS] + "…" * is_long))
    if caution := _CAUTIONS.get(explanation.status):
        successor = f" Use {explanation.successor} instead." if explanation.successor else ""
        paragraphs.append(text(caution + successor))
    groups = groupby(explanation.companions, lambda c: (c.total, explanation.private or c.private))
    for (total, is_teams), others in groups:
        whose = "team's " * is_teams
        lines = [f"Goes with these, in the {whose}{total:,} projects that use {name}:"]
        for other in others:
            share = percentage(other.together, other.total)
            label = text(other.library) + " (private)" * other.private
            lines.append(f"- {label}: {share} ({other.together:,})")
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)
