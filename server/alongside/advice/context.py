"""What is known about the place where advice is wanted, gathered for the model."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from alongside.advice.preferences import Preferences, preferences_for
from alongside.advice.rankings import Rankings, rankings_for
from alongside.ecosystems import LANGUAGES, ecosystem_of
from alongside.manifest import Manifest
from alongside.model.fit_rules import Stack
from alongside.model.model_input import ModelInput
from alongside.model.pack import PackError
from alongside.model.sparse import ids
from alongside.model.store import load_model
from alongside.project.transitive import transitive_table
from alongside.source.imports import FileUsage, Import
from alongside.source.words import WINDOW

if TYPE_CHECKING:
    from alongside.model.model import Model
    from alongside.model.project_imports import ProjectImports
    from alongside.source.language import Language
    from alongside.source.source import ImportSite, Source
    from alongside.workspace import Contents, Project


class UnknownLibraryError(LookupError):
    """A name that the catalogue lacks. The message offers the nearest ones that it has."""

    def __init__(self, name: str, nearest: list[str], elsewhere: str | None = None) -> None:
        hint = f" Did you mean {', '.join(nearest)}?" if nearest else ""
        if elsewhere:
            hint += f" For the {elsewhere} library of that name, add --language {elsewhere}."
        super().__init__(f"No library is known as {name!r}.{hint}")
        self.name = name
        self.nearest = nearest


class Context(NamedTuple):
    """A language's model, and the context to put to it. `path` is None for an unsaved file."""

    language: Language
    model: Model
    inputs: ModelInput
    project: Project | None = None
    path: Path | None = None
    source: Source | None = None

    @property
    def preferences(self) -> Preferences:
        return preferences_for(self.model, self.project)

    @property
    def rankings(self) -> Rankings:
        return rankings_for(self.model, self.inputs, self.preferences)

    @property
    def stack(self) -> Stack:
        """Return what the rules of fit go by."""
        libraries = ids(sorted(self.rankings.in_use))
        if self.project is None or not (self.inputs.declared or self.project.manifests):
            return Stack(libraries)
        platform, catalogue = self.project.platform, self.model.catalogue
        hosts = self.model.metadata.versioned_hosts(libraries)
        majors = ((host, platform.major(catalogue.library(host).package or "")) for host in hosts)
        return Stack(libraries, {host: n for host, n in majors if n is not None}, platform.runtimes)

    @property
    def is_production_code(self) -> bool:
        """Whether this is a source file, and neither a test nor a tool's."""
        return bool(self.project and self.path and not is_for_development(self.project, self.path))

    def is_transitive(self, library: int) -> bool:
        """Whether the project has the library's package without declaring it."""
        known = self.model.catalogue.library(library)
        return any(map(self.has_transitively, filter(None, {known.package, *known.providers})))

    def has_transitively(self, package: str) -> bool:
        if self.project is None:
            return False
        is_listed = transitive_table(self.language.data).provides(self.inputs.declared, package)
        return is_listed or self.project.has_transitively(package)

    def project_bindings(self, name: str) -> Mapping[Import, int]:
        """Return the imports that bind `name` in the project's other files, with their counts."""
        project_imports = self.inputs.project_imports
        return project_imports.bindings(name, self.inputs.file) if project_imports else {}

    def is_first_party(self, module: str) -> bool:
        return self.project is not None and self.project.is_first_party(module, self.path)


@lru_cache(maxsize=256)  # Asked for each suggestion at each cursor move.
def is_for_development(project: Project, path: Path) -> bool:
    if project.root is not None and path.is_relative_to(project.root):
        path = path.relative_to(project.root)
    return project.language.is_test_path(path) or ecosystem_of(project.language).is_tooling(path)


