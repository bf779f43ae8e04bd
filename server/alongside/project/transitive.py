"""Which packages come with which, so that a project may import them undeclared.

Each ecosystem's `data/transitive.txt` has headings of packages, each followed by what they provide.
`*` is a wildcard in both. A heading such as `[plugin: *lombok*]` belongs to a named section, which
only that ecosystem's own code asks about.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from fnmatch import fnmatchcase
from functools import cache

from alongside.bundled_data import BundledData
from alongside.manifest import Manifest

_FILE = "transitive.txt"
_EXTRAS = re.compile(r" *\[([\w., -]+)\]")


class TransitiveTable:
    def __init__(self, rows: Mapping[str, Collection[str]]) -> None:
        self.rows = rows
        """What each package, or pattern for packages, provides."""
        self.providers_of = cache(self._providers_of)

    def provides(self, declared: Collection[str], package: str) -> bool:
        """Whether `package` comes with one of the `declared` packages or extras."""
        if f"[{package}]" in declared:
            return True
        return any(_any_matches(declared, provider) for provider in self.providers_of(package))

    def _providers_of(self, package: str) -> list[str]:
        """Return the packages, or patterns, that provide `package`, in the table's order."""
        return [
            provider
            for provider, provided in self.rows.items()
            if any(_any_matches((package,), pattern) for pattern in provided)
        ]


@cache
def transitive_table(data: BundledData, section: str = "") -> TransitiveTable:
    """Return a section of an ecosystem's table. It is empty if the ecosystem has none."""
    rows: dict[str, set[str]] = {}
    for heading, provided in data.groups(_FILE).items() if data.has(_FILE) else ():
        name, _, providers = heading.rpartition(": ")
        for provider in providers.split() if name == section else ():
            rows.setdefault(provider, set()).update(provided)
    return TransitiveTable(rows)


def requested(manifests: Iterable[Manifest]) -> set[str]:
    """Return each package and extra. `celery[redis]` gives itself, "celery" and "[redis]"."""
    found = set()
    for manifest in manifests:
        for dependency in manifest.dependencies:
            found.add(dependency.package)
            extras = _EXTRAS.match(manifest.text, dependency.end)
            for extra in extras[1].replace(",", " ").lower().split() if extras else ():
                found |= {f"{dependency.package}[{extra}]", f"[{extra}]"}
    return found


def _any_matches(names: Collection[str], pattern: str) -> bool:
    return any(fnmatchcase(name, pattern) for name in names) if "*" in pattern else pattern in names
