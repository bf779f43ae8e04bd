"""Java. An import's module is a package, or a class where one of its members is imported."""

from pathlib import PurePath
from types import MappingProxyType

from alongside.ecosystems.java.data import DATA
from alongside.ecosystems.java.names import DOMAINS, is_static, package_of
from alongside.source.imports import Import
from alongside.source.language import Language
from alongside.source.source import Source, Unbound


class Java(Language):
    name = "java"
    data = DATA
    deps_dev = "maven"
    sample_import = "import "
    suffixes = (".java",)
    editor_ids = MappingProxyType({"java": ".java"})
    sample_use = "class _A { Object a = {}.a(); }"

    def library_names(self, module: str) -> list[str]:
        """Return the package's prefixes, but none as short as `com.google`, which many share."""
        if not all(part.isidentifier() for part in module.rstrip(".").split(".")):
            return []
        parts = package_of(module.rstrip(".")).split(".")
        fewest = min(len(parts), 3 if parts[0] in DOMAINS else 2)
        return [".".join(parts[:count]) for count in range(len(parts), fewest - 1, -1)]

    def is_standard(self, module: str) -> bool:
        sides = DATA.groups("packages.txt")
        while module and module not in sides["inside"] and module not in sides["outside"]:
            module = module.rpartition(".")[0] if ":" not in module else ""
        return module in sides["inside"]

    def bound_name(self, imported: Import) -> str:
        return "" if imported.name == "*" else imported.name

    def suits(self, imported: Import, use: Unbound) -> bool:
        """Return whether the import fits the use. `@Pattern` and `Pattern.compile` differ."""
        module, listed = (
            imported.module,
            DATA.groups("names.txt")["annotations"],
        )
        is_annotation = f"{module}.{imported.name}" in listed
        if use.called and use.type_position:
            return is_annotation or module in listed or not module.startswith("java.")
        member = "".join(use.attributes[:1])
        return not is_annotation or member == "class" or member[:1].isupper()

    def normalise_package(self, name: str) -> str:
        return name

    def render(self, imported: Import) -> str:
        return f"import {'static ' * is_static(imported)}{imported.module}.{imported.name or '*'};"

    def is_test_path(self, path: PurePath) -> bool:
        """The build's source set decides: `src/test`, `src/androidTest`, but not `src/main`."""
        folders = [part.lower() for part in path.parts[:-1]]
        if "src" in folders[:-1]:
            return "test" in folders[folders.index("src") + 1]
        return "test" in folders or "tests" in folders

    def parse(self, text: str, suffix: str) -> Source:
        from alongside.ecosystems.java.syntax.source import JavaSource

        return JavaSource(self, text)

    def _standard_import(self, module: str, name: str) -> Import:
        return Import(module, name)
