"""What package.json shares with pnpm's and Yarn's settings: versions, catalogs and overrides."""

import re
from collections.abc import Iterator, Sequence

from alongside.ecosystems.javascript.ecosystem import JAVASCRIPT
from alongside.ecosystems.javascript.manifests.npm_scopes import scope_registries
from alongside.manifest.bindings import SourceBinding
from alongside.manifest.manifest import Manifest
from alongside.manifest.outline import Node

_NAME = r"(?:@\w[\w.-]*+/)?\w[\w.-]*+"
# `workspace:*`, `npm:other@1`, `../lib`, `a.tgz` and `user/repository`, but neither `catalog:`
# nor Yarn's `npm:^1.2`.
_ELSEWHERE = re.compile(
    r"(?!catalog:|npm:(?:[~^<>=*]|\d+(?:\.|$)))(?:.*[:/]|\.|.*\.(?:tgz|tar|tar\.gz)$)"
)
_ALIAS = re.compile(rf"(?:npm|patch):({_NAME})(?:@|$)", re.ASCII)
# The last package of `a@1>b@2`, `**/a/@scope/b` or `b@>=2`.
_SELECTED = re.compile(rf"(?:(?:\*+|{_NAME})(?:@[^/]*?)?[/>](?=[@*a-z]))*+({_NAME})", re.ASCII)
_LONGEST_SELECTOR = 1_000
_TABLES = ("catalog", "catalogs", "overrides", "resolutions", "configDependencies")


class NpmManifest(Manifest):
    language = JAVASCRIPT.language
    package_name = re.compile(_NAME, re.ASCII)
    _catalogs: Sequence[tuple[str, Node]] = ()
    _overrides: Sequence[Node] = ()

    def overrides_with_member(self, package: str) -> bool:
        return any(table.text_at(package).startswith("workspace:") for table in self._overrides)

    def catalogs_with(self, package: str) -> list[str]:
        """Return how a dependency refers to each catalog here that has the package."""
        return [name for name, table in self._catalogs if package in table.fields]

    def binding_of(self, package: str, family: Sequence[Manifest]) -> SourceBinding | None:
        registry = scope_registries([self, *family]).get(package.partition("/")[0])
        return SourceBinding(registry) if registry else None

    def _read_settings(self, settings: Node | None) -> None:
        """Note the packages of the catalogs, overrides and extensions that `settings` holds."""
        if settings is None:
            return
        catalogs = ("default", settings.find("catalog")), *settings.fields_at("catalogs").items()
        references = (("catalog:" + label * (label != "default"), t) for label, t in catalogs if t)
        self._catalogs = [*self._catalogs, *references]
        overrides = map(settings.find, ("overrides", "resolutions"))
        self._overrides = [*self._overrides, *filter(None, overrides)]
        tables = [settings.find(name) for name in _TABLES]
        for extension in settings.fields_at("packageExtensions").values():
            tables += extension.find("dependencies"), extension.find("optionalDependencies")
        for table in filter(None, tables):
            for key, version in _versions_in(table):
                # pnpm removes a package whose version is "-".
                if not is_from_registry(version) or version.text == "-":
                    self._read_alias(version)
                elif key.key:
                    start, end = key.key.content
                    end = min(end, start + _LONGEST_SELECTOR)
                    if name := _SELECTED.match(self._view, start, end):
                        self._note_indirect(*name.span(1))

    def _read_alias(self, version: Node) -> None:
        if version.token and (alias := _ALIAS.match(self._view, *version.token.content)):
            self._note_indirect(*alias.span(1))


def is_from_registry(version: Node) -> bool:
    """Whether the registry is asked for the name that this version is given for."""
    return not _ELSEWHERE.match(version.text)


def _versions_in(table: Node) -> Iterator[tuple[Node, Node]]:
    """Each version at any depth, after the entry that names its package. "." means the parent."""
    for name, node in table.fields.items():
        if node.token:
            yield table if name == "." else node, node
        yield from _versions_in(node)
