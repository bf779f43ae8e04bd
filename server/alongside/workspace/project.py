"""One language's view of one folder: all that advice needs to know beyond the file itself."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from threading import Event

from alongside.manifest import Manifest
from alongside.project.autoloader import Autoloader
from alongside.project.platform import Installed, Platform
from alongside.project.repository import Repository
from alongside.project.state import ProjectState
from alongside.project.transitive import transitive_table
from alongside.source.language import Language
from alongside.workspace.contents import Contents
from alongside.workspace.index import Index
from alongside.workspace.team_config import TeamConfig, read_team_config


class Project:
    """`root` is None for an unsaved buffer, which has no manifest and no other files.

    Questions come from one thread. `refresh` may run on another, and shares no state with it.
    """

    def __init__(
        self,
        language: Language,
        root: Path | None,
        index: Index | None,
        new_state: Callable[["Project"], ProjectState],
        await_index: Callable[["Project"], None],
    ) -> None:
        self.language = language
        self.root = root
        self.indexed = Event()
        """Set once the files have been read for the first time."""
        self.generation = 0
        """Goes up whenever what it says of its manifests, modules or environment may change."""
        self._index = index
        self._contents = Contents()
        self._new_state = new_state
        self._await_index: Callable[[Project], None] | None = await_index
        self._state: ProjectState | None = None
        self._team_config: TeamConfig | None = None
        self._first_party: dict[tuple[str, Path | None], bool] = {}
        self._installed: dict[str, Installed | None] = {}
        self._providers: dict[str, str | None] = {}

    @property
    def manifests(self) -> Sequence[Manifest]:
        """Nearest first, with the files that they include and those of a monorepo's root."""
        return self._current_state().manifests

    @property
    def repository(self) -> Repository | None:
        """Its repository or, without one, the projects around it."""
        return self._current_state().repository

    @property
    def passed_on(self) -> frozenset[str]:
        return self._current_state().passed_on

    def names_in_code(self, module: str) -> Sequence[str]:
        return self._current_state().names_in_code(module)

    @property
    def declared(self) -> frozenset[str]:
        return self._current_state().declared

    @property
    def platform(self) -> Platform:
        """Its language versions, its runtimes, and the versions of its packages."""
        return self._current_state().platform

    @property
    def set_up_signs(self) -> Mapping[str, Sequence[str]]:
        return self._current_state().set_up_signs

    @property
    def autoloader(self) -> Autoloader | None:
        return self._current_state().autoloader

    @property
    def module_system(self) -> str | None:
        return self._current_state().module_system

    def command_in_environment(self, command: str, folder: Path) -> str:
        return self._current_state().command_in_environment(command, folder)

    @property
    def team_config(self) -> TeamConfig:
        """The team's lists as last saved, since a half-typed one would only bring warnings."""
        if self._team_config is None:
            state = self._current_state()
            self._team_config = read_team_config(state.fs, state.ancestors, self.language)
        return self._team_config

    @property
    def contents(self) -> Contents:
        """What its files use. A change makes new contents."""
        if self._index and (await_index := self._await_index):
            self._await_index = None
            await_index(self)
        return self._contents

    @property
    def size(self) -> int:
        """How many files have been indexed so far."""
        return len(self._contents.files)

    @property
    def open_namespaces(self) -> frozenset[str]:
        """Those whose names every file has without an import of its own."""
        return self._current_state().open_namespaces | self._contents.open_namespaces

    def has_own_name(self, name: str) -> bool:
        """Whether `name` is that of a file of the project, or is imported from one somewhere."""
        return name in self._contents.own_names

    def is_first_party(self, module: str, importer: Path | None) -> bool:
        key = module, importer
        if key not in self._first_party:
            self._first_party[key] = self._current_state().is_first_party(module, importer)
        return self._first_party[key]

    def has_member(self, package: str) -> bool:
        """Whether a package of the project's monorepo has that name."""
        return package in self._current_state().members.named

    def links_member(self, package: str, manifest: Manifest | None = None) -> bool:
        """Whether the package manager takes the monorepo's package, and not the registry's."""
        return self._current_state().links_member(package, manifest)

    def has_through_extra(self, package: str) -> bool:
        extras = self._current_state().extras
        return bool(extras) and transitive_table(self.language.data).provides(extras, package)

    def is_declared_nearby(self, package: str) -> bool:
        """Whether another project that is installed along with this one depends on `package`."""
        state = self._current_state()
        return package in state.members.declared or package in state.declared_nearby

    def may_have_transitively(self, package: str) -> bool:
        return self._current_state().may_have_transitively(package)

    def has_file_named(self, stem: str, besides: Path | None = None) -> bool:
        """Whether the repository has a folder or a file of that name, with any suffix."""
        return bool(self._current_state().named(stem, besides))

    def installed(self, package: str) -> Installed | None:
        if package not in self._installed:
            self._installed[package] = self._current_state().installed(package)
        return self._installed[package]

    def installed_provider(self, module: str) -> str | None:
        """The installed package that `module` comes from."""
        if module not in self._providers:
            self._providers[module] = self._current_state().installed_provider(module)
        return self._providers[module]

    def defines(self, namespace: str, name: str, importer: Path | None) -> bool:
        """Whether another file gives the importer's own namespace a `name`, needing no import."""
        return self._current_state().defines(namespace, name, importer)

    def excludes(self, path: Path) -> bool:
        """Whether a file in the project's folder is kept out of its build."""
        return self._current_state().excludes(path)

    def has_transitively(self, package: str) -> bool:
        """Whether the project may import `package` without declaring it."""
        return self._current_state().has_transitively(package)

    def preferred_providers(self, package: str) -> list[str]:
        return self._current_state().preferred_providers(package)

    def has_read(self, path: Path) -> bool:
        return self._state is not None and self._state.fs.has_read(path)

    def is_stale(self, changed: Path | None = None) -> bool:
        return self._state is not None and self._state.fs.is_stale(changed)

    def invalidate(self) -> None:
        self.generation += 1
        self._state = self._team_config = None
        self._first_party, self._installed, self._providers = {}, {}, {}

    def refresh(self, buffers: Mapping[Path, str], scan: bool) -> Iterator[Contents | None]:
        """The steps of `Index.refresh`. The caller hands the contents over with `take`."""
        if self._index:
            yield from self._index.refresh(lambda: self._new_state(self), buffers, scan)

    def read_ahead(self) -> None:
        """Parse the lock file on the indexer's thread, so that no request has to."""
        _ = self._new_state(self).platform.lock_file

    def take(self, contents: Contents, prepare: Callable[[Contents], None]) -> None:
        """Answer from `contents` from now on, once they are prepared, unless nothing is new."""
        if not contents.is_like(self._contents):
            prepare(contents)
            self._contents = contents

    def _current_state(self) -> ProjectState:
        state = self._state
        if state is None:
            state = self._state = self._new_state(self)
            state.platform.waits = not (self._index and self._index.background)
        return state
