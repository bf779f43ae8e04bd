"""Python, in modules, stubs and notebooks."""

import re
import sys
from pathlib import PurePath
from types import MappingProxyType

from alongside.ecosystems.python.data import DATA
from alongside.source.imports import Import
from alongside.source.language import Language, Match, NameProvider, prefixes
from alongside.source.source import Source, Unbound

_TEST_FILE = re.compile(r"test_.*|.*_tests?|tests?|conftest")
_TEST_FOLDERS = {"test", "tests", "testing"}


class Python(Language):
    name = "python"
    data = DATA
    deps_dev = "pypi"
    sample_import = "import "
    suffixes = (".py", ".pyi", ".pyw", ".ipynb")
    editor_ids = MappingProxyType({"python": ".py"})

    def library_names(self, module: str) -> list[str]:
        return prefixes(module, ".") if module.partition(".")[0] else []

    def is_standard(self, module: str) -> bool:
        # The user's Python may be older or newer than the one that runs this.
        top = module.partition(".")[0]
        others = DATA.groups("names.txt")["modules of some versions"]
        return top in sys.stdlib_module_names or top in others

    def bound_name(self, imported: Import) -> str:
        if imported.name == "*":
            return ""
        return imported.alias or imported.name or imported.module.partition(".")[0]

    def name_providers(self, use: Unbound) -> list[NameProvider]:
        """Return the one import that serves, as `urllib.request` for `urllib.request.urlopen`."""
        hints = self.name_hints
        found = [Import(path) for path in use.dotted_prefixes if path in hints["submodules"]]
        if use.attributes and use.attributes[0] in hints["classes"].get(use.name, ()):
            found = [Import(use.name, use.name)]
        return [NameProvider(each, self.is_standard(each.module), Match.EXACT) for each in found]

    def normalise_package(self, name: str) -> str:
        return re.sub(r"[-_.]+", "-", name).lower()

    def render(self, imported: Import) -> str:
        module, name, alias = imported
        statement = f"from {module} import {name}" if name else f"import {module}"
        return f"{statement} as {alias}" if alias else statement

    def is_test_path(self, path: PurePath) -> bool:
        folders = {part.lower() for part in path.parts[:-1]}
        return bool(folders & _TEST_FOLDERS or _TEST_FILE.fullmatch(path.stem.lower()))

    def parse(self, text: str, suffix: str) -> Source:
        from alongside.ecosystems.python.syntax.source import PythonSource

        if suffix.lower() == ".ipynb":
            from alongside.source.notebook import Notebook, code_cells

            return Notebook(self, code_cells(text, self)).source
        return PythonSource(self, text)

    def _standard_import(self, module: str, name: str) -> Import:
        return Import(module, name) if module else Import(name)
