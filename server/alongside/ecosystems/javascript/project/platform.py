"""A JavaScript project's platform. Its language version is Node's."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from types import MappingProxyType

from alongside.ecosystems.javascript.data import DATA
from alongside.ecosystems.javascript.project import lock_files
from alongside.ecosystems.javascript.project.aliases import read_json
from alongside.project.lock_file import table_at, text_at
from alongside.project.platform import Platform

_RANGE = re.compile(r'"\s*:\s*"(?:npm:(?=[~^<>=\d]))?(?P<range>[^"]*)"')
_DENO_IMPORT = re.compile(r"(?:npm|jsr):/?(@?[^@]+)@([^/]*)")
_RUN_BY = re.compile(r"(?:^|[\s&;])(bun|deno|node|nodemon|tsx|ts-node) [^&;|]*\.[cm]?[jt]s\b")


class JavaScriptPlatform(Platform):
    data = DATA
    lock_formats = MappingProxyType(
        {
            "pnpm-lock.yaml": lock_files.parse_pnpm_lock,
            "yarn.lock": lock_files.parse_yarn_lock,
            "bun.lock": lock_files.parse_bun_lock,
            "npm-shrinkwrap.json": lock_files.parse_npm_lock,
            "package-lock.json": lock_files.parse_npm_lock,
            "deno.lock": lock_files.parse_deno_lock,
        }
    )

    @cached_property
    def runtimes(self) -> frozenset[str]:
        """Bun and Deno run Node's packages too. A package with no sign of any runs on Node."""
        found = super().runtimes
        is_node = found & {"bun", "deno"} or (not found and self._state.manifests)
        return found | {"node"} if is_node else found

    def _language_ranges(self) -> Iterator[str]:
        for package in self._packages:
            yield text_at(package, "engines", "node")
        yield from self._pinned((".nvmrc", ".node-version"), "node|nodejs")
        for package in self._packages:
            yield text_at(package, "volta", "node")

    def _package_ranges(self, package: str) -> Iterator[str]:
        for written in self._written_after(package, _RANGE):
            if written.startswith("catalog:"):
                yield from self._in_catalog(written.removeprefix("catalog:"), package)
            else:
                yield written
        yield self._deno_imports.get(package, "")

    def _runtime_signs(self) -> Iterator[str]:
        for package in self._packages[:1]:
            yield from (f"field:{name}" for name in table_at(package))
            yield from (f"engine:{name}" for name in table_at(package, "engines"))
            for name in "start", "dev", "serve":
                programs = _RUN_BY.findall(text_at(package, "scripts", name))
                yield from (f"script:{program}" for program in programs)

    def _in_catalog(self, name: str, package: str) -> Iterator[str]:
        keys = ("catalogs", name) if name not in ("", "default") else ("catalog",)
        for settings in self._catalogs:
            yield text_at(settings, *keys, package)
            yield text_at(settings, "catalogs", name or "default", package)

    @cached_property
    def _packages(self) -> list[object]:
        return [read_json(self._fs, home / "package.json") for home in self._homes]

    @cached_property
    def _catalogs(self) -> list[object]:
        """Bun keeps catalogs in package.json, and pnpm and Yarn in their settings."""
        found = [*self._packages, *(table_at(package, "workspaces") for package in self._packages)]
        for manifest in self._state.manifests:
            if manifest.path.suffix in (".yaml", ".yml"):
                with suppress(ValueError):
                    found.append(lock_files.parse_yaml(manifest.text))
        return found

    @cached_property
    def _deno_imports(self) -> dict[str, str]:
        paths = (home / name for home in self._homes[::-1] for name in ("deno.json", "deno.jsonc"))
        tables = (table_at(read_json(self._fs, path), "imports") for path in paths)
        found = (_DENO_IMPORT.match(text_at(value)) for table in tables for value in table.values())
        return {each[1]: each[2] for each in found if each}
