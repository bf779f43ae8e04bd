"""Puts private libraries into a pack's catalogue. Every library that it had keeps its id."""

from collections.abc import Sequence
from typing import Any

from alongside.model.catalogue import NO_DEFAULT, SAME, Catalogue, Status, Trait
from alongside.model.packages import TextTable
from alongside_trainer.catalogue.sections import libraries_section
from alongside_trainer.catalogue.statements import statement_sections
from alongside_trainer.corpus.tables import Corpus
from alongside_trainer.methods.encoder.tune.libraries import PrivateLibraries
from alongside_trainer.methods.runs import Sections

_SEPARATORS = {"names": " ", "providers": "\n", "statuses": "", "traits": ""}


def extend_catalogue(
    base: Sections, known: Catalogue, corpus: Corpus, team_libraries: PrivateLibraries
) -> Sections:
    """The catalogue's sections. An entry takes the place of any that has its name."""
    entries = team_libraries.entries
    places = [known.id_of(entry.name) for entry in entries]

    def merged(old: Sequence[Any], new: Sequence[Any]) -> list[Any]:
        column = list(old)
        for place, cell in zip(places, new, strict=True):
            if place is None:
                column.append(cell)
            else:
                column[place] = cell
        return column

    def joined(separator: str, *texts: str) -> str:
        return separator.join(merged(*(t.split(separator) if separator else t for t in texts)))

    old, new = base["catalogue/libraries"], libraries_section(entries)
    new["traits"] = "".join(
        chr(ord(traits) + Trait.PRIVATE * (entry.status is Status.ACTIVE))
        for entry, traits in zip(entries, new["traits"], strict=True)
    )
    names = {entry.name for entry in entries}
    libraries = old | {key: joined(mark, old[key], new[key]) for key, mark in _SEPARATORS.items()}
    libraries["repositories"] = merged(old["repositories"], new["repositories"])
    libraries["successors"] = {n: s for n, s in old["successors"].items() if n not in names}

    packages = base["catalogue/packages"]
    private = {package for entry in entries for package in entry.providers} - {NO_DEFAULT}
    written = statement_sections(
        corpus, known.language, entries, team_libraries.naming, team_libraries.corrections
    )
    return {
        "catalogue/libraries": libraries,
        "catalogue/packages": packages
        | {"private": sorted({*packages.get("private", ()), *private})},
        "catalogue/usual_imports": joined(
            "\n", base["catalogue/usual_imports"], written["usual_imports"]
        ),
        "catalogue/statements": _statements(
            base["catalogue/statements"], written["statements"], known, {*places} - {None}
        ),
    }


def _statements(old: list[str], new: list[str], known: Catalogue, gone: set[Any]) -> list[str]:
    """Both tables' imports for each name, without the old ones of the libraries `gone`."""
    rows = {name: row.split("\t") for name, row in TextTable(old).items()}
    for name, cells in rows.items() if gone else ():
        cells[:] = [
            c for c in cells if known.find(*c.replace(SAME, name).split(" ")[:2]) not in gone
        ]
    for name, row in TextTable(new).items():
        cells = [*dict.fromkeys([*rows.get(name, ()), *row.split("\t")])]
        rows[name] = sorted(filter(None, cells), key=lambda cell: -int(cell.split(" ")[3]))
    return TextTable.encode({name: "\t".join(cells) for name, cells in rows.items() if cells})
