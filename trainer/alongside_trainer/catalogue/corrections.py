"""The model-reviewed corrections in `models/LANGUAGE/corrections/`. They outrank counts."""

import fnmatch
import re
from pathlib import Path
from typing import NamedTuple

import alongside_models
from alongside.source.imports import Import

_FOLDER = Path(alongside_models.__file__).parent


class Corrections(NamedTuple):
    """One field a file; each file's first lines say what it holds."""

    providers: dict[str, list[str]]
    bundles: dict[str, list[str]]
    retired: dict[str, str | None]
    spellings: list[Import]
    names: list[Import]
    namespaces: frozenset[str]
    local: frozenset[str]
    obsolete: frozenset[str]
    platform: frozenset[str]
    dormant: re.Pattern[str]
    living: frozenset[str]
    tools: re.Pattern[str]
    bundled: frozenset[str]
    development: re.Pattern[str]


def read_corrections(language: str) -> Corrections:
    def rows(file: str) -> list[list[str]]:
        path = _FOLDER / language / "corrections" / file
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        return [line.split() for line in lines if line and not line.startswith("#")]

    def names(file: str) -> frozenset[str]:
        return frozenset(name for row in rows(file) for name in row)

    def patterns(file: str) -> re.Pattern[str]:
        return re.compile("|".join(map(fnmatch.translate, sorted(names(file)))))

    return Corrections(
        providers={module: packages for module, *packages in rows("providers.tsv")},
        bundles={pattern: brought for pattern, *brought in rows("bundles.tsv")},
        retired={package: next(iter(rest), None) for package, *rest in rows("retired.tsv")},
        spellings=[
            Import(*("" if part == "-" else part for part in row)) for row in rows("spellings.tsv")
        ],
        names=[
            Import(module, "", name[1:]) if name.startswith("=") else Import(module, name)
            for module, *given in rows("names.tsv")
            for name in given
        ],
        namespaces=names("namespaces.txt"),
        local=names("local.txt"),
        obsolete=names("obsolete.txt"),
        platform=names("platform.txt"),
        dormant=patterns("dormant.txt"),
        living=names("living.txt"),
        tools=patterns("tools.txt"),
        development=patterns("development.txt"),
        bundled=names("bundled.txt"),
    )
