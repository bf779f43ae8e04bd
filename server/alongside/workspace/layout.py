"""What a project's files on disk say about it. Each language has a subclass."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from alongside.languages import Language
from alongside.languages.source import ModuleSystem
from alongside.manifests import Manifest, manifests_in, parse_manifest, read_manifest
from alongside.workspace.disk import Disk
from alongside.workspace.folders import AUXILIARY, lineage


class Installed(NamedTuple):
    version: str
    summary: str


class Layout:
    """A picture of one moment. When `disk` goes stale, the project takes a new one."""

    def __init__(
        self,
        language: Language,
        root: Path | None,
        buffers: Mapping[Path, str],
        environments: list[Path],
    ) -> None:
        self.language = language
        self.root = root
        self.environments = environments
        """Where the editor's setting says that the packages are installed."""
        self.disk = Disk()
        self.lineage = lineage(root) if root else []
        self.manifests: list[Manifest] = []
        self._buffers = buffers
        self._gather_manifests()
        self.declared = frozenset(d.package for m in self.manifests for d in m.dependencies)

    def is_first_party(self, module: str, importer: Path | None) -> bool:
        """Whether `module`, imported from `importer`, is the user's own code."""
        raise NotImplementedError

    def installed(self, package: str) -> Installed | None:
        raise NotImplementedError

    def installed_provider(self, module: str) -> str | None:
        """The installed package that `module` comes from."""
        raise NotImplementedError

    @property
    def module_system(self) -> ModuleSystem | None:
        return None

    def member_globs(self, manifest: Manifest) -> list[str]:
        """Where a monorepo's packages are, if `manifest` is at its root."""
        return list(manifest.members)

    def members(self) -> list[Manifest]:
        """The manifests of every package in the project's monorepo."""
        return [
            member
            for manifest in self.manifests
            for pattern in self.member_globs(manifest)
            if not pattern.startswith("!")
            for folder in self.disk.glob(manifest.path.parent, pattern)
            for member in self._manifests_in(folder)
        ]

    def folders_above(self, importer: Path | None) -> list[Path]:
        """The folders from the importer's up to the top of the repository, nearest first."""
        parents = importer.parents if importer else ()
        depth = len(self.root.parts) if self.root else 0
        return [folder for folder in parents if len(folder.parts) > depth] + self.lineage

    def _gather_manifests(self) -> None:
        """Take the root's manifests, and those above that it relies on or is a member of."""
        stands_alone = False
        for folder in self.lineage:
            found = self._manifests_in(folder)
            if stands_alone and not any(map(self.member_globs, found)):
                continue
            for manifest in found:
                self._add(manifest)
            if folder.name.lower() not in AUXILIARY:
                stands_alone |= any(m.name or m.dependencies or m.problem for m in found)

    def _add(self, manifest: Manifest) -> None:
        if any(manifest.path == known.path for known in self.manifests):
            return
        self.manifests.append(manifest)
        for path in manifest.includes:
            if self.disk.is_file(path):
                self._add(self._read(path))

    def _manifests_in(self, folder: Path) -> list[Manifest]:
        self.disk.depend_on(folder)
        return [self._read(path) for path in manifests_in(folder, self.language.name)]

    def _read(self, path: Path) -> Manifest:
        self.disk.depend_on(path.parent)
        self.disk.depend_on(path)
        text = self._buffers.get(path)
        return read_manifest(path) if text is None else parse_manifest(path, text)


def layout_class(language: Language) -> type[Layout]:
    found: type[Layout] = import_module(f"{__package__}.{language.name}").LAYOUT
    return found
