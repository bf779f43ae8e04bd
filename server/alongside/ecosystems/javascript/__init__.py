"""JavaScript and TypeScript, with JSX, and the scripts of Vue, Svelte and Astro components."""

import re
from pathlib import PurePath
from types import MappingProxyType

from alongside.ecosystems.javascript.data import DATA
from alongside.ecosystems.javascript.syntax.rendering import ImportStyle, as_import, bound_name
from alongside.source.imports import Import
from alongside.source.language import Language
from alongside.source.source import Source

_PACKAGE = re.compile(r"(?:@\w[\w.-]*/[\w.-]+|\w[\w.-]*)(?=$|[/?])", re.ASCII)
_TEST_FILE = re.compile(r"(?:.*[._-])?(?:tests?|spec|e2e|cy|stories)|setuptests")
_TEST_FOLDERS = {"test", "tests", "__tests__", "__mocks__", "spec", "e2e", "cypress"}


class JavaScript(Language):
    name = "javascript"
    data = DATA
    deps_dev = "npm"
    sample_import = 'require("'
    suffixes = (
        *(".js", ".jsx", ".mjs", ".cjs"),
        *(".ts", ".tsx", ".mts", ".cts"),
        *(".vue", ".svelte", ".astro"),
    )
    editor_ids = MappingProxyType(
        {
            "javascript": ".js",
            "javascriptreact": ".jsx",
            "typescript": ".ts",
            "typescriptreact": ".tsx",
            "vue": ".vue",
            "svelte": ".svelte",
            "astro": ".astro",
        }
    )

    def library_names(self, module: str) -> list[str]:
        package = _PACKAGE.match(module.removeprefix("node:"))
        return [package[0]] if package else []

    def is_standard(self, module: str) -> bool:
        modules = DATA.groups("modules.txt")["Node"]
        return module.startswith(("node:", "bun:")) or module in modules

    def standard_modules(self) -> set[str]:
        return set(DATA.groups("modules.txt")["Node"])

    def bound_name(self, imported: Import) -> str:
        return bound_name(imported)

    def normalise_package(self, name: str) -> str:
        return name

    def render(self, imported: Import) -> str:
        return as_import(imported, ImportStyle())

    def is_test_path(self, path: PurePath) -> bool:
        folders = {part.lower() for part in path.parts[:-1]}
        return bool(folders & _TEST_FOLDERS or _TEST_FILE.fullmatch(path.stem.lower()))

    def parse(self, text: str, suffix: str) -> Source:
        from alongside.ecosystems.javascript.syntax.component_source import SOURCES
        from alongside.ecosystems.javascript.syntax.source import JavaScriptSource

        return SOURCES.get(suffix.lower(), JavaScriptSource)(self, text, suffix.lower())

    def _standard_import(self, module: str, name: str) -> Import:
        if module:
            return Import(f"node:{module}", name)
        return Import(f"node:{name}", "default", name)
