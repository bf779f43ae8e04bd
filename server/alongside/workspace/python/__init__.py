"""Which modules are a Python project's own, judged as the import system would find them."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from alongside.workspace.folders import is_foreign, is_repository
from alongside.workspace.layout import Installed, Layout
from alongside.workspace.python.environment import Environment, find_environment

_SUFFIXES = ("py", "pyi", "pyx", "so", "pyd")
_SOURCE_FOLDERS = ("src", "lib")
_NOT_SOURCE_FOLDERS = ("doc", "docs", "example", "examples", "test", "tests", "fixtures")


class _Place(NamedTuple):
    """A folder in which an import may find a module."""

    folder: Path
    on_path: bool
    """It is on `sys.path` when the code is run in the usual way, ahead of what is installed."""


class PythonLayout(Layout):
    def is_first_party(self, module: str, importer: Path | None) -> bool:
        top, _, rest = module.partition(".")
        if not top or self.language.normalise_package(top) in self._own_packages:
            return True
        folder = importer.parent if importer else None
        if folder not in self._places:
            self._places[folder] = self._places_by_name(importer)
        return any(
            self._provides(place, top, rest, importer)
            for place in self._places[folder].get(top, ())
        )

    def installed(self, package: str) -> Installed | None:
        return self._environment.installed(package)

    def installed_provider(self, module: str) -> str | None:
        return self._environment.provider(module)

    def _provides(self, place: _Place, top: str, rest: str, importer: Path | None) -> bool:
        path = place.folder / top
        if top in self._modules(place.folder) or self._is_package(path):
            if place.on_path:
                return True
            # A package's own celery.py imports the real Celery.
            if importer and importer.with_suffix("") == path:
                return False
        elif rest:
            # A plain folder, such as google/ or alembic/, shares its name with what is installed.
            child = rest.partition(".")[0]
            return child in self._modules(path) or self._has_code(path / child)
        elif not self._has_code(path):
            return False
        return not (
            self.language.is_standard(top)
            or self.language.normalise_package(top) in self.declared
            or self._environment.has_module(top)
        )

    def _places_by_name(self, importer: Path | None) -> dict[str, list[_Place]]:
        # Outside a repository, what lies beside the project is somebody's other work.
        outside = self.lineage[1:]
        places = [
            _Place(folder, not (folder in outside or self._is_package(folder)))
            for folder in self.folders_above(importer)
            if self._in_repository or folder not in outside
        ]
        by_name = {name: list(found) for name, found in self._project_places.items()}
        for place in places:
            for name in self._names(place.folder):
                by_name.setdefault(name, []).append(place)
        return by_name

    @cached_property
    def _places(self) -> dict[Path | None, dict[str, list[_Place]]]:
        return {}

    @cached_property
    def _project_places(self) -> dict[str, list[_Place]]:
        """The places that every file of the project can import from, by the names in them."""
        by_name: dict[str, list[_Place]] = {}
        own = {*self.lineage[:1], *(manifest.path.parent for manifest in self.manifests)}
        for root in own | self._member_folders:
            listing = self.disk.list(root)
            for child in (root, *(root / name for name in listing.folders if not is_foreign(name))):
                if self._is_package(child) or child.name in _NOT_SOURCE_FOLDERS:
                    continue
                on_path = child == root or child.name in _SOURCE_FOLDERS
                for name in self._names(child):
                    # Elsewhere, as in server/ or backend/, only a whole package is convincing.
                    is_package = name not in self._modules(child) and self._is_package(child / name)
                    if is_package or (on_path and root in own):
                        place = _Place(child, on_path and (root in own or child != root))
                        by_name.setdefault(name, []).append(place)
        return by_name

    @cached_property
    def _member_folders(self) -> set[Path]:
        return {member.path.parent for member in self.members()}

    @cached_property
    def _own_packages(self) -> set[str]:
        """The monorepo's package names, but for one that merely takes a dependency's name."""
        names = {manifest.name for manifest in (*self.manifests, *self.members()) if manifest.name}
        fetched = {d.package for m in self.manifests for d in m.dependencies if d.from_registry}
        return {name for name in names - fetched if not self.language.is_standard(name)}

    @cached_property
    def _environment(self) -> Environment:
        folders = find_environment(self.disk, self.environments, self.lineage)
        return Environment(self.disk, folders, self.language)

    @cached_property
    def _module_names(self) -> dict[Path, frozenset[str]]:
        return {}

    def _modules(self, folder: Path) -> frozenset[str]:
        if folder not in self._module_names:
            files = (name.split(".") for name in self.disk.list(folder).files)
            self._module_names[folder] = frozenset(p[0] for p in files if p[-1] in _SUFFIXES)
        return self._module_names[folder]

    def _names(self, folder: Path) -> list[str]:
        names = self._modules(folder) | self.disk.list(folder).folders
        return [name for name in names if name.isidentifier()]

    def _is_package(self, folder: Path) -> bool:
        return "__init__" in self._modules(folder)

    def _has_code(self, folder: Path) -> bool:
        return bool(self._modules(folder))

    @cached_property
    def _in_repository(self) -> bool:
        return any(map(is_repository, self.lineage[-1:]))


LAYOUT = PythonLayout
