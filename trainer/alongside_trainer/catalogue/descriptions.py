"""The model-written tables `models/jobs.tsv` and `models/LANGUAGE/descriptions.tsv`."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import alongside_models
from alongside.model.metadata import Role
from alongside.source.language import Language
from alongside_trainer.catalogue.facts import read_table

MODELS = Path(alongside_models.__file__).parent
MODULE_KEYS = "std:", "module:"
"""These start the key of a standard module, and of another that has no package."""
_COLUMNS = "package", "category", "job", "host", "use", "instead", "module", "line", "needs"
_RUNTIME = ":"
_VERSIONED = re.compile(r"(.+?)(?:@(\d+))?")


class Description(NamedTuple):
    """`hosts` has each host's key and its least major version, or 0.

    The library needs any one of its `hosts` and `runtimes`.
    """

    package: str
    category: str
    jobs: list[str]
    hosts: dict[str, int]
    runtimes: list[str]
    role: Role
    instead: str
    module: str
    line: str
    needs: list[str]


def read_descriptions(language: Language) -> dict[str, Description]:
    """Return the rows by key: a normalised package, or a module after one of `MODULE_KEYS`."""

    def key(name: str) -> str:
        return name if name.startswith(MODULE_KEYS) else language.normalise_package(name)

    rows = read_table(MODELS / language.name / "descriptions.tsv", _COLUMNS)
    return {key(row["package"]): _description(row, key) for row in rows}


def jobs_filled_once() -> set[str]:
    """Return the jobs for which a project has only one library."""
    return {row["job"] for row in read_table(MODELS / "jobs.tsv", ("job", "once")) if row["once"]}


def _description(row: dict[str, str], key: Callable[[str], str]) -> Description:
    hosts = _parts(row["host"], "|")
    packages = (_VERSIONED.fullmatch(host) for host in hosts if not host.startswith(_RUNTIME))
    return Description(
        row["package"],
        row["category"],
        _parts(row["job"], "|"),
        {key(found[1]): int(found[2] or 0) for found in packages if found},
        [host.removeprefix(_RUNTIME) for host in hosts if host.startswith(_RUNTIME)],
        Role[row["use"].upper()] if row["use"] else Role.CHOSEN,
        row["instead"],
        row["module"],
        row["line"],
        _parts(row["needs"], ","),
    )


def _parts(text: str, separator: str) -> list[str]:
    return [part.strip() for part in text.split(separator) if part.strip()]
