"""Checks the usual imports of the most used libraries against the real packages.

    python -m benchmarks.usual_imports LANGUAGE FOLDER [--count 200] [--locked TABLE] [--all]

Each package is downloaded into FOLDER once, by pip or npm, at the version that we would declare.
Its files are read and nothing of it is run. The status is 1 if a usual import cannot work.
"""

import argparse
import csv
import resource
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from benchmarks.usual_imports.tarballs import Tarball
from benchmarks.usual_imports.wheels import Wheel

from alongside.advice.context import with_libraries
from alongside.advice.import_forms import forms_under, usual_forms
from alongside.ecosystems import language_named
from alongside.model.catalogue import Catalogue

ARCHIVES = {"python": Wheel, "javascript": Tarball}
LARGEST_DOWNLOAD = 40_000_000


def most_used(catalogue: Catalogue, locked: Path | None) -> list[int]:
    """Return the importable libraries, by the applications that declare them if that is given."""
    libraries = [
        number
        for number in range(len(catalogue))
        if catalogue.advisable[number] and catalogue.importable[number]
        if catalogue.is_main[number] and catalogue.library(number).package
    ]
    if locked:
        rows = csv.DictReader(locked.open(), delimiter="\t", quoting=csv.QUOTE_NONE)
        declared = {row["package"]: int(row["declared"]) for row in rows}
        libraries.sort(key=lambda number: -declared.get(catalogue.library(number).package, 0))
    return libraries


def download(command: list[str], folder: Path) -> Path | None:
    """Return the archive, or None if it is too large or the client could not get it."""

    def limit_size() -> None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_DOWNLOAD, LARGEST_DOWNLOAD))

    if not folder.exists():
        folder.mkdir(parents=True)
        run = subprocess.run(command, cwd=folder, capture_output=True, preexec_fn=limit_size)
        if run.returncode:
            shutil.rmtree(folder)
            folder.mkdir()
    return next(folder.iterdir(), None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=ARCHIVES)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--locked", type=Path, help="a locked.tsv, to choose the libraries by")
    parser.add_argument("--all", action="store_true", help="also list rarer imports that fail")
    arguments = parser.parse_args()
    context, kind = (
        with_libraries(language_named(arguments.language), []),
        ARCHIVES[arguments.language],
    )
    catalogue, counts = context.model.catalogue, Counter[str]()
    for library in most_used(catalogue, arguments.locked)[: arguments.count]:
        package = catalogue.library(library).package
        folder = arguments.folder / arguments.language / package.replace("/", "+")
        path = download(kind.command(package, catalogue.packages.version(package)), folder)
        counts["packages read" if path else "packages skipped"] += 1
        if path is None:
            print(f"skipped\t{package}")
            continue
        archive, usual = kind(path), usual_forms(context, library)
        others = forms_under(context, library, "") if arguments.all else []
        for form in dict.fromkeys((*usual, *others)):
            verdict = {True: "works", False: "fails", None: "unsure"}[archive.gives(form)]
            counts[verdict] += form in usual
            if verdict == "fails" or (verdict == "unsure" and form in usual):
                place = f"usual {usual.index(form) + 1}" if form in usual else "rarer"
                print(verdict, place, path.name, " ".join(form), sep="\t")
    print(", ".join(f"{label}: {count}" for label, count in counts.items()))
    return int(counts["fails"] > 0)


sys.exit(main())
