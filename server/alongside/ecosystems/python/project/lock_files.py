"""The lock files of uv, Poetry, PDM and Pipenv, and the standard pylock.toml."""

import json

from alongside.ecosystems.python.ecosystem import PYTHON
from alongside.project.file_system import lookup
from alongside.project.lock_file import LockFile, list_at, table_at, text_at

_FOLDERS = {"editable", "virtual", "directory", "path"}


def parse_toml_lock(text: str) -> LockFile:
    import tomli

    data, lock = tomli.loads(text), LockFile()
    for entry in (*list_at(data, "package"), *list_at(data, "packages")):
        keys = {*table_at(entry), *table_at(entry, "source"), text_at(entry, "source", "type")}
        name = PYTHON.language.normalise_package(text_at(entry, "name"))
        # Only uv's file, which starts with its version, may hold several projects.
        needs = _uv_needs(entry) if "version" in data else None
        lock.add(name, text_at(entry, "version"), local=bool(keys & _FOLDERS), needs=needs)
    return lock


def _uv_needs(entry: object) -> list[str]:
    """An extra is listed only if some member asks for it."""
    lists = lookup(entry, "dependencies"), *table_at(entry, "optional-dependencies").values()
    return [text_at(needed, "name") for each in lists for needed in list_at(each)]


def parse_pipfile_lock(text: str) -> LockFile:
    data, lock = json.loads(text), LockFile()
    for category in table_at(data).keys() - {"_meta"}:
        for name, entry in table_at(data, category).items():
            version = text_at(entry, "version").lstrip("=")
            local = "path" in table_at(entry)
            lock.add(PYTHON.language.normalise_package(name), version, local=local)
    return lock
