"""What a project's files on disk say about it. Each language has a subclass."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path

from alongside.limits import MOST_LINKED_FILES
from alongside.manifest import Manifest
from alongside.project.autoloader import Autoloader
from alongside.project.ecosystem import Ecosystem
from alongside.project.file_system import CachedFileSystem, settled_stamp
from alongside.project.folders import AUXILIARY, ancestors
from alongside.project.members import Members
from alongside.project.platform import Installed, Platform
from alongside.project.repository import NamespacePattern, Repository
from alongside.project.set_up_files import set_up_texts
from alongside.project.transitive import requested
from alongside.source.companion_table import signs_in
from alongside.source.language import Language

MemberGlobs = tuple[tuple[Path, tuple[str, ...]], ...]
"""The root of each monorepo, with the globs of its packages' folders."""


class IsolatedRepository:
    """A repository that is read apart from its surroundings, as the trainer reads it.

    Nothing above `top` counts, nor what this machine has installed. Its states share their reads.
    """

    def __init__(self, repository: Repository) -> None:
        self.top = repository.top
        self.fs = CachedFileSystem()
        self.repository = repository
        self.manifests: dict[Language, dict[Path, list[Manifest]]] = {}

    def ancestors(self, folder: Path) -> list[Path]:
        return [folder, *folder.parents][: len(folder.parts) - len(self.top.parts) + 1]


