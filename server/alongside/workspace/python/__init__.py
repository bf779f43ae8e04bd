"""Which modules are a Python project's own, judged as the import system would find them."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from alongside.workspace.folders import is_foreign, is_repository
from alongside.workspace.layout import Installed, Layout
from alongside.workspace.python.environment import Environment, find_environment
from alongside.workspace.python.modules import ModuleFolder

_SOURCE_FOLDERS = ("src", "lib")
_NOT_SOURCE_FOLDERS = ("doc", "docs", "example", "examples", "test", "tests", "fixtures")


class _Place(NamedTuple):
    """A folder in which an import may find a module."""

    folder: ModuleFolder
    on_path: bool
    """It is on `sys.path` when the code is run in the usual way, ahead of what is installed."""


class PythonLayout(Layout):
    def is_first_party(self, module: str, importer: Path | None) -> bool:
        top, _, rest = module.partition(".")
        if not top or top.lower() in self._own_packages:
            return True
        above = self._places_from(importer.parts[:-1] if importer else ())
        for place in above + self._project_places.get(top, []):
            folder = place.folder
            is_there = top in folder.modules or top in folder.folders
            if is_there and self._provides(place, top, rest.partition(".")[0], importer):
                return True
        return False

    def installed(self, package: str) -> Installed | None:
        return self._environment.installed(package)

    def installed_provider(self, module: str) -> str | None:
        return self._environment.provider(module)

    @property
    def interpreter(self) -> Path | None:
        return self._environment.interpreter()

    def _provides(self, place: _Place, top: str, second: str, importer: Path | None) -> bool:
        folder = place.folder
        if top in folder.modules or folder.has_package(top):
            if place.on_path:
                return True
            # A package's own celery.py imports the real Celery.
            if importer and importer.stem == top and top in folder.modules:
                return False
        elif second:
            # A plain folder, such as google/ or alembic/, shares its name with what is installed.
            return folder.child(top).has_code_in(second)
        elif not folder.has_code_in(top):
            return False
        return not (
            self.language.is_standard(top)
            or self.language.normalise_package(top) in self.declared
            or self._environment.has_module(top)
        )

    def _places_from(self, parts: tuple[str, ...]) -> list[_Place]:
        """The folder with these parts and those above it, nearest first."""
        if (places := self._places_by_folder.get(parts)) is not None:
            return places
        if len(parts) > (len(self.root.parts) if self.root else 0):
            folder = self._folder(Path(*parts))
            places = [_Place(folder, not folder.is_package), *self._places_from(parts[:-1])]
        else:
            # Outside a repository, what lies beside the project is somebody's other work.
            folders = map(self._folder, self.lineage if self._in_repository else self.lineage[:1])
            places = [_Place(f, depth == 0 and not f.is_package) for depth, f in enumerate(folders)]
        self._places_by_folder[parts] = places
        return places

    @cached_property
    def _project_places(self) -> dict[str, list[_Place]]:
        """The places that every file of the project can import from, by the names in them."""
        by_name: dict[str, list[_Place]] = {}
        own = {*self.lineage[:1], *(manifest.path.parent for manifest in self.manifests)}
        for path in own | {member.path.parent for member in self.members()}:
            root = self._folder(path)
            for folder in _source_folders(root):
                is_usual = folder.name in _SOURCE_FOLDERS or (folder is root and path in own)
                # Elsewhere, as in backend/ or another member, only a whole package is convincing.
                if is_usual and path in own:
                    names = folder.modules | folder.folders
                else:
                    names = set(filter(folder.has_package, folder.folders))
                for name in names:
                    by_name.setdefault(name, []).append(_Place(folder, is_usual))
        return by_name

    @cached_property
    def _own_packages(self) -> set[str]:
        """The monorepo's package names, but for one that merely takes a dependency's name."""
        names = {manifest.name for manifest in (*self.manifests, *self.members()) if manifest.name}
        fetched = {d.package for m in self.manifests for d in m.dependencies if d.from_registry}
        modules = (name.replace("-", "_") for name in names - fetched)
        return {module for module in modules if not self.language.is_standard(module)}

    @cached_property
    def _environment(self) -> Environment:
        if self.checkout:
            return Environment(self.disk, [], self.language)
        folders = find_environment(self.disk, self.environments, self.lineage)
        return Environment(self.disk, folders, self.language)

    @cached_property
    def _in_repository(self) -> bool:
        return bool(self.checkout) or any(map(is_repository, self.lineage[-1:]))

    @cached_property
    def _places_by_folder(self) -> dict[tuple[str, ...], list[_Place]]:
        return {}

    @cached_property
    def _folders(self) -> dict[Path, ModuleFolder]:
        return {}

    def _folder(self, path: Path) -> ModuleFolder:
        if path not in self._folders:
            self._folders[path] = ModuleFolder(self.disk, path)
        return self._folders[path]


def _source_folders(root: ModuleFolder) -> Iterator[ModuleFolder]:
    """The folders at and just below a project's root that may hold its top-level modules."""
    names = (n for n in root.folders if not is_foreign(n) and n not in _NOT_SOURCE_FOLDERS)
    return (folder for folder in (root, *map(root.child, names)) if not folder.is_package)


LAYOUT = PythonLayout