def in_file(
    language: Language,
    project: Project,
    path: Path | None,
    source: Source,
    typing_at: int = -1,
    suffix: str = "",
) -> Context:
    """The context of one source file, which has the `suffix` if it has no path.

    The import that is being typed at the offset `typing_at` is no context.
    """
    # While an import is being typed, what the code below merely mentions is what it may want.
    mentions = mentioned(project, path, source, 0, WINDOW) if typing_at < 0 else ()
    imports = tuple(
        site.imported
        for site in (*source.imports(), *mentions)
        if not site.relative
        and not site.module_span.start <= typing_at <= site.module_span.end
        and not project.is_first_party(site.imported.module, path)
    )
    inputs = ModelInput(
        FileUsage(imports, source.words()),
        project_imports_of(project),
        str(path or ""),
        declared_for(project, own_manifest(language, path, source.text)),
        path.suffix.lower() if path else suffix,
    )
    return Context(language, load_model(language.name), inputs, project, path, source)


def own_manifest(language: Language, path: Path | None, text: str) -> Manifest | None:
    """The block in which a script declares its needs, apart from its project's."""
    return ecosystem_of(language).inline_manifest(path, text) if path else None


def declared_for(project: Project, script: Manifest | None) -> frozenset[str]:
    return frozenset(d.package for d in script.dependencies) if script else project.declared


def mentioned(
    project: Project, path: Path | None, source: Source, start: int, end: int
) -> list[ImportSite]:
    """The names in a range that stand for a library with no import to say so."""
    autoloader = project.autoloader
    return autoloader.library_uses(source, path, start, end) if autoloader else []


def in_project(language: Language, project: Project) -> Context:
    """The context of a whole project: a folder, or one of its manifests."""
    inputs = ModelInput(FileUsage(), project_imports_of(project), "", project.declared)
    return Context(language, load_model(language.name), inputs, project)


def with_libraries(language: Language, names: Iterable[str]) -> Context:
    """The context of a file that uses just `names`. Raises UnknownLibraryError."""
    empty = Context(language, load_model(language.name), ModelInput(FileUsage()))
    return adding(empty, (library_named(language, name) for name in names))


def adding(context: Context, libraries: Iterable[int]) -> Context:
    """Return the context with these imported too, or declared if they have no module."""
    catalogue, inputs = context.model.catalogue, context.inputs
    imports, declared = [*inputs.usage.imports], {*inputs.declared}
    for number in libraries:
        library = catalogue.library(number)
        if catalogue.find(library.name) == number:
            imports.append(Import(library.name))
        else:
            declared.update(library.providers[:1])
    usage = inputs.usage._replace(imports=tuple(imports))
    return context._replace(inputs=inputs._replace(usage=usage, declared=frozenset(declared)))


def library_named(language: Language, name: str) -> int:
    """The catalogue's id for a module's or a package's name. Raises UnknownLibraryError."""
    library = find_library(language, name)
    if library is None:
        nearest = load_model(language.name).catalogue.nearest(name)
        raise UnknownLibraryError(name, nearest, _language_with(name, language))
    return library


def find_library(language: Language, name: str) -> int | None:
    """The module of that name, or else the package's, or else the library that it is a part of."""
    catalogue = load_model(language.name).catalogue
    library = catalogue.find(name)
    if library is not None and catalogue.names[library] == name:
        return library
    is_part = library is not None and catalogue.library(library).status.is_library
    return next(iter(catalogue.for_package(name)), library if is_part else None)


def _language_with(name: str, besides: Language) -> str | None:
    for language in LANGUAGES:
        with suppress(PackError):
            if language is not besides and load_model(language.name).catalogue.for_package(name):
                return language.name
    return None


_project_imports: WeakKeyDictionary[Contents, tuple[Model, ProjectImports]] = WeakKeyDictionary()


def project_imports_of(project: Project) -> ProjectImports:
    """What the project's files import, worked out once for each snapshot of its index."""
    return _project_imports_in(project.language, lambda: None, project.contents)


def prepare(language: Language, pause: Callable[[], object], contents: Contents) -> None:
    """Do now, on the indexer's thread, what the next request would otherwise wait for."""
    with suppress(PackError):  # The request reports it.
        _project_imports_in(language, pause, contents)


def _project_imports_in(
    language: Language, pause: Callable[[], object], contents: Contents
) -> ProjectImports:
    model, known = load_model(language.name), _project_imports.get(contents)
    if known is None or known[0] is not model:
        known = _project_imports[contents] = model, model.project_imports(contents.files, pause)
    return known[1]
