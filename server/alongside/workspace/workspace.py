"""The folders and buffers that are open, and the project that each file belongs to."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from alongside.ecosystems import ECOSYSTEMS, LANGUAGES, ecosystem_of, is_manifest, language_of
from alongside.project.folders import ancestors, is_general_purpose, is_repository
from alongside.project.repository import Repository
from alongside.project.state import ProjectState, state_class
from alongside.reading import is_folder
from alongside.source.language import Language
from alongside.workspace.contents import Contents
from alongside.workspace.files import WALKER
from alongside.workspace.index import Index
from alongside.workspace.project import Project
from alongside.workspace.team_config import FILE_NAMES

if TYPE_CHECKING:
    from alongside.workspace.indexer import Indexer

_WATCHED_NAMES = {".gitignore", *FILE_NAMES}.union(*(each.watched for each in ECOSYSTEMS))
WATCHED_GLOBS = (
    "**/*.{" + ",".join(s[1:] for language in LANGUAGES for s in language.suffixes) + "}",
    "**/{" + ",".join(sorted(_WATCHED_NAMES)) + "}",
)

_TYPING_DELAY_SECONDS = 1.0
_CHANGE_DELAY_SECONDS = 0.2
# A small project is read in this time, and so its very first answer is already a whole one.
_FIRST_INDEX_SECONDS = 0.15
# Not every editor reports changes on disk, so a request also prompts a look, at most this often.
_RECHECK_SECONDS = 2.0
_RESCAN_SECONDS = 30.0

Prepare = Callable[[Language, Callable[[], object], Contents], None]
"""Works out what requests will need of new contents, and calls the function often, to yield."""


class Workspace:
    """Paths are absolute. Only projects that are asked about are read.

    With `background`, files are indexed on a thread, which calls `prepare` before a project's
    `contents` change. Without it, they are indexed once, when `contents` is first read.
    """

    def __init__(
        self,
        folders: Iterable[Path],
        environment: str | None = None,
        prepare: Prepare = lambda *_: None,
        background: bool = False,
    ) -> None:
        self._folders = list(folders)
        self._environment = environment
        self._prepare = prepare
        self._buffers: dict[Path, str] = {}
        self._projects: dict[tuple[Language, Path | None, bool], Project] = {}
        self._project_by_path: dict[tuple[Path | None, Language], Project] = {}
        self._manifest_folders: dict[tuple[Path, Language], bool] = {}
        self._repositories: dict[Path, Repository] = {}
        self._entered = cache(WALKER.entered_folders)
        self._tops: dict[Project, Path] = {}
        self._checked_at: dict[Project, float] = {}
        self._scanned_at: dict[Project, float] = {}
        self._indexer: Indexer | None = None
        if background:
            from alongside.workspace import indexer

            self._indexer = indexer.Indexer(self._refresh)

    def add_folder(self, folder: Path) -> None:
        self._folders.append(folder)
        self._start_afresh()

    def remove_folder(self, folder: Path) -> None:
        self._folders = [other for other in self._folders if other != folder]
        self._start_afresh()

    def set_environment(self, environment: str | None) -> None:
        """Take the editor's setting: an environment's folder or its interpreter."""
        if environment != self._environment:
            self._environment = environment
            self._start_afresh()

    def set_buffer(self, path: Path, text: str | None) -> None:
        """Take the text of an open file, which outranks the disk, or None when it is closed."""
        is_edit = path in self._buffers and text is not None
        if text is None:
            self._buffers.pop(path, None)
        else:
            self._buffers[path] = text
            if not is_edit:  # It may be new, and not every editor reports that.
                self._renew_around(path)
        language, may_configure = _kind_of(path)
        for project in self._projects.values():
            if may_configure and project.has_read(path):
                project.invalidate()
            if self._indexer and project.language is language and _holds(project, path):
                delay = _TYPING_DELAY_SECONDS if is_edit else _CHANGE_DELAY_SECONDS
                self._indexer.request(project, delay, scan=False)
        if self._indexer and is_edit:
            self._indexer.pause()

    def changed(self, path: Path) -> None:
        """Take note that a file or a folder was made, saved or removed."""
        if is_manifest(path):
            self._forget_roots()
        self._renew_around(path)
        for project in self._projects.values():
            if project.is_stale(path):
                project.invalidate()
            elif not _holds(project, path):
                continue
            self._request_scan(project, _CHANGE_DELAY_SECONDS)

    def project_of(self, path: Path | None, language: Language) -> Project:
        """The project of a file, a manifest or a folder. `path` is None for an unsaved buffer."""
        project = self._find(path, language)
        if self._indexer:
            if time.monotonic() - self._checked_at[project] >= _RECHECK_SECONDS:
                self._recheck(project)
                project = self._find(path, language)
            self._indexer.focus(project)
            self._indexer.pause()
        return project

    def resume_indexing(self) -> None:
        """Take note that a request has been answered, for which indexing paused."""
        if self._indexer:
            self._indexer.resume()

    def close(self) -> None:
        if self._indexer:
            self._indexer.close()

    def _find(self, path: Path | None, language: Language) -> Project:
        if project := self._project_by_path.get((path, language)):
            return project
        root, recursive = self._root_of(path, language) if path else (None, False)
        project = self._projects.get((language, root, recursive))
        if project is None:
            index = Index(language, root, recursive, bool(self._indexer)) if root else None
            project = Project(language, root, index, self._new_state, self._await_index)
            self._projects[language, root, recursive] = project
            if root and recursive and not is_general_purpose(root):
                top = self._tops[project] = self._top_of(root, language)
                self._repositories.setdefault(top, Repository(top, WALKER))
            self._checked_at[project] = time.monotonic()
            self._request_scan(project, 0.0)
        self._project_by_path[path, language] = project
        return project

    def _root_of(self, path: Path, language: Language) -> tuple[Path, bool]:
        """The project's folder, and whether the folders below it are part of the project."""
        above = ancestors(path if is_folder(path) else path.parent)
        for folder in above:
            if self._has_manifest(folder, language):
                return folder, True
        if is_repository(above[-1]):
            return above[-1], True
        opened = next((f for f in above if f in self._folders and not is_general_purpose(f)), None)
        is_asked_about = above[0] == path
        return (opened, True) if opened and not is_asked_about else (above[0], is_asked_about)

    def _top_of(self, root: Path, language: Language) -> Path:
        """The repository's top or, without one, the outermost folder that is open or a project.

        A project in an ignored or hidden folder is no part of the repository around it.
        """
        top = root
        for below, folder in pairwise(ancestors(root)):
            if below.name not in self._entered(folder):
                break
            is_open = folder in self._folders
            if is_open or is_repository(folder) or self._has_manifest(folder, language):
                top = folder
        return top

    def _repository_of(self, project: Project) -> Repository | None:
        return self._repositories[self._tops[project]] if project in self._tops else None

    def _renew_around(self, path: Path) -> None:
        self._entered.cache_clear()
        for top, repository in self._repositories.items():
            if path.is_relative_to(top) and repository.is_changed_by(path):
                self._renew(top)

    def _renew(self, top: Path) -> None:
        """Have the projects of a repository that has changed look at it again."""
        self._repositories[top] = self._repositories[top].renewed()
        for project in (project for project, its in self._tops.items() if its == top):
            project.invalidate()
            self._request_scan(project, _CHANGE_DELAY_SECONDS)

    def _has_manifest(self, folder: Path, language: Language) -> bool:
        key = folder, language
        if key not in self._manifest_folders:
            self._manifest_folders[key] = ecosystem_of(language).starts_project(folder)
        return self._manifest_folders[key]

    def _recheck(self, project: Project) -> None:
        """Look for changes on disk that the editor has not reported."""
        now = self._checked_at[project] = time.monotonic()
        if (repository := self._repository_of(project)) and repository.is_outdated:
            self._renew(repository.top)
        is_stale = project.is_stale()
        if is_stale:
            project.invalidate()
        self._forget_roots()
        if is_stale or now - self._scanned_at[project] > _RESCAN_SECONDS:
            self._request_scan(project, _TYPING_DELAY_SECONDS)

    def _request_scan(self, project: Project, delay: float) -> None:
        self._scanned_at[project] = time.monotonic()
        if self._indexer:
            self._indexer.request(project, delay, scan=True)

    def _forget_roots(self) -> None:
        self._project_by_path.clear()
        self._manifest_folders.clear()
        self._entered.cache_clear()

    def _start_afresh(self) -> None:
        self._forget_roots()
        for project in self._projects.values():
            project.invalidate()

    def _new_state(self, project: Project) -> ProjectState:
        environments = []
        if self._environment:
            # A relative setting counts from the project, or else from a folder of the workspace.
            chosen = Path(os.path.expanduser(self._environment))  # noqa: PTH111 (never raises)
            bases = filter(None, (project.root, *self._folders))
            environments = [chosen] if chosen.is_absolute() else [at / chosen for at in bases]
        ecosystem = ecosystem_of(project.language)
        state = state_class(ecosystem)
        repository = self._repository_of(project)
        return state(ecosystem, project.root, self._buffers, environments, None, repository)

    def _await_index(self, project: Project) -> None:
        if self._indexer:
            self._indexer.resume()
            project.indexed.wait(_FIRST_INDEX_SECONDS)
        else:
            for _ in self._refresh(project, scan=True):
                pass

    def _refresh(self, project: Project, scan: bool) -> Iterator[None]:
        pause = self._indexer.yield_to_requests if self._indexer else lambda: None
        for contents in project.refresh(self._buffers, scan):
            if contents:
                project.take(contents, partial(self._prepare, project.language, pause))
            yield
        project.indexed.set()
        if scan and self._indexer:
            project.read_ahead()
        if scan and self._indexer and (repository := self._repository_of(project)):
            yield from repository.verify()


@lru_cache(maxsize=16)  # Asked at each keystroke.
def _kind_of(path: Path) -> tuple[Language | None, bool]:
    """A file's language, and whether it may be a project's configuration."""
    language = language_of(path)
    return language, language is None or is_manifest(path)


def _holds(project: Project, path: Path) -> bool:
    root = project.root
    return root is not None and path.parts[: len(root.parts)] == root.parts
