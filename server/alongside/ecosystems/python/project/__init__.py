"""Which modules could be a Python project's own, whatever puts their folders on `sys.path`."""

import os
import re
import shlex
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path

from alongside.ecosystems.python.project.environment import Environment, find_environment
from alongside.ecosystems.python.project.modules import ModuleFolder
from alongside.ecosystems.python.project.platform import PythonPlatform
from alongside.project.folders import is_repository
from alongside.project.platform import Installed
from alongside.project.protobuf import is_generated
from alongside.project.state import ProjectState

_SOURCE_FOLDERS = ("src", "lib")
_PROTOC_MODULE = re.compile(r"(?!google\.)(?:\w+\.)*(\w+?)_pb2(?:_grpc)?")


class PythonProject(ProjectState):
    platform_class = PythonPlatform

    def is_first_party(self, module: str, importer: Path | None) -> bool:
        top, _, rest = module.partition(".")
        if not top or self._is_own_package(top.lower()):
            return True
        near = self._folders_from(importer.parts[:-1] if importer else ())
        if any(f.has_module(top, importer) for f in (*self._usual, *near) if self._is_on_path(f)):
            return True
        if self.language.is_standard(top):
            return False
        second = rest.partition(".")[0]
        is_declared = self.language.normalise_package(top) in self.declared
        # A script in a package can still import the modules beside it.
        if not is_declared and any(f.has_file(top, importer) for f in near):
            return True
        for folder in chain(self._homes, near, self._editable, self._holders(top)):
            if not (folder.has_name(top) and self._may_be_on_path(folder)):
                continue
            if folder.has_module(top, importer):
                if not is_declared:
                    return True
            elif top in folder.folders:
                # A plain folder, such as google/ or alembic/, gives way to what is installed.
                child = folder.child(top)
                if second and child.has_code_in(second, importer):
                    return True
                is_available = is_declared or self._environment.has_module(top)
                if not (second or is_available) and child.has_code(importer):
                    return True
        is_editable = top in self._environment.editable.names
        return not is_declared and (is_editable or self._is_generated(module))

    def installed(self, package: str) -> Installed | None:
        return self._environment.installed(package)

    def installed_provider(self, module: str) -> str | None:
        return self._environment.provider(module)

    def command_in_environment(self, command: str, folder: Path) -> str:
        """A new terminal has no environment active, so a bare `python` would be the system's."""
        program, _, arguments = command.partition(" ")
        interpreter = self._environment.interpreter()
        if interpreter is None or program != interpreter.stem:
            return command
        if any(map(interpreter.is_relative_to, self.ancestors)):
            interpreter = Path(os.path.relpath(interpreter, folder))
        python = shlex.quote(interpreter.as_posix())
        if self._environment.is_made_by_uv() and not self._environment.has_module("pip"):
            return f"uv {arguments.removeprefix('-m ')} --python {python}"
        return f"{python} {arguments}"

    def _is_generated(self, module: str) -> bool:
        """Whether protoc makes it of a `.proto` file: of the file's name, or of its package."""
        if found := _PROTOC_MODULE.fullmatch(module):
            return any(path.suffix == ".proto" for path in self.named(found[1], None))
        # `package redis;` makes no module of that name, but a folder such as `shop/v1` does.
        return "." in module and is_generated(self.repository, module)

    def _is_on_path(self, folder: ModuleFolder) -> bool:
        """Whether a folder near the importer comes before what is installed."""
        return folder in self._usual or not (folder.is_package or folder in self._around)

    def _may_be_on_path(self, folder: ModuleFolder) -> bool:
        """Return whether it could be on `sys.path`: it is not a regular package, nor in one."""
        if folder in self._homes or folder in self._editable:
            return True
        near = self._folders_from(folder.path.parts)
        between = (each for each in near if each not in self._homes and each not in self._around)
        return not any(each.is_package for each in (folder, *between))

    def _holders(self, name: str) -> Iterator[ModuleFolder]:
        """The repository's folders that hold a file or a folder of this name."""
        return (self._folder(path.parent) for path in self.named(name, None))

    def _folders_from(self, parts: tuple[str, ...]) -> list[ModuleFolder]:
        """The folder with these parts and those above it, nearest first."""
        if (folders := self._above.get(parts)) is None:
            path = Path(*parts)
            if len(parts) > 1 and path not in self.ancestors:
                folders = [self._folder(path), *self._folders_from(parts[:-1])]
            else:
                # Outside a repository, what lies beside the project is somebody's other work.
                above = self.ancestors if self._in_repository else self.ancestors[:1]
                folders = [*map(self._folder, above)]
            self._above[parts] = folders
        return folders

    @cached_property
    def _homes(self) -> list[ModuleFolder]:
        """The folders of the manifests, and their source folders."""
        homes = {*self.ancestors[:1], *(manifest.path.parent for manifest in self.manifests)}
        return [self._folder(home / name) for home in homes for name in ("", *_SOURCE_FOLDERS)]

    @cached_property
    def _usual(self) -> list[ModuleFolder]:
        """Those that are on `sys.path` when the code is run in the usual way."""
        return [folder for folder in self._homes if not folder.is_package]

    @cached_property
    def _around(self) -> list[ModuleFolder]:
        return [*map(self._folder, self.ancestors[1:])]

    @cached_property
    def _editable(self) -> list[ModuleFolder]:
        return [*map(self._folder, self._environment.editable.folders)]

    def _is_own_package(self, module: str) -> bool:
        """Whether it is named as a package of the monorepo, which no registry is asked for."""
        name = module.replace("_", "-")
        is_own = name in self.members.named or any(m.name == name for m in self.manifests)
        return is_own and name not in self._fetched and not self.language.is_standard(module)

    @cached_property
    def _fetched(self) -> set[str]:
        return {d.package for m in self.manifests for d in m.dependencies if d.from_registry}

    @cached_property
    def _environment(self) -> Environment:
        if self.isolated:
            return Environment(self.fs, [], self.language)
        folders = find_environment(self.fs, self.environments, self.ancestors)
        return Environment(self.fs, folders, self.language)

    @cached_property
    def _in_repository(self) -> bool:
        return bool(self.isolated) or any(map(is_repository, self.ancestors[-1:]))

    @cached_property
    def _above(self) -> dict[tuple[str, ...], list[ModuleFolder]]:
        return {}

    @cached_property
    def _folders(self) -> dict[Path, ModuleFolder]:
        return {}

    def _folder(self, path: Path) -> ModuleFolder:
        if path not in self._folders:
            self._folders[path] = ModuleFolder(self.fs, path, self.declared)
        return self._folders[path]
