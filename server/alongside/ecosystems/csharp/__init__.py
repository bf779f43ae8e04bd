"""C#, whose `using` opens a whole namespace and names nothing in it."""

from pathlib import PurePath
from types import MappingProxyType

from alongside.ecosystems.csharp.data import DATA
from alongside.source.imports import Import
from alongside.source.language import Language, NameProvider, prefixes
from alongside.source.source import Source, Unbound


class CSharp(Language):
    """`using static A.B` is ("A.B", "*") and `using C = A.B` is ("A.B", "", "C").

    An import with any other name is the `using` of a namespace, wanted for the sake of that name.
    """

    name = "csharp"
    sample_import = "using "
    data = DATA
    suffixes = (".cs",)
    editor_ids = MappingProxyType({"csharp": ".cs", "cs": ".cs", "c-sharp": ".cs"})
    deps_dev = "nuget"
    opens_namespaces = True
    imports_list_names = False
    keeps_package_case = True

    def library_names(self, module: str) -> list[str]:
        """Return the prefixes of two parts or more. One part is often a vendor: `Microsoft`."""
        *longer, top = prefixes(module, ".")
        return (longer or [top]) if top else []

    def is_standard(self, module: str) -> bool:
        names = DATA.groups("names.txt")
        outer = prefixes(module, ".")
        is_in_package = not names["namespaces that need a package"].isdisjoint(outer)
        return not is_in_package and not names["standard namespaces"].isdisjoint(outer)

    def bound_name(self, imported: Import) -> str:
        return imported.alias or ("" if imported.name == "*" else imported.name)

    def normalise_package(self, name: str) -> str:
        return name.lower()

    def render(self, imported: Import) -> str:
        module, name, alias = imported
        if alias:
            return f"using {alias} = {module};"
        return f"using static {module};" if name == "*" else f"using {module};"

    def is_test_path(self, path: PurePath) -> bool:
        folders = {part.lower().rpartition(".")[2] for part in path.parts[:-1]}
        return bool(folders & {"test", "tests"}) or path.stem.endswith(("Test", "Tests"))

    def parse(self, text: str, suffix: str) -> Source:
        from alongside.ecosystems.csharp.syntax.source import CSharpSource

        return CSharpSource(self, text)

    def name_providers(self, use: Unbound) -> list[NameProvider]:
        from alongside.ecosystems.csharp.syntax.known import providers_of

        return providers_of(use)

    def _standard_import(self, module: str, name: str) -> Import:
        return Import(module, name)
