"""Entries and package facts in the compact form that the server reads."""

import fnmatch
from collections import Counter, defaultdict
from typing import Any

from alongside.model.catalogue import NO_DEFAULT, SAME, Status, Trait
from alongside.model.packages import NEWEST, TextTable
from alongside.model.spelling import within_one_edit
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
        "traits": "".join(chr(ord("0") + _traits(entry)) for entry in entries),
    }


def packages_section(entries: list[Entry], statuses: PackageStatus) -> dict[str, Any]:
    use = statuses.use
    names = set(statuses.existing - statuses.malicious).union(statuses.facts.releases)
    for package in use.declaring.keys() | use.mentioning.keys():
        repositories = statuses.declaring(package) | use.mentioning.get(package, set())
        if len(repositories) >= _MENTIONED_TO_EXIST and package not in statuses.malicious:
            names.add(package)
    provided = {package for entry in entries for package in entry.providers} - {NO_DEFAULT}
    versions = {name: _version(name, statuses) for name in names | provided if name.isprintable()}

    active = {p for entry in entries if entry.status is Status.ACTIVE for p in entry.providers}
    active -= {NO_DEFAULT, *statuses.retired, *statuses.malicious}
    popular = sorted(active, key=lambda package: (-statuses.weight(package), package))
    malicious = _surely_malicious(statuses, popular[:_POPULAR_COUNT])
    return {
        "versions": TextTable.encode(versions),
        "malicious": TextTable.encode(dict.fromkeys(malicious, "")),
        "retired": statuses.retired,
        "popular": " ".join(popular[:_POPULAR_COUNT]),
        "has_requirements": True,
    }


def requirements_section(statuses: PackageStatus) -> list[str]:
    """Return a table of each package's requirements, a tab, and its peers.

    Only packages that are known to be public are named.
    """
    requires: dict[str, set[str]] = defaultdict(set)
    known = sorted(statuses.existing)
    for pattern, brought in statuses.corrections.bundles.items():
        for package in fnmatch.filter(known, pattern):
            requires[package].update(brought)
    for package, locked in statuses.facts.locked.items():
        requires[package].update(locked.requires)
    rows = {}
    for package, required in requires.items():
        peers = statuses.facts.locked[package].peers if package in statuses.facts.locked else ()
        columns = (statuses.existing.intersection(names) - {package} for names in (required, peers))
        rows[package] = "\t".join(" ".join(sorted(names)) for names in columns)
    return TextTable.encode({package: row for package, row in rows.items() if row.strip()})


def _version(package: str, statuses: PackageStatus) -> str:
    release = statuses.release(package)
    is_newest = release.is_from_registry and statuses.profile.has_newest_versions
    return NEWEST * is_newest + release.version


def package_spellings(
    corpus: Corpus, entries: list[Entry], statuses: PackageStatus
) -> dict[str, str]:
    """By its name in lower case, how the registry or else most manifests write each package."""
    written = Counter(package for found in corpus.sets for package in found.libs + found.dev)
    spellings = {package.lower(): package for package, _ in reversed(written.most_common())}
    spellings |= {name: release.spelling for name, release in statuses.facts.releases.items()}
    wanted = {package for entry in entries for package in entry.providers}
    wanted.update(statuses.facts.locked, statuses.retired, filter(None, statuses.retired.values()))
    return {name: spellings[name] for name in wanted & spellings.keys() if spellings[name] != name}


def _surely_malicious(statuses: PackageStatus, popular: list[str]) -> set[str]:
    """The reported names, but for those that also have a legitimate use.

    Attackers take over abandoned names and register private ones. A plain word is such a name,
    and so is one that real projects declare, unless they did so by mistyping a popular one.
    """
    used = statuses.malicious & (statuses.use.words | statuses.use.declaring.keys())
    return statuses.malicious - {name for name in used if not within_one_edit(name, popular)}


def _traits(entry: Entry) -> Trait:
    return Trait(
        Trait.MODULE * entry.is_module
        | Trait.IMPORTABLE * entry.importable
        | Trait.DEVELOPMENT * entry.development
        | Trait.TRANSITIVE * entry.transitive
    )
