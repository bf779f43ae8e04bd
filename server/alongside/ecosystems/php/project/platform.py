"""A PHP project's platform, and Composer's lock file."""

import json
import re
from collections.abc import Iterator
from types import MappingProxyType

from alongside.ecosystems.php.data import DATA
from alongside.ecosystems.php.project.vendor import licence_in
from alongside.project.lock_file import LockFile, list_at, parsed_json, table_at, text_at
from alongside.project.platform import Platform

_RANGE = re.compile(r'"\s*:\s*"(?P<range>[^"]*)"')


def parse_composer_lock(text: str) -> LockFile:
    data, lock = json.loads(text), LockFile()
    for entry in (*list_at(data, "packages"), *list_at(data, "packages-dev")):
        name, version = text_at(entry, "name").lower(), text_at(entry, "version").removeprefix("v")
        lock.add(name, version, licence_in(entry), text_at(entry, "dist", "type") == "path")
        for standard in "psr-4", "psr-0":
            for prefix in table_at(entry, "autoload", standard):
                lock.providers.setdefault(prefix.strip("\\"), set()).add(name)
    return lock


class PhpPlatform(Platform):
    data = DATA
    lock_formats = MappingProxyType({"composer.lock": parse_composer_lock})

    def _language_ranges(self) -> Iterator[str]:
        for composer in self._composers():
            yield _plain(text_at(composer, "require", "php"))
            yield text_at(composer, "config", "platform", "php")
        yield from self._pinned((".php-version",), "php")

    def _package_ranges(self, package: str) -> Iterator[str]:
        return map(_plain, self._written_after(package, _RANGE))

    def _runtime_signs(self) -> Iterator[str]:
        return (f"type:{text_at(composer, 'type')}" for composer in self._composers())

    def _composers(self) -> Iterator[object]:
        return (parsed_json(m.text.removeprefix("\ufeff")) for m in self._state.manifests)


def _plain(constraint: str) -> str:
    """Return the constraint with `~` as `~>`, since `~1.2` allows 1.3. A branch gives ""."""
    return "" if constraint.startswith("dev-") else constraint.replace("~", "~>")
