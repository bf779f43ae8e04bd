"""Puts private libraries into a pack's catalogue. Every library that it had keeps its id."""

from collections.abc import Sequence
from typing import Any

from alongside.model.catalogue import SAME, Catalogue
from alongside.model.pack import Sections
from alongside.model.packages import TextTable

_SEPARATORS = {"names": " ", "providers": "\n", "statuses": "", "traits": ""}


def part_of_catalogue(sections: Sections, catalogue: Catalogue, libraries: list[int]) -> Sections:
    """Return what a catalogue holds about `libraries`, as `extend_catalogue` takes it."""

    def chosen(separator: str, text: str) -> str:
        cells = _cells(separator, text)
        return separator.join(cells[library] for library in libraries)

    whole, wanted = sections["catalogue/libraries"], set(libraries)
    columns = {key: chosen(mark, whole[key]) for key, mark in _SEPARATORS.items()}
    rows = {
        name: "\t".join(c for c in row.split("\t") if _library_of(c, name, catalogue) in wanted)
        for name, row in catalogue.statement_rows()
    }
    return {
        "libraries": columns | {"repositories": catalogue.repositories[libraries].tolist()},
        "packages": {
            package for each in libraries for package in catalogue.library(each).providers
        },
        "usual_imports": chosen("\n", sections["catalogue/usual_imports"]),
        "statements": TextTable.encode({name: row for name, row in rows.items() if row}),
    }


def extend_catalogue(base: Sections, known: Catalogue, own: Sections) -> Sections:
    """Return the catalogue's sections. Each of `own` takes the place of any that has its name."""
    old, new = base["catalogue/libraries"], own["libraries"]
    names = new["names"].split()
    places = [*map(known.id_of, names)]

    def merged(old: Sequence[Any], new: Sequence[Any]) -> list[Any]:
        column = list(old)
        for place, cell in zip(places, new, strict=True):
            if place is None:
                column.append(cell)
            else:
                column[place] = cell
        return column

    def joined(separator: str, *texts: str) -> str:
        return separator.join(merged(*(_cells(separator, text) for text in texts)))

    libraries = old | {key: joined(mark, old[key], new[key]) for key, mark in _SEPARATORS.items()}
    libraries["repositories"] = merged(old["repositories"], new["repositories"])
    libraries["successors"] = {n: s for n, s in old["successors"].items() if n not in names}

    packages = base["catalogue/packages"]
    return {
        "catalogue/libraries": libraries,
        "catalogue/packages": packages
        | {"private": sorted({*packages.get("private", ()), *own["packages"]})},
        "catalogue/usual_imports": joined(
            "\n", base["catalogue/usual_imports"], own["usual_imports"]
        ),
        "catalogue/statements": _statements(
            base["catalogue/statements"], own["statements"], known, {*places} - {None}
        ),
    }


def _statements(old: list[str], new: list[str], known: Catalogue, gone: set[Any]) -> list[str]:
    """Both tables' imports for each name, without the old ones of the libraries `gone`."""
    rows = {name: row.split("\t") for name, row in TextTable(old).items()}
    for name, cells in rows.items() if gone else ():
        cells[:] = [c for c in cells if _library_of(c, name, known) not in gone]
    for name, row in TextTable(new).items():
        cells = [*dict.fromkeys([*rows.get(name, ()), *row.split("\t")])]
        rows[name] = sorted(filter(None, cells), key=lambda cell: -int(cell.split(" ")[3]))
    return TextTable.encode({name: "\t".join(cells) for name, cells in rows.items() if cells})


def _library_of(cell: str, name: str, catalogue: Catalogue) -> int | None:
    """Return the library of one of the imports that bind `name`."""
    return catalogue.find(*cell.replace(SAME, name).split(" ")[:2])


def _cells(separator: str, text: str) -> Sequence[str]:
    return text.split(separator) if separator else text
