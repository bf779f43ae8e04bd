"""Entries and package facts in the compact form that the server reads."""

from collections import Counter
from typing import Any

from rapidfuzz import distance, process

from alongside.model.catalogue import NO_DEFAULT, SAME, Status, Trait
from alongside.model.packages import TextTable
from alongside_trainer.catalogue.entries import Entry
from alongside_trainer.catalogue.package_status import PackageStatus
from alongside_trainer.corpus.tables import Corpus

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


def packages_section(entries: list[Entry], statuses: PackageStatus) -> dict[str, Any]:
    use = statuses.use
    names = set(statuses.facts.registry or use.declaring)
    for package in use.declaring.keys() | use.mentioning.keys():
        repositories = statuses.declaring(package) | use.mentioning.get(package, set())
        if len(repositories) >= _MENTIONED_TO_EXIST and package not in statuses.malicious:
            names.add(package)
    provided = {package for entry in entries for package in entry.providers} - {NO_DEFAULT}
    versions = dict.fromkeys(filter(str.isprintable, names), "")
    versions |= {package: statuses.release(package).version for package in provided}

    living = {p for entry in entries if entry.status is Status.ACTIVE for p in entry.providers}
    living -= {NO_DEFAULT, *statuses.retired, *statuses.malicious}
    popular = sorted(living, key=lambda package: (-statuses.weight(package), package))
    malicious = _surely_malicious(statuses, popular[:_POPULAR_COUNT])
    return {
        "versions": TextTable.encode(versions),
        "malicious": TextTable.encode(dict.fromkeys(malicious, "")),
        "retired": statuses.retired,
        "popular": " ".join(popular[:_POPULAR_COUNT]),
    }


def package_spellings(
    corpus: Corpus, entries: list[Entry], statuses: PackageStatus
) -> dict[str, str]:
    """By its name in lower case, how the registry or else most manifests write each package."""
    written = Counter(package for found in corpus.sets for package in found.libs + found.dev)
    spellings = {package.lower(): package for package, _ in reversed(written.most_common())}
    spellings |= {name: release.spelling for name, release in statuses.facts.registry.items()}
    wanted = {package for entry in entries for package in entry.providers}
    wanted.update(statuses.retired, filter(None, statuses.retired.values()))
    return {name: spellings[name] for name in wanted & spellings.keys() if spellings[name] != name}


def _surely_malicious(statuses: PackageStatus, popular: list[str]) -> set[str]:
    """The reported names, but for those that also have an honest use.

    Attackers take over abandoned names and register private ones. A plain word is such a name,
    and so is one that real projects declare, unless they did so by mistyping a popular one.
    """
    used = statuses.malicious & (statuses.use.words | statuses.use.declaring.keys())
    return statuses.malicious - {
        name
        for name in used
        if not process.extractOne(name, popular, scorer=distance.OSA.distance, score_cutoff=1)
    }


def _traits(entry: Entry) -> Trait:
    return Trait(
        Trait.MODULE * entry.is_module
        | Trait.IMPORTABLE * entry.importable
        | Trait.DEVELOPMENT * entry.development
    )
