"""Which files and constants are a Ruby project's own, and which gems it has loaded already."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from alongside.ecosystems.ruby.manifests.gemfile import Gemfile
from alongside.ecosystems.ruby.project.bundle import Bundle
from alongside.ecosystems.ruby.project.loading import Loaded, follow, requires_bundle, requires_in
from alongside.ecosystems.ruby.project.platform import RubyPlatform
from alongside.ecosystems.ruby.syntax.constants import (
    folded,
    is_loaded_by,
    known_prefix,
    listed_constants,
    path_of,
    root_of,
)
from alongside.ecosystems.ruby.syntax.requires import is_helper
from alongside.ecosystems.ruby.syntax.source import RubySource
from alongside.project.platform import Installed
from alongside.project.protobuf import is_generated
from alongside.project.repository import NamespacePattern
from alongside.project.state import ProjectState
from alongside.source.imports import Import
from alongside.source.source import ImportSite, Source, Unbound

_ENTRIES = "config/application.rb", "config/environment.rb", "config.ru"
_TEST_ENTRIES = "spec/spec_helper.rb", "test/test_helper.rb", "features/support/env.rb"
_TEST_FOLDERS = {"features", "spec", "test"}
_LOADED_FOLDERS = {"app", "config", "db", "lib", *_TEST_FOLDERS}
"""Their files run after the project's entry points, unlike a script."""
_SCRIPT_FOLDERS = {"bin", "exe"}
"""Rails may autoload any other folder of an application, or run its files itself."""
_STANDALONE_FOLDERS = {
    *("", "bench", "benchmark", "benchmarks", "contrib", "demo", "doc", "docs", "example"),
    *("examples", "sample", "samples", "script", "scripts", "tools", *_SCRIPT_FOLDERS),
}
"""Each of their files is a program of its own, as is one in the project's root."""
_RUNNERS = {
    "_spec.rb": "rspec",
    "spec_helper.rb": "rspec",
    "Rakefile": "rake",
    ".rake": "rake",
    ".ru": "rack",
}
"""The gem that runs a file whose name ends so."""
_NOT_CODE = {"assets", "javascript", "views"}
_NAMED_FOR_GEMS = {"config", "initializers", "support", "tasks"}
"""A redis.rb in one of these sets the gem up, and defines no `Redis`."""
_NAMESPACED = {"app", "lib", "spec", "test"}
_REMEMBERED = 2048
_TOP_CONSTANT = NamespacePattern(
    (".rb", ".rake"),
    re.compile(r"[\r\n](?:(?:class|module) ++(?:::)?|(?=\w++ ++=[^=~>]))([A-Z]\w*+)"),
)
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")


