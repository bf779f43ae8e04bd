"""The tables of what is known about one language's packages. Any of them may be absent."""

import csv
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from alongside.source.language import Language
from alongside_trainer.corpus.tables import CorpusError


class Release(NamedTuple):
    """A package's newest release. `downloads` is 0 where the table has no count."""

    version: str = ""
    year: int | None = None
    downloads: int = 0
    summary: str = ""
    licence: str = ""
    month: str = ""
    repository: str = ""
    spelling: str = ""


class Facts(NamedTuple):
    """`claims` maps a module to the packages said to provide it, each with the sources."""

    registry: dict[str, Release]
    claims: dict[str, dict[str, set[str]]]
    retired: dict[str, str | None]
    malicious: set[str]


def read_facts(folder: Path | None, language: Language) -> Facts:
    if folder and not folder.is_dir():
        raise CorpusError(f"{folder} must be a folder with one folder of tables a language")
    normalise = language.normalise_package

    def rows(table: str, *columns: str) -> list[dict[str, str]]:
        return read_table(folder / language.name / table, columns) if folder else []

    registry = {
        normalise(row["package"]): Release(
            row.get("version", ""),
            _number(row.get("released", "")[:4]) or None,
            _number(row.get("downloads", "")),
            row.get("summary", ""),
            row.get("licence", ""),
            row.get("released", ""),
            row.get("github", ""),
            row["package"],
        )
        for row in rows("registry.tsv", "package")
    }
    claims: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for row in rows("imports.tsv", "import", "package", "source"):
        claims[row["import"]][normalise(row["package"])].add(row["source"])
    retired = {
        normalise(row["package"]): normalise(row.get("successor", "")) or None
        for row in rows("retired.tsv", "package")
    }
    malicious = {normalise(row["package"]) for row in rows("malicious.tsv", "package")}
    return Facts(registry, dict(claims), retired, malicious)


def read_tags(folder: Path | None, language: Language) -> dict[str, list[str]]:
    """What public lists file each package under. Of a nested heading, the last part is kept."""
    tags: dict[str, list[str]] = defaultdict(list)
    columns = "package", "category"
    for row in read_table(folder / language.name / "categories.tsv", columns) if folder else ():
        tags[language.normalise_package(row["package"])].append(row["category"].split(" :: ")[-1])
    return dict(tags)


def _number(text: str) -> int:
    return int(text) if text.isdecimal() else 0


def read_table(path: Path, columns: tuple[str, ...]) -> list[dict[str, str]]:
    if not path.exists():
        return []
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        table = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        if not set(columns) <= set(table.fieldnames or ()):
            raise CorpusError(f"{path} must have the tab-separated columns {', '.join(columns)}")
        return list(table)
