"""Gathers all that is written about each library of a catalogue."""

import re
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from alongside.model.catalogue import Catalogue
from alongside.model.metadata import Role
from alongside_trainer.catalogue.facts import Release, read_facts, read_table, read_tags

_COLUMNS = "library", "category", "job", "host", "use", "line", "tags"
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_NO_RELEASE = Release("", None, 0)


class Description(NamedTuple):
    """A model-written row of models/descriptions."""

    category: str
    jobs: list[str]
    host: str
    use: Role
    line: str
    tags: list[str]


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
        return f"{', '.join(written.jobs)}: {written.line}. {', '.join(written.tags)}"


def read_descriptions(language: str) -> dict[str, Description]:
    path = Path(str(files("alongside_models") / language / "descriptions.tsv"))
    return {
        row["library"]: Description(
            row["category"],
            _parts(row["job"], "|"),
            row["host"],
            Role[row["use"].replace("plumbing", "transitive").upper()]
            if row["use"]
            else Role.CHOSEN,
            row["line"],
            _parts(row["tags"], ","),
        )
        for row in read_table(path, _COLUMNS)
    }


def read_profiles(catalogue: Catalogue, facts: Path | None) -> list[LibraryText]:
    language = catalogue.language
    registry, tags = read_facts(facts, language).registry, read_tags(facts, language)
    descriptions = read_descriptions(language.name)

    def profile(number: int) -> LibraryText:
        library = catalogue.library(number)
        package = library.package or ""
        if library.private:  # Whatever is written under its name is about a stranger's.
            return LibraryText(library.name, package, _NO_RELEASE, [], None)
        key = language.normalise_package(package)
        release = registry.get(key, _NO_RELEASE)
        written = descriptions.get(library.name)
        return LibraryText(library.name, package, release, tags.get(key, []), written)

    return [profile(number) for number in range(len(catalogue))]


def _parts(text: str, separator: str) -> list[str]:
    return [part.strip() for part in text.split(separator) if part.strip()]
