"""The gems that a project has, going by its manifests and its Gemfile.lock."""

from collections.abc import Sequence
from functools import cached_property

from alongside.ecosystems.ruby.manifests.gemfile import Gemfile
from alongside.ecosystems.ruby.syntax.constants import folded, is_loaded_by, known_prefix
from alongside.manifest import Manifest
from alongside.project.lock_file import Release
from alongside.project.platform import Platform
from alongside.source.language import prefixes


class Bundle:
    def __init__(
        self, platform: Platform, manifests: Sequence[Manifest], declared: frozenset[str]
    ) -> None:
        self._platform = platform
        self._manifests = manifests
        self._declared = declared
        self._gemfiles = [manifest for manifest in manifests if isinstance(manifest, Gemfile)]
        self.required = frozenset(path for gemfile in self._gemfiles for path in gemfile.required)
        """What `Bundler.require` loads."""

    @cached_property
    def locked(self) -> dict[str, Release]:
        return {gem: releases[0] for gem, releases in self._platform.lock_file.releases.items()}

    @cached_property
    def gems(self) -> frozenset[str]:
        return self._declared.union(self.locked)

    @cached_property
    def own_gems(self) -> frozenset[str]:
        """The project's own, and those that it takes from a folder."""
        return frozenset(manifest.name for manifest in self._manifests if manifest.name).union(
            (name for gemfile in self._gemfiles for name in gemfile.local),
            (name for name, locked in self.locked.items() if locked.local),
        )

    @cached_property
    def _by_folded_name(self) -> dict[str, str]:
        return {folded(gem): gem for gem in (*sorted(self.gems), *self.own_gems)}

    def gem_of(self, path: str) -> str | None:
        """The gem that is named for the path, or for as much of it as no other is known to own."""
        for prefix in prefixes(path, "/"):
            if found := self._by_folded_name.get(folded(prefix)):
                return found
            if prefix == known_prefix(path):
                break
        return None

    def has_transitively(self, gem: str) -> bool:
        """Return whether the gem is locked or, with no lock, is loaded by a declared one."""
        return gem in self.locked if self.locked else is_loaded_by(gem, self._declared)
