"""Gathers all that is written about each library of a catalogue."""

import re
from pathlib import Path
from typing import NamedTuple

from alongside.model.catalogue import Catalogue, Status
from alongside_trainer.catalogue.descriptions import MODULE_KEYS, Description, read_descriptions
from alongside_trainer.catalogue.facts import Release, read_facts, read_tags

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


class LibraryText(NamedTuple):
    """`tags` are those of public lists. The summary in `release` must reach no pack."""

    name: str
    package: str
    release: Release
    tags: list[str]
    description: Description | None

    @property
    def spelling(self) -> str:
        """Its names, with the humps apart."""
        return _HUMP.sub(" ", " ".join(dict.fromkeys(filter(None, (self.name, self.package)))))

    @property
    def public_text(self) -> str:
        summary = self.release.summary or ", ".join(self.tags)
        return f"{self.package or self.name}: {summary}".strip(": ")

    @property
    def written_text(self) -> str:
        if (written := self.description) is None:
            return ""
        return f"{', '.join(written.jobs)}: {written.line}. {', '.join(written.needs)}"


def read_texts(catalogue: Catalogue, facts: Path | None) -> list[LibraryText]:
    """Return one for each library. A package's modules share its description."""
    language = catalogue.language
    releases, tags = read_facts(facts, language).releases, read_tags(facts, language)
    descriptions = read_descriptions(language)

    def text(library_id: int) -> LibraryText:
        library = catalogue.library(library_id)
        package = library.package or library.name * (library.providers == (library.name,))
        if library.private:  # Whatever is written under its name is about a public package.
            return LibraryText(library.name, package, Release(), [], None)
        key = language.normalise_package(package)
        keys = [key, *(prefix + library.name for prefix in MODULE_KEYS)]
        if library.status is Status.STANDARD:
            keys.reverse()
        written = next(filter(None, map(descriptions.get, keys)), None)
        release = releases.get(key, Release())
        return LibraryText(library.name, package, release, tags.get(key, []), written)

    return [*map(text, range(len(catalogue)))]