class RubyProject(ProjectState):
    platform_class = RubyPlatform

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._bundle = Bundle(self.platform, self.manifests, self.declared)
        self._saved = cache(self.fs.text)
        self._followed = cache(self._follow)
        self._own_file = lru_cache(_REMEMBERED)(self._find_own_file)
        self.autoloader = self
        self._library_of_name: dict[tuple[str, tuple[str, ...], Path | None], Import | None] = {}
        self._gem_of = lru_cache(_REMEMBERED)(self._bundle.gem_of)
        self._has_file_of = cache(self._find_file_of)
        self._files_by_constant = cache(self._list_by_constant)

    def is_first_party(self, module: str, importer: Path | None) -> bool:
        module = module.removesuffix(".rb")
        if not self.language.library_names(module) or is_helper(module):
            return True
        gem = self._gem_of(module)
        if gem in self._bundle.own_gems or self._own_file(module, importer) is not None:
            return True
        is_available = gem or self.language.is_standard(module)
        return not is_available and self._could_be_required(module, importer)

    def installed(self, package: str) -> Installed | None:
        locked = self._bundle.locked.get(package)
        return Installed(locked.version, "") if locked else None

    def installed_provider(self, module: str) -> str | None:
        return self._bundle.gem_of(module)

    def has_transitively(self, package: str) -> bool:
        return self._bundle.has_transitively(package)

    def names_in_code(self, module: str) -> Sequence[str]:
        """Bundler loads a gem with no `require`, and its constants may have any names."""
        return [constant.rpartition("::")[2] for constant in listed_constants(module)]

    def defines(self, namespace: str, name: str, importer: Path | None) -> bool:
        if importer is None:
            return False
        loaded, required = self._before(importer)
        root, path = root_of(name), path_of(name)
        is_own = "." not in name and (root in loaded.constants or self._has_file_of(root, importer))
        return (
            is_own or is_loaded_by(path or name, required) or self._defines_anywhere(name, importer)
        )

    def library_uses(
        self, source: Source, path: Path | None, start: int, end: int
    ) -> list[ImportSite]:
        def library_of(use: Unbound) -> Import | None:
            key = use.name, use.attributes[:1], path
            if key not in self._library_of_name:
                self._library_of_name[key] = self._dependency_named(use, path)
            return self._library_of_name[key]

        return source.library_uses(start, end, library_of) if isinstance(source, RubySource) else []

    def _dependency_named(self, use: Unbound, importer: Path | None) -> Import | None:
        """Return the import of the dependency that a constant such as `Faraday` stands for."""
        path = path_of(use.name) or self._gem_named(use)
        if not path or importer is None or self.language.is_standard(path):
            return None
        is_available = is_loaded_by(path, self._bundle.gems) or is_loaded_by(
            path, self._script(importer)
        )
        is_own = self._has_file_of(root_of(use.name), importer)
        return (
            Import(path)
            if is_available and not (is_own or self.is_first_party(path, importer))
            else None
        )

    def loads_declared(self, path: Path | None) -> bool:
        return path is not None and bool(
            self._before(path)[0].requires_bundle or self._script(path)
        )

    def runs_with(self, path: Path, other: Path) -> bool:
        own, others = self._top_folder(path), self._top_folder(other)
        if not self.manifests or not _STANDALONE_FOLDERS.isdisjoint((own, others)):
            return False
        return (own == others or others not in _TEST_FOLDERS) and not _is_script(self._text(path))

    def brings(self, imported: str, module: str) -> bool:
        return is_loaded_by(module, frozenset([imported]))

    def may_have(self, module: str) -> bool:
        bundle = self._bundle
        return (
            not bundle.locked
            or self.language.is_standard(module)
            or is_loaded_by(module, bundle.gems)
        )

    def _top_folder(self, file: Path) -> str:
        """Return the name of the project's folder that holds the file, or "" if none does."""
        home = self._home
        return file.parts[len(home.parts)] if home and home in file.parents[1:] else ""

    def _is_loaded_folder(self, folder: str) -> bool:
        """Return whether the files of a top folder run after the project's entry points."""
        if self._home and folder and self.fs.is_file(self._home / _ENTRIES[0]):
            return folder not in _SCRIPT_FOLDERS
        return folder in _LOADED_FOLDERS

    def _could_be_required(self, path: str, importer: Path | None) -> bool:
        """Whether some folder of the repository, once on the load path, would give `path`."""
        parts = tuple(f"{path}.rb".split("/"))
        top = len(self.repository.top.parts) if self.repository else 0
        for file in self.named(parts[-1].partition(".")[0], importer):
            folders = file.parts[top : -len(parts)]
            # Below lib/shop or app/models, a file's path is its namespace.
            is_nested = not _NAMESPACED.isdisjoint(folders[:-1])
            is_set_up = not _NAMED_FOR_GEMS.isdisjoint(folders[-1:])
            if file.parts[-len(parts) :] == parts and not (is_nested or is_set_up):
                return True
        return False

    def _defines_anywhere(self, name: str, importer: Path) -> bool:
        """Whether the repository defines the name's first constant, and does not just reopen it."""
        root = root_of(name)
        path = path_of(name) or path_of(root)
        if path and (self.language.is_standard(path) or is_loaded_by(path, self._bundle.gems)):
            return False
        stem = _WORD_START.sub("_", root)
        # An autoloader makes a module of each folder.
        autoloaded = {*self._autoloaded, *self._libraries}
        if any(found.parent in autoloaded for found in self.named(stem, importer)):
            return True
        is_declared = bool(self.declaring(_TOP_CONSTANT, root, stem, importer))
        return is_declared or is_generated(self.repository, root)

    def import_of(self, use: Unbound, imported: Collection[str]) -> Import | None:
        if use.name.isupper() and not use.attributes:
            return None  # Such a constant is a value, far more often than a module.
        listed, spellings = path_of(use.name), {folded(path): path for path in sorted(imported)}
        inner = [f"{use.name}::{each}" for each in use.attributes[:1] if each[0].isupper()]
        for name in *inner, use.name:
            path, gem = spellings.get(folded(name)), self._by_constant.get(folded(name))
            if path and (gem or listed not in imported):
                return Import(path)
            if gem and not path_of(name):
                # By RubyGems' convention, a dash in the name is a folder in the path.
                return Import(gem.replace("-", "/") if gem.count("-") == name.count("::") else gem)
        return None

    def _gem_named(self, use: Unbound) -> str | None:
        """A gem that no table knows, such as acme-auth for `Acme::Auth`."""
        names = "".join((use.name, *use.attributes[:1])), use.name
        return next(filter(None, (self._by_constant.get(folded(name)) for name in names)), None)

    def _before(self, importer: Path) -> tuple[Loaded, frozenset[str]]:
        """What the importer can rely on, and every path or gem that has been required by then."""
        text = self._text(importer)
        own = (self._own_file(path, importer) for path in requires_in(text))
        loaded = self._followed(importer, tuple(filter(None, own)), _is_script(text))
        if requires_bundle(text):
            loaded = loaded._replace(requires_bundle=True)
        declared = self._script(importer) or (loaded.requires_bundle and self._bundle.required)
        runners = (gem for ending, gem in _RUNNERS.items() if importer.name.endswith(ending))
        return loaded, loaded.paths.union(declared or (), runners)

    def _follow(self, importer: Path, required: tuple[Path, ...], is_script: bool) -> Loaded:
        root = self._home or importer.parent
        folder = self._top_folder(importer)
        names = [*_ENTRIES, *(name for name in _TEST_ENTRIES if name.startswith(f"{folder}/"))]
        for gem in filter(None, (manifest.name for manifest in self.manifests)):
            names += f"lib/{gem}.rb", f"lib/{gem.replace('-', '/')}.rb"
        initializers = sorted(self.fs.list(root / "config" / "initializers").files)
        names += (f"config/initializers/{name}" for name in initializers)
        entries = [root / name for name in names if self.fs.is_file(root / name)]
        entries += self._loaders_above(importer)
        loaded = self._loaded_by([*required, *entries], importer)
        is_loaded = self._is_loaded_folder(folder) or importer in loaded.files
        if (is_script and folder != "app") or not is_loaded:
            return self._loaded_by(required, importer)
        if folder in _TEST_FOLDERS and self.manifests:
            loaded = loaded._replace(paths=loaded.paths | {"bundler"})
        if folder == "spec" and self._bundle.has_transitively("rspec-core"):
            return loaded._replace(paths=loaded.paths | {"rspec"})
        # An engine is loaded by somebody's application, which is not here to be read.
        is_engine = folder == "app" and not self.declared.isdisjoint(("rails", "railties"))
        return loaded._replace(paths=loaded.paths | {"rails"}) if is_engine else loaded

    def _loaded_by(self, files: Iterable[Path], importer: Path) -> Loaded:
        return follow(self.fs, self._home or importer.parent, files, self._own_file, importer)

    def _loaders_above(self, importer: Path) -> Iterator[Path]:
        """Yield the files that are named for the importer's folders, and that load it."""
        for folder in self.folders_above(importer):
            file = folder.parent / f"{folder.name}.rb"
            is_there = folder not in self.ancestors and self.fs.is_file(file)
            if is_there and importer in self._loaded_by([file], importer).files:
                yield file

    def _find_own_file(self, path: str, importer: Path | None) -> Path | None:
        name = path.removesuffix(".rb") + ".rb"
        top = name.partition("/")[0]
        for folder in self._load_path(path, importer):
            listing = self.fs.list(folder)
            if top in listing.files or top in listing.folders or top.startswith("."):
                file = Path(os.path.normpath(folder / name))
                if file != importer and self.fs.is_file(file):
                    return file
        return None

    def _load_path(self, path: str, importer: Path | None) -> Iterator[Path]:
        if path.startswith("."):
            yield from [importer.parent] if importer else []
            return
        yield from self._libraries
        # For a gem's path, nothing else is sure to be on it.
        if not (self._gem_of(path) or known_prefix(path)):
            yield from self.folders_above(importer)
            yield from self._autoloaded

    def _find_file_of(self, constant: str, importer: Path) -> bool:
        """Whether a file is named for it where autoloaders, or the modules around, would look."""
        near = [importer.with_suffix(""), *self.folders_above(importer)]
        return any(
            folder / name != importer
            for folder in (*near, *self._libraries, *self._autoloaded)
            if folder.name not in _NAMED_FOR_GEMS
            if (name := self._files_by_constant(folder).get(folded(constant)))
        )

    def _list_by_constant(self, folder: Path) -> dict[str, str]:
        names = (name for name in self.fs.list(folder).files if name.endswith(".rb"))
        return {folded(name.removesuffix(".rb")): name for name in names}

    def _text(self, importer: Path) -> str:
        return self._buffers[importer] if importer in self._buffers else self._saved(importer)

    def _script(self, importer: Path) -> frozenset[str]:
        script = self.ecosystem.inline_manifest(importer, self._text(importer))
        return frozenset(script.required if isinstance(script, Gemfile) else ())

    @cached_property
    def _home(self) -> Path | None:
        """The project's folder, even for tests that have a Gemfile of their own."""
        return next((at for at in self.ancestors if at.name not in _TEST_FOLDERS), self.root)

    @cached_property
    def _by_constant(self) -> dict[str, str]:
        return {folded(gem): gem for gem in self.declared}

    @cached_property
    def _libraries(self) -> list[Path]:
        homes = dict.fromkeys([*self.ancestors[:1], *(m.path.parent for m in self.manifests)])
        return [home / "lib" for home in homes]

    @cached_property
    def _autoloaded(self) -> list[Path]:
        parts = (part for root in self.ancestors[:1] for part in self.fs.glob(root, "app/*"))
        code = [part for part in parts if part.name not in _NOT_CODE]
        return [
            *code,
            *(part / "concerns" for part in code if "concerns" in self.fs.list(part).folders),
        ]


def _is_script(text: str) -> bool:
    return text.startswith(("#!", "\ufeff#!"))