class ProjectState:
    """The project at one moment. It is replaced when `fs` goes stale."""

    platform_class: type[Platform]
    autoloader: Autoloader | None = None

    def __init__(
        self,
        ecosystem: Ecosystem,
        root: Path | None,
        buffers: Mapping[Path, str],
        environments: list[Path],
        isolated: IsolatedRepository | None = None,
        repository: Repository | None = None,
    ) -> None:
        self.ecosystem = ecosystem
        self.language = ecosystem.language
        self.root = root
        self.environments = environments
        """Where the editor's setting says that the packages are installed."""
        self.isolated = isolated
        self.repository = isolated.repository if isolated else repository
        """None for an unsaved buffer, and for a loose file in no project."""
        self.fs = isolated.fs if isolated else CachedFileSystem()
        self.ancestors = (isolated.ancestors if isolated else ancestors)(root) if root else []
        self.manifests: list[Manifest] = []
        self._buffers = buffers
        self._found = isolated.manifests.setdefault(self.language, {}) if isolated else {}
        self._gather_manifests()
        self.declared = self._declared_packages()

    def is_first_party(self, module: str, importer: Path | None) -> bool:
        """Whether `module`, imported from `importer`, could be the user's own code.

        If so, no public package is offered for it.
        """
        raise NotImplementedError

    @cached_property
    def platform(self) -> Platform:
        return self.platform_class(self)

    def installed(self, package: str) -> Installed | None:
        raise NotImplementedError

    def installed_provider(self, module: str) -> str | None:
        """The installed package that `module` comes from."""
        raise NotImplementedError

    def defines(self, namespace: str, name: str, importer: Path | None) -> bool:
        """Whether another file gives the importer's own namespace a `name`, needing no import."""
        return False

    def excludes(self, path: Path) -> bool:
        """Whether a file in the project's folder is kept out of its build."""
        return False

    def preferred_providers(self, package: str) -> list[str]:
        """Return what a project like this one would rather declare in order to get `package`."""
        return []

    def has_transitively(self, package: str) -> bool:
        """Whether `package` comes with what the project declares, and is fine to import."""
        return False

    def may_have_transitively(self, package: str) -> bool:
        """Whether `package` is likely to come with a declared one, though no file says so."""
        return False

    @cached_property
    def passed_on(self) -> frozenset[str]:
        """The packages that it gets from the repository's modules that it depends on."""
        return frozenset()

    def names_in_code(self, module: str) -> Sequence[str]:
        """Return names of which code that uses the module holds one, or none if that is unknown."""
        return [module]

    @cached_property
    def extras(self) -> frozenset[str]:
        """The extras that the manifests ask for, in the forms that `requested` gives."""
        return frozenset(each for each in requested(self.manifests) if each.endswith("]"))

    @cached_property
    def declared_nearby(self) -> frozenset[str]:
        """What the projects around it declare, and those in the repository that it depends on."""
        found = [manifest for at in self.ancestors[1:] for manifest in self._manifests_in(at)]
        seen, waiting = set(self.declared), [*self.declared]
        while waiting:
            package = waiting.pop()
            stem = package.rpartition("/")[2]
            paths = {*self.named(stem, None), *self.named(stem.replace("-", "_"), None)}
            for local in (m for path in paths for m in self._manifests_in(path)):
                if local.name == package:
                    found.append(local)
                    waiting += {d.package for d in local.dependencies} - seen
                    seen.update(waiting)
        return frozenset(d.package for m in found if not m.only_versions for d in m.dependencies)

    @cached_property
    def set_up_signs(self) -> dict[str, list[str]]:
        """The manifests and configuration files that have each sign of the table of companions."""
        found: dict[str, list[str]] = {}
        if self.root and self.repository:
            texts = dict(set_up_texts(self.fs, self.root, self.repository.top))
            texts |= {manifest.path: manifest.text for manifest in self.manifests}
            for path, text in texts.items():
                for sign in signs_in(self.language, text):
                    found.setdefault(sign, []).append(str(path))
        return found

    @cached_property
    def open_namespaces(self) -> frozenset[str]:
        """Those that the manifests open for every file."""
        return frozenset()

    @property
    def module_system(self) -> str | None:
        """Where a language has several ways to import, the name of the project's."""
        return None

    def command_in_environment(self, command: str, folder: Path) -> str:
        """Return `command` as it must be typed in `folder` to act on the project's environment."""
        return command

    def member_globs(self, folder: Path) -> list[str]:
        """Where a monorepo's packages are, if `folder` is its root."""
        return [pattern for manifest in self._manifests_in(folder) for pattern in manifest.members]

    @cached_property
    def members(self) -> Members:
        """The packages of the monorepos that the project is in."""
        return self._members_of(self.ancestors)

    def links_member(self, package: str, manifest: Manifest | None) -> bool:
        """Whether the manifest's dependency, or a new one, is met by the member of that name."""
        return package in self.members.named

    def _members_of(self, folders: list[Path]) -> Members:
        globs = tuple((at, tuple(found)) for at in folders if (found := self.member_globs(at)))
        fs = self.repository.fs if self.repository else self.fs
        read = partial(_saved_manifests, self.ecosystem, fs)

        def find() -> Members:
            return Members(fs, self._member_folders(fs, globs, read), read)

        return self.repository.shared((self.language, globs), find) if self.repository else find()

    def _member_folders(
        self, fs: CachedFileSystem, globs: MemberGlobs, read: Callable[[Path], list[Manifest]]
    ) -> Iterator[Path]:
        for root, patterns in globs:
            for pattern in dict.fromkeys(patterns):
                yield from () if pattern.startswith("!") else fs.glob(root, pattern, read)

    def folders_above(self, importer: Path | None) -> list[Path]:
        """The folders from the importer's up to the top of the repository, nearest first."""
        depth = len(self.root.parts) if self.root else 0
        below = importer.parents[: max(0, len(importer.parts) - 1 - depth)] if importer else ()
        return [*below, *self.ancestors]

    def named(self, stem: str, importer: Path | None) -> list[Path]:
        """The repository's folders and files of that name, less the importer."""
        found = self.repository.named(stem) if self.repository else []
        return [path for path in found if path != importer]

    def declaring(
        self, declaration: NamespacePattern, name: str, stem: str, importer: Path | None
    ) -> list[Path]:
        """The repository's files that declare `name`, less the importer."""
        found = self.repository.declaring(declaration, name, stem) if self.repository else []
        return [path for path in found if path != importer]

    def _declared_packages(self) -> frozenset[str]:
        declaring = (manifest for manifest in self.manifests if not manifest.only_versions)
        return frozenset(d.package for m in declaring for d in m.dependencies)

    def _gather_manifests(self) -> None:
        """Take the root's manifests, and those above that it relies on or is a member of."""
        stands_alone = False
        for folder in self.ancestors:
            if stands_alone and not self.member_globs(folder):
                continue
            found = self._manifests_in(folder)
            for manifest in found:
                self._add(manifest)
            if folder.name.lower() not in AUXILIARY:
                stands_alone |= any(manifest.dependencies for manifest in found)

    def _add(self, manifest: Manifest) -> None:
        if any(manifest.path == known.path for known in self.manifests):
            return
        self.manifests.append(manifest)
        for path in list(dict.fromkeys(manifest.includes))[:MOST_LINKED_FILES]:
            # Through a link to its own folder, a file can include itself under endless names.
            if len(self.manifests) < MOST_LINKED_FILES and self.fs.is_file(path):
                self._add(self._read(path))

    def _manifests_in(self, folder: Path) -> list[Manifest]:
        if folder not in self._found:
            self.fs.list(folder)
            self._found[folder] = list(map(self._read, self.ecosystem.manifests_in(folder)))
        return self._found[folder]

    def _read(self, path: Path) -> Manifest:
        self.fs.list(path.parent)
        self.fs.depend_on(path)
        if (text := self._buffers.get(path)) is not None:
            return self.ecosystem.parse_buffer(path, text)
        return _read_saved(self.ecosystem, path)


def _saved_manifests(ecosystem: Ecosystem, fs: CachedFileSystem, folder: Path) -> list[Manifest]:
    fs.list(folder)
    paths = ecosystem.manifests_in(folder)
    for path in paths:
        fs.depend_on(path)
    return [_read_saved(ecosystem, path) for path in paths]


def _read_saved(ecosystem: Ecosystem, path: Path) -> Manifest:
    stamp = settled_stamp(path)
    return _read_once(ecosystem, path, stamp) if stamp else ecosystem.read_manifest(path)


# A change to one manifest makes a new state, for which the others need not be read again.
@lru_cache(maxsize=2048)
def _read_once(ecosystem: Ecosystem, path: Path, stamp: str) -> Manifest:
    return ecosystem.read_manifest(path)


def state_class(ecosystem: Ecosystem) -> type[ProjectState]:
    found: type[ProjectState] = ecosystem.load(f"project:{ecosystem.project}")
    return found
