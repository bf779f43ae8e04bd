"""Phrases about a library that the editor and the command line share."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from alongside.advice.explain import Explanation
    from alongside.advice.facts import Facts
    from alongside.advice.suggest import Suggestion
    from alongside.model.metadata import About

MODEL_WRITTEN = "model-written"
_LICENCE_CHARACTERS = 100


def gist(about: About | Suggestion | Explanation) -> str:
    """Return the description, or an empty string."""
    return about.description or ""


def labelled_gist(about: About | Explanation) -> str:
    return gist(about) + f" ({MODEL_WRITTEN})" * bool(about.description)


def shortened(text: str, characters: int) -> str:
    """Return the text cut to length, at a space if one is near. Some languages have none."""
    text = " ".join(text.split())
    if len(text) <= characters:
        return text
    end = text.rfind(" ", characters // 2, characters + 1)
    return text[: characters if end < 0 else end].rstrip(",;:") + "…"


def latest_release(explanation: Explanation) -> str:
    """Return its version and month, or an empty string if it is not known."""
    version, month = explanation.latest, explanation.released
    return f"{version} ({month})" if version and month else version or ""


def licence_with_terms(facts: Explanation | Facts) -> str:
    """Return the licence, marked if it is copyleft or another version's. Empty if unknown."""
    if not facts.licence:
        return ""
    copyleft = {"strong": " (copyleft)", "weak": " (weak copyleft)", None: ""}[facts.copyleft]
    version = f" in version {facts.licence_version}" if facts.licence_version else ""
    return shortened(facts.licence, _LICENCE_CHARACTERS) + copyleft + version
