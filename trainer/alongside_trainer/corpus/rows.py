"""What a repository's files import and what its projects declare, less its own code."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from alongside.ecosystems import (
    ecosystem_of,
    language_of,
    language_of_manifest,
    read_manifest,
)
from alongside.manifest import Manifest
from alongside.project.repository import Repository
from alongside.project.state import IsolatedRepository, ProjectState, state_class
from alongside.source.imports import FileUsage
from alongside.source.language import Language
from alongside.workspace.files import WALKER
from alongside_trainer.corpus.origins import Problem
from alongside_trainer.corpus.sources import read_code

DIGEST_BYTES = 8

_SPACING = b" \t\r\n\f"
_FEWEST_FROZEN = 30


class FileRow(NamedTuple):
    project: str
    """The project's folder from the repository's root, or "" for the root."""
    suffix: str
    usage: FileUsage
    digest: bytes
    """The same for every copy of the file, however it is spaced."""


class SetRow(NamedTuple):
    project: str
    kind: str
    libs: list[str]
    dev: list[str]


class RepositoryRows:
    """What some files of one repository hold, by language. Files without imports have no row."""

    def __init__(self) -> None:
        self.files: dict[str, list[FileRow]] = defaultdict(list)
        self.sets: dict[str, list[SetRow]] = defaultdict(list)
        self.raw_imports: dict[str, set[tuple[str, str]]] = defaultdict(set)
        """Every module and name that is imported, the first-party ones too."""
        self.problems: list[Problem] = []


def read_rows(root: Path, paths: Iterable[Path]) -> RepositoryRows:
    """Read source files and manifests of the repository at `root`."""
    isolated, rows = IsolatedRepository(Repository(root, WALKER)), RepositoryRows()
    projects: dict[ProjectState, list[Path]] = defaultdict(list)

    @cache
    def state_at(folder: Path, language: Language) -> ProjectState:
        ecosystem = ecosystem_of(language)
        if folder == root or ecosystem.starts_project(folder):
            return state_class(ecosystem)(ecosystem, folder, {}, [], isolated)
        return state_at(folder.parent, language)

    for path in paths:
        try:
            if language := language_of(path):
                states = state_at(path.parent, language), state_at(root, language)
                _add_file(rows, root, path, *states)
            if language := language_of_manifest(path):
                projects[state_at(path.parent, language)].append(path)
        except ImportError:
            raise  # The installation is at fault, so the file must not be recorded as read.
        except Exception as error:  # One file in millions must not end a run, whatever it holds.
            rows.problems.append(Problem(str(path), f"the parser failed: {error!r}"))
    for state, manifests in projects.items():
        _add_set(rows, root, manifests, state)
    return rows


def _add_file(
    rows: RepositoryRows, root: Path, path: Path, state: ProjectState, top: ProjectState
) -> None:
    source = read_code(path, state.language, rows.problems.append)
    if source is None:
        return
    imports, words = source.usage()
    rows.raw_imports[state.language.name].update((i.module, i.name) for i in imports)
    modules = {imported.module for imported in imports}
    own = {module for module in modules if _is_own(module, path, state, top)}
    if own != modules:
        usage = FileUsage(tuple(i for i in imports if i.module not in own), words)
        code = source.text.removeprefix("\ufeff").encode(errors="replace").translate(None, _SPACING)
        digest = blake2b(code, digest_size=DIGEST_BYTES).digest()
        row = FileRow(_project(root, state), path.suffix.lower(), usage, digest)
        rows.files[state.language.name].append(row)


def _is_own(module: str, path: Path, state: ProjectState, top: ProjectState) -> bool:
    if state.is_first_party(module, path):
        return True
    if state is top or state.language.is_standard(module):
        return False
    # Tests with a manifest of their own still import the repository's package, undeclared.
    packages = map(state.language.normalise_package, state.language.library_names(module))
    return state.declared.isdisjoint(packages) and top.is_first_party(module, None)


def _add_set(rows: RepositoryRows, root: Path, paths: list[Path], state: ProjectState) -> None:
    known = {manifest.path: manifest for manifest in state.manifests}
    manifests = []
    for path in paths:
        manifest = known.get(path) or read_manifest(path)
        if manifest.problem:
            rows.problems.append(Problem(str(path), str(manifest.error)))
            continue
        if manifest.only_versions:
            continue
        manifests.append(manifest)
        # `-r` can name any file, and one outside the repository is none of the corpus's business.
        inside = (p for p in manifest.includes if p in known and p.resolve().is_relative_to(root))
        manifests += (known[included] for included in inside)
    chosen = [m for m in manifests if m.dependencies and not _is_frozen(m)]
    own = {manifest.name for manifest in (*manifests, *state.members.manifests)}
    declared = [d for m in chosen or manifests for d in m.dependencies if d.package not in own]
    libs = {dependency.package for dependency in declared if not dependency.dev}
    dev = {dependency.package for dependency in declared} - libs
    if declared:
        kind = "deps" if chosen else "frozen"
        row = SetRow(_project(root, state), kind, sorted(libs), sorted(dev))
        rows.sets[state.language.name].append(row)


def _is_frozen(manifest: Manifest) -> bool:
    """Whether a tool listed all that is installed. `pip freeze` leaves no header, only its pins."""
    pins = sum(manifest.text.startswith("==", d.end) for d in manifest.dependencies)
    return manifest.generated or pins >= max(_FEWEST_FROZEN, 0.9 * len(manifest.dependencies))


def _project(root: Path, state: ProjectState) -> str:
    return "/".join(state.root.parts[len(root.parts) :]) if state.root else ""
