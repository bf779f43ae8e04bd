"""Entries and package facts in the compact form that the server reads."""

from typing import Any

from alongside.model.catalogue import NO_DEFAULT, SAME, Status, Trait
from alongside.model.packages import TextTable
from alongside_trainer.catalogue.entries import Entry
from alongside_trainer.catalogue.standing import Standing

_POPULAR_COUNT = 2_000
_MENTIONED_TO_EXIST = 5


def libraries_section(entries: list[Entry]) -> dict[str, Any]:
    """Columns are joined into strings, which parse many times faster than lists."""
    statuses = list(Status)
    return {
        "names": " ".join(entry.name for entry in entries),
        "repositories": [entry.repositories for entry in entries],
        "providers": "\n".join(
            " ".join(SAME if package == entry.name else package for package in entry.providers)
            for entry in entries
        ),
        "successors": {entry.name: entry.successor for entry in entries if entry.successor},
        "statuses": "".join(str(statuses.index(entry.status)) for entry in entries),
        "traits": "".join(str(int(_traits(entry))) for entry in entries),
    }


def packages_section(entries: list[Entry], standing: Standing) -> dict[str, Any]:
    use = standing.use
    names = set(standing.facts.registry or use.declaring)
    for package in use.declaring.keys() | use.mentioning.keys():
        repositories = standing.declaring(package) | use.mentioning.get(package, set())
        if len(repositories) >= _MENTIONED_TO_EXIST and package not in standing.malicious:
            names.add(package)
    provided = {package for entry in entries for package in entry.providers} - {NO_DEFAULT}
    versions = dict.fromkeys(filter(str.isprintable, names), "")
    versions |= {package: standing.release(package).version for package in provided}

    living = {p for entry in entries if entry.status is Status.ACTIVE for p in entry.providers}
    living -= {NO_DEFAULT, *standing.retired, *standing.malicious}
    popular = sorted(living, key=lambda package: (-standing.weight(package), package))
    # A plain word, such as "widget", has had honest owners, and names many a private package.
    malicious = standing.malicious - use.words
    return {
        "versions": TextTable.encode(versions),
        "malicious": TextTable.encode(dict.fromkeys(malicious, "")),
        "retired": standing.retired,
        "popular": " ".join(popular[:_POPULAR_COUNT]),
    }


def _traits(entry: Entry) -> Trait:
    return Trait(
        Trait.MODULE * entry.is_module
        | Trait.IMPORTABLE * entry.importable
        | Trait.DEVELOPMENT * entry.development
    )
