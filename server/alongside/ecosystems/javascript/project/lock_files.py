"""The lock files of npm, pnpm, Yarn, Bun and Deno."""

import json
import posixpath
import re
from collections.abc import Iterator
from typing import Any

from alongside.limits import DEEPEST_NESTING
from alongside.project.file_system import lookup, strings
from alongside.project.lock_file import LockFile, list_at, table_at, text_at

_LISTS = ("dependencies", "devDependencies", "optionalDependencies")
_FOLDER = ("workspace:", "link:", "portal:", "file:")
# `@scope/a@1.0.0(peer@2)`, or before pnpm 8, `/@scope/a/1.0.0_peer@2`.
_NAMED = re.compile(r"/?((?:@[^/@]+/)?[^/@]+)[@/]([^(_]*)")
_CLASSIC_ENTRY = re.compile(
    r'^"?((?:@[^/@\s]+/)?[^@\s#"]+)@.*:\r?\n  version "([^"\n]*)"(.*(?:\n  .*)*+)', re.MULTILINE
)
_CLASSIC_NEED = re.compile(r'^    "?([^\s"]+)', re.MULTILINE)


def licence_in(package: object) -> str | None:
    """Return the licence in a package.json, or in npm's copy of its fields."""
    older = (text_at(each, "type") for each in list_at(package, "licenses"))
    found = text_at(package, "license") or text_at(package, "license", "type")
    return found or " OR ".join(filter(None, older)) or None


def parse_npm_lock(text: str) -> LockFile:
    data, lock = json.loads(text), LockFile()
    entries = table_at(data, "packages") or dict(_npm_6_entries(data, ""))
    for path, entry in entries.items():
        folder, is_installed, name = path.rpartition("node_modules/")
        if is_installed:
            is_link = "link" in table_at(entry)
            entry = entries.get(text_at(entry, "resolved")) if is_link else entry
            version = text_at(entry, "version")
            lock.add(name, version, licence_in(entry), is_link, _needs(entry))
            lock.chosen[folder.rstrip("/") or ".", name] = version
    return lock


def _needs(entry: object) -> set[str]:
    """Return what a package brings: an optional peer is there only if something else asks."""
    optional = {*table_at(entry, "peerDependenciesMeta"), *strings(lookup(entry, "optionalPeers"))}
    peers = table_at(entry, "peerDependencies").keys() - optional
    return peers.union(table_at(entry, "dependencies"), table_at(entry, "requires"))


def _npm_6_entries(parent: object, folder: str) -> Iterator[tuple[str, object]]:
    for name, entry in table_at(parent, "dependencies").items():
        yield f"{folder}node_modules/{name}", entry
        yield from _npm_6_entries(entry, f"{folder}node_modules/{name}/")


def parse_pnpm_lock(text: str) -> LockFile:
    data, lock = parse_yaml(text), LockFile()
    for key, entry in table_at(data, "packages").items():
        _add_named(lock, key, entry)
    for key, entry in table_at(data, "snapshots").items():
        if named := _NAMED.match(key):
            lock.needs.setdefault(named[1], set()).update(_needs(entry))
    members = table_at(data, "importers") or {".": data}
    for folder, member in members.items():
        for name, entry in (pair for label in _LISTS for pair in table_at(member, label).items()):
            written = text_at(entry, "version") or text_at(entry)
            if written.startswith(_FOLDER) and name not in lock.releases:
                other = posixpath.normpath(posixpath.join(folder, written.partition(":")[2]))
                lock.add(name, "", local=True, needs=_needs(members.get(other)))
            lock.chosen[folder, name] = re.split("[(_]", written)[0]
    return lock


def parse_yarn_lock(text: str) -> LockFile:
    lock = LockFile()
    if "__metadata:" in text:
        for key, entry in parse_yaml(text).items():
            if named := _NAMED.match(key):
                local = named[2].startswith(_FOLDER)
                version = "" if local else text_at(entry, "version")
                lock.add(named[1], version, local=local, needs=_needs(entry))
    else:  # Yarn 1 has a format of its own.
        for name, version, rest in _CLASSIC_ENTRY.findall(text):
            lock.add(name, version, needs=_CLASSIC_NEED.findall(rest))
    return lock


def parse_bun_lock(text: str) -> LockFile:
    import pyjson5

    try:
        data, lock = pyjson5.decode(text), LockFile()
    except pyjson5.Json5Exception as error:
        raise ValueError from error
    members = {text_at(each, "name"): each for each in table_at(data, "workspaces").values()}
    for name, entry in table_at(data, "packages").items():
        key, *rest = [*list_at(entry), ""]
        fields = members.get(name) or next(filter(table_at, rest), {})
        _add_named(lock, text_at(key), fields)
    return lock


def parse_deno_lock(text: str) -> LockFile:
    data, lock = json.loads(text), LockFile()
    for registry in "npm", "jsr":
        older = table_at(data, "packages", registry) or table_at(data, registry, "packages")
        for key in older or table_at(data, registry):
            _add_named(lock, key, None)
    return lock


def _add_named(lock: LockFile, key: str, entry: object) -> None:
    if named := _NAMED.match(key):
        version = named[2] if named[2][:1].isdigit() else ""
        needs = None if entry is None else _needs(entry)
        lock.add(named[1], version, local=named[2].startswith(_FOLDER), needs=needs)


def parse_yaml(text: str) -> dict[str, Any]:
    """Return the last document's nested mappings, without their sequences. Raises ValueError.

    It is built from the parser's events: `yaml.load` is slower, and deep nesting crashes it.
    """
    import yaml

    root: dict[str, Any] = {}
    tables: list[dict[str, Any] | None] = []
    key: str | None = None
    try:
        for event in yaml.parse(text, yaml.CBaseLoader):
            table = tables[-1] if tables else None
            if isinstance(event, yaml.CollectionEndEvent):
                tables.pop()
                key = None
            elif isinstance(event, yaml.CollectionStartEvent):
                inner: dict[str, Any] | None = (
                    {} if isinstance(event, yaml.MappingStartEvent) else None
                )
                if not tables:
                    root = inner = {}
                elif table is not None and key is not None:
                    table[key] = inner
                tables.append(inner)
                key = None
                if len(tables) > DEEPEST_NESTING:
                    raise ValueError("it is nested too deeply")
            elif table is not None:
                value = getattr(event, "value", "")
                if key is not None:
                    table[key] = value
                key = value if key is None else None
    except yaml.YAMLError as error:
        raise ValueError from error
    return root
