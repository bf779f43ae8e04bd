"""The tables of what is known about one language's packages. Any of them may be absent."""

import csv
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from alongside.source.language import Language
from alongside_trainer.corpus.tables import CorpusError
from alongside_trainer.profiles import profile_of

_STABLE = re.compile(
    r"(\d+!)?\d+(\.\d+)*([.-](post\d+|final|release|ga|sp\d+|jre\d*|android|r|v\d+))?", re.I
)


class Release(NamedTuple):
    """The release of a package that the tables know. `version` is never a pre-release.

    `month` and `licence` are that release's. `downloads` is 0 where there is no count.
    """

    version: str = ""
    year: int | None = None
    downloads: int = 0
    summary: str = ""
    licence: str = ""
    month: str = ""
    repository: str = ""
    spelling: str = ""
    is_from_registry: bool = False
    """False where the version is the newest in some lock files."""


class Locked(NamedTuple):
    """What lock files say of a package. `locked` and `declared` count repositories."""

    locked: int
    declared: int
    requires: list[str]
    peers: list[str]
    namespaces: list[str]


class Facts(NamedTuple):
    """`claims` maps a module to the packages said to provide it, each with the sources.

    `releases` has the packages that are known to exist, and `mentioned` those that some public
    list names.
    """

    releases: dict[str, Release]
    locked: dict[str, Locked]
    claims: dict[str, dict[str, set[str]]]
    retired: dict[str, str | None]
    malicious: set[str]
    mentioned: set[str]


def read_facts(folder: Path | None, language: Language) -> Facts:
    if folder and not folder.is_dir():
        raise CorpusError(f"{folder} must be a folder with one folder of tables a language")
    normalise = language.normalise_package

    def rows(table: str, *columns: str) -> list[dict[str, str]]:
        found = read_table(folder / language.name / table, columns) if folder else []
        return [defaultdict(str, row) for row in found]

    registry = {normalise(row["package"]): row for row in rows("registry.tsv", "package")}
    releases = {package: _release(row, True) for package, row in registry.items()}
    locked, retired = {}, {}
    for row in rows("locked.tsv", "package", "locked"):
        package, count = normalise(row["package"]), _number(row["locked"])
        if package not in registry and count < profile_of(language.name).least_locking:
            continue
        release = releases[package] = _merged(releases.get(package), _release(row, False))
        requires, peers = ([*map(normalise, row[c].split())] for c in ("requires", "peers"))
        namespaces = row["provides"].split()
        locked[package] = Locked(count, _number(row["declared"]), requires, peers, namespaces)
        # npm deprecates single versions too, so the mark must be on the newest one.
        is_newest = not registry or (release.is_from_registry and release.version == row["version"])
        if row["deprecated"] and is_newest:
            retired[package] = normalise(row["successor"]) or None
    for row in rows("retired.tsv", "package"):
        package = normalise(row["package"])
        retired[package] = normalise(row["successor"]) or retired.get(package)
    claims: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for package, found in locked.items():
        for namespace in found.namespaces:
            claims[namespace][package].add("locked")
    for row in rows("imports.tsv", "import", "package", "source"):
        claims[row["import"]][normalise(row["package"])].add(row["source"])
    malicious = {normalise(row["package"]) for row in rows("malicious.tsv", "package")}
    mentioned = set(read_tags(folder, language)).union(*claims.values())
    return Facts(releases, locked, dict(claims), retired, malicious, mentioned)


def _release(row: dict[str, str], is_from_registry: bool) -> Release:
    version = row["version"] if _STABLE.fullmatch(row["version"]) else ""
    return Release(
        version,
        _number(row["released"][:4]) or None,
        _number(row["downloads"]),
        row["summary"] or row["keywords"],
        row["licence"],
        row["released"],
        row["github"],
        row["package"],
        is_from_registry and bool(version),
    )


def _merged(listed: Release | None, locked: Release) -> Release:
    """Return the registry's release, with what it lacks taken from the locked one."""
    if listed is None:
        return locked
    if not listed.version and locked.version:
        listed = listed._replace(version=locked.version, month=locked.month)
    # A licence may change with the major version.
    is_same_major = listed.version.partition(".")[0] == locked.version.partition(".")[0]
    return listed._replace(licence=listed.licence or locked.licence * is_same_major)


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
