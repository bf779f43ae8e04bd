"""A folder as Python's import system sees it."""

from pathlib import Path

from alongside.workspace.disk import Disk

_SUFFIXES = (".py", ".pyi", ".pyx", ".so", ".pyd")


class ModuleFolder:
    def __init__(self, disk: Disk, path: Path) -> None:
        listing = disk.list(path)
        self.name = path.name
        self.modules = {
            name.partition(".")[0] for name in listing.files if name.endswith(_SUFFIXES)
        }
        self.folders = listing.folders
        self.is_package = "__init__" in self.modules
        self._disk = disk
        self._path = path
        self._children: dict[str, ModuleFolder] = {}

    def child(self, name: str) -> "ModuleFolder":
        if name not in self._children:
            self._children[name] = ModuleFolder(self._disk, self._path / name)
        return self._children[name]

    def has_package(self, name: str) -> bool:
        return name in self.folders and self.child(name).is_package

    def has_code_in(self, name: str) -> bool:
        """Whether `name` is a module here, or a folder of them."""
        return name in self.modules or (name in self.folders and bool(self.child(name).modules))
