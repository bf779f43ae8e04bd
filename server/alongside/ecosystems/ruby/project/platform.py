"""A Ruby project's platform, and Bundler's lock file."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from alongside.ecosystems.ruby.data import DATA
from alongside.ecosystems.ruby.manifests.gemfile import Gemfile
from alongside.project.lock_file import LockFile, LockParser
from alongside.project.platform import Platform

_STRINGS = r"""(?:[\s,\[]*+["'][\w\s.<>=~!-]*+["'])+"""
_RANGE = re.compile(rf"""["'>](?:\.freeze)?\s*,(?P<range>{_STRINGS})""")
_SUPPORTED = re.compile(
    rf"^[ \t]*(?:ruby[ \t(]+|\w+\.required_ruby_version\s*=\s*(?:[\w:]+\.new\()?)({_STRINGS})",
    re.MULTILINE,
)
_ENGINE = re.compile(r"""^[ \t]*ruby\b.*\bengine\b\W+(\w+)""", re.MULTILINE)
# A platform follows the version after a dash.
_LINE = re.compile(r"(?P<section>[A-Z][A-Z ]*)| {4}(?P<gem>[\w.-]+) \((?P<version>[\w.]+)[^)]*\)")


def parse_gemfile_lock(text: str) -> LockFile:
    lock, section = LockFile(), ""
    for line in text.splitlines():
        if found := _LINE.fullmatch(line.rstrip()):
            section = found["section"] or section
            lock.add(found["gem"] or "", found["version"], local=section == "PATH")
    return lock


class RubyPlatform(Platform):
    data = DATA

    @cached_property
    def _lock(self) -> tuple[Path, LockParser] | None:
        """It is named for the nearest Gemfile."""
        for path in [m.path for m in self._state.manifests if isinstance(m, Gemfile)][:1]:
            lock = path.with_name("gems.locked" if path.suffix == ".rb" else f"{path.name}.lock")
            return (lock, parse_gemfile_lock) if self._fs.is_file(lock) else None
        return None

    def _language_ranges(self) -> Iterator[str]:
        for manifest in self._state.manifests:
            yield from _SUPPORTED.findall(manifest.text.removeprefix("\ufeff"))
        if "jruby" not in self.runtimes:  # Its pin is the engine's version, not the language's.
            yield from self._pinned((".ruby-version",), "ruby")

    def _package_ranges(self, package: str) -> Iterator[str]:
        return self._written_after(package, _RANGE)

    def _runtime_signs(self) -> Iterator[str]:
        for manifest in self._state.manifests:
            yield from (
                f"engine:{name}" for name in _ENGINE.findall(manifest.text.removeprefix("\ufeff"))
            )
        for folder in self._state.ancestors:
            yield "engine:" + self._fs.text(folder / ".ruby-version").strip().partition("-")[0]
