"""Ruby, in scripts, Rake tasks and Rack configurations."""

from pathlib import PurePath
from types import MappingProxyType

from alongside.ecosystems.ruby.data import DATA
from alongside.source.imports import Import
from alongside.source.language import Language, Match, NameProvider, prefixes
from alongside.source.source import Source, Unbound

_TEST_FOLDERS = {"spec", "specs", "test", "tests", "features"}


class Ruby(Language):
    """An import is a path to require. That of a `require_relative` begins with a dot."""

    name = "ruby"
    sample_import = 'require "'
    data = DATA
    suffixes = (".rb", ".rake", ".ru")
    editor_ids = MappingProxyType({"ruby": ".rb"})
    deps_dev = "rubygems"
    imports_list_names = False
    verb = "Require"

    def library_names(self, module: str) -> list[str]:
        """Return the path's prefixes in both spellings, as `pdf/reader` and `pdf-reader`."""
        if not module or module[0] in "./~":
            return []
        *paths, top = prefixes(module.removesuffix(".rb"), "/")
        names = [name for path in paths for name in (path, path.replace("/", "-"))]
        return [*names, top.replace("-", "/"), top] if "-" in top else [*names, top]

    def is_standard(self, module: str) -> bool:
        from alongside.ecosystems.ruby.syntax.constants import is_standard

        return is_standard(module.removesuffix(".rb"))

    def standard_modules(self) -> set[str]:
        names = DATA.groups("names.txt")
        others = names["standard paths that no constant calls for"]
        return super().standard_modules() | others | names["gems that come with Ruby"]

    def bound_name(self, imported: Import) -> str:
        from alongside.ecosystems.ruby.syntax.constants import constant_of
        from alongside.ecosystems.ruby.syntax.requires import is_set_up

        return "" if is_set_up(imported.module) else constant_of(imported.module)

    def name_providers(self, use: Unbound) -> list[NameProvider]:
        from alongside.ecosystems.ruby.syntax.constants import path_of

        path = path_of(use.name)
        return [NameProvider(Import(path), self.is_standard(path), Match.EXACT)] if path else []

    def normalise_package(self, name: str) -> str:
        return name  # Bundler tells RedCloth from redcloth, and a dash from an underscore.

    def render(self, imported: Import) -> str:
        if imported.module.startswith("."):
            return f'require_relative "{imported.module.removeprefix("./")}"'
        return f'require "{imported.module}"'

    def is_test_path(self, path: PurePath) -> bool:
        folders = {part.lower() for part in path.parts[:-1]}
        # An application may well have a model called Feature or Test, in a folder of that name.
        in_tests = "app" not in folders and bool(folders & _TEST_FOLDERS)
        return in_tests or path.stem.lower().endswith(("_spec", "_test"))

    def parse(self, text: str, suffix: str) -> Source:
        from alongside.ecosystems.ruby.syntax.source import RubySource

        return RubySource(self, text)

    def _standard_import(self, module: str, name: str) -> Import:
        return Import(module)
