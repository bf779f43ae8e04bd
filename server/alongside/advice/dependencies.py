"""Whether the project declares an import's package, and how to declare it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from alongside.advice.context import Context, is_for_development, own_manifest
from alongside.advice.package_versions import version_for
from alongside.advice.private_packages import Route, route_to
from alongside.ecosystems import ecosystem_of, is_manifest
from alongside.manifest import Manifest
from alongside.manifest.candidates import candidates
from alongside.manifest.manifest import NO_VERSION
from alongside.model.catalogue import Status
from alongside.project.folders import ancestors

if TYPE_CHECKING:
    from alongside.manifest.manifest import Edit
    from alongside.source.imports import Import
    from alongside.source.source import ImportSite
    from alongside.text import Insertion
    from alongside.workspace import Contents, Project


Importers = Mapping[str, Sequence[str]]
"""The files that import each module."""


class Provision(NamedTuple):
    """The package that an import comes from: the declared one, if any of its providers is."""

    package: str
    declared: bool


class Need(NamedTuple):
    package: str
    dev: bool


class Undeclared(NamedTuple):
    site: ImportSite
    package: str
    dev: bool


class Declaration(NamedTuple):
    """Either `edits`, to be made together, or else a `command` for the user to run in `folder`."""

    package: str
    title: str
    edits: list[Edit]
    command: str
    folder: Path
    by_hand: bool = False
    """No tool can do it, so `command` is what to write in a manifest, and not for a shell."""

    @property
    def instruction(self) -> str:
        if self.by_hand:
            step = f"Add `{self.command}` to the build in {self.folder}."
            if NO_VERSION in self.command:
                step += f" For {NO_VERSION}, choose a release that suits the project."
            return step
        return f"To install {self.package}, run `{self.command}` in {self.folder}."


def provision(context: Context, imported: Import) -> Provision | None:
    """Return the import's package. None for standard and first-party modules, and unknown ones."""
    language, catalogue, project = context.language, context.model.catalogue, context.project
    module, declared = imported.module, context.inputs.declared
    if language.is_standard(module) or context.is_first_party(module):
        return None
    identifier = catalogue.find(module, imported.name)
    library = None if identifier is None else catalogue.library(identifier)
    providers = library.providers if library else ()
    # A private package may have a public library's import name, so that name counts when it is
    # declared. It is never proposed.
    namesakes = map(language.normalise_package, language.library_names(module)[:1])
    if known := next((name for name in (*providers, *namesakes) if name in declared), None):
        spelled = catalogue.packages.spelled(known) if language.keeps_package_case else known
        return Provision(spelled, True)
    installed = project.installed_provider(module) if project else None
    if installed is not None and installed in declared:
        return Provision(installed, True)
    if library and library.private:
        return Provision(library.package, False) if library.package else None
    package = installed or (library.package if library else None)
    if package and library and package == library.package and library.status is Status.ACTIVE:
        # The catalogue has vetted it, so no table is read.
        preferred = project.preferred_providers(package) if project else []
        return Provision(next((name for name in preferred if name in providers), package), False)
    # What is installed from elsewhere must not be asked of the registry under the same name.
    if package is None or not (package in providers or catalogue.packages.exists(package)):
        return None
    return None if catalogue.packages.is_malicious(package) else Provision(package, False)


def needed(context: Context, imported: Import, text: str) -> Need | None:
    """The package that the project must declare if the file is to import `imported`.

    `text` is the file's, which may declare dependencies of its own.
    """
    project, path = context.project, context.path
    if project is None or project.root is None or path is None or is_manifest(path):
        return None
    package = lacking(context, imported, text)
    if package is None or project.excludes(path):
        return None
    return Need(package, is_only_for_development(context, imported))


def lacking(context: Context, imported: Import, text: str) -> str | None:
    """Return the import's package if the project neither declares it nor is meant to have it."""
    project, found = context.project, provision(context, imported)
    if project is None or found is None or found.declared:
        return None
    catalogue = context.model.catalogue
    library = catalogue.find(imported.module, imported.name)
    providers = () if library is None else catalogue.library(library).providers
    if any(map(context.has_transitively, (found.package, *providers))):
        return None
    manifests = manifests_for(context, text)
    if any(manifest.may_supply(found.package, imported) for manifest in manifests):
        return None
    if not any(m.lists_dependencies for m in manifests) and _is_installed(project, imported, found):
        return None
    return found.package


def undeclared(context: Context, sites: Sequence[ImportSite], text: str) -> list[Undeclared]:
    """The first import of each undeclared package that the code cannot run without."""
    found: dict[str, Undeclared] = {}
    guarded = {site.imported.module.partition(".")[0] for site in sites if site.optional}
    for site in sites:
        if site.type_only or site.relative or site.imported.module.partition(".")[0] in guarded:
            continue
        if need := needed(context, site.imported, text):
            found.setdefault(need.package, Undeclared(site, *need))
    return list(found.values())


def declare(
    context: Context,
    package: str,
    dev: bool,
    text: str,
    can_edit: Callable[[Manifest, list[Insertion]], bool] = lambda *_: True,
) -> Declaration | None:
    """The edit that declares `package` or, where none is safe, the command that does."""
    project = context.project
    if project is None or project.root is None:
        return None
    family = manifests_for(context, text)
    script = own_manifest(context.language, context.path, text)
    places = [script] if script else candidates(project.manifests, dev)
    folder = places[0].project_folder if places else project.root
    routes = {m: route for m in places if (route := route_to(context, package, m, family))}
    for manifest, route in routes.items():
        version = version_for(context, manifest, package)
        edits = _edits(
            manifest, package, dev, version, tuple(project.manifests), route, context.path
        )
        if edits and all(can_edit(*edit) for edit in edits):
            where = "the script's dependencies" if script else manifest.path.name
            where += " for development" * (dev and not manifest.dev)
            return Declaration(package, f"Add {package} to {where}", edits, "", folder)
        # A second list beside the one in use would not be what gets installed.
        if edits or manifest.error or any(d.dev == dev for d in manifest.dependencies):
            break
    managers = ecosystem_of(context.language).package_managers
    if script and script.manager:
        manager = managers.by_name[script.manager]
    else:
        manager = managers.detect(project.manifests, ancestors(folder))
    source = ""
    if context.model.catalogue.packages.is_private(package):
        obeyed = (r for m, r in routes.items() if script or manager.obeys(m))
        way = next(
            (r for r in obeyed if not r.binding or r.binding.tool in ("", manager.name)), None
        )
        if way is None or (script and way.missing):
            return None
        source = way.binding.source if way.binding and way.missing else ""
    if script:
        command = manager.script_command(script.path, package)
    else:
        command = manager.add_command(package, dev, source)
    if not command:
        return None
    if not manager.has_command:
        for manifest in places[:1]:
            serving = manifest.for_importer(context.path) if context.path else manifest
            version = version_for(context, manifest, package)
            command = serving.snippet(package, dev, version, project.manifests) or command
        return Declaration(package, f"Show how to declare {package}", [], command, folder, True)
    in_environment = project.command_in_environment(command, folder)
    # An environment's path would make the title too wide.
    shown = f": {command}" if in_environment == command else f" that installs {package}"
    return Declaration(package, f"Show the command{shown}", [], in_environment, folder)


@lru_cache(maxsize=16)  # Each is tried out on a copy, and the light bulb asks at each cursor move.
def _edits(
    manifest: Manifest,
    package: str,
    dev: bool,
    version: str | None,
    family: Sequence[Manifest],
    route: Route,
    importer: Path | None,
) -> list[Edit]:
    manifest = manifest.for_importer(importer) if importer else manifest
    if route.binding and route.missing:
        return manifest.bound_edits(package, dev, version, route.binding)
    return manifest.edits(package, dev, version, family)


def is_safe_by_name(context: Context, package: str, manifests: Sequence[Manifest]) -> bool:
    """Whether the package's name alone, written in the first of `manifests`, is safe."""
    route = route_to(context, package, manifests[0], manifests)
    return route is not None and not route.missing


def manifests_for(context: Context, text: str) -> Sequence[Manifest]:
    """Return the manifests that apply to the file: its own block, or else its project's."""
    if script := own_manifest(context.language, context.path, text):
        return [script]
    return context.project.manifests if context.project else ()


def _is_installed(project: Project, imported: Import, found: Provision) -> bool:
    return bool(project.installed(found.package) or project.installed_provider(imported.module))


_in_production: WeakKeyDictionary[Contents, dict[str, bool]] = WeakKeyDictionary()


def is_only_for_development(
    context: Context, imported: Import, importers: Importers | None = None
) -> bool:
    """Whether this file, and every other that imports the library, is a test or a tool's.

    Without `importers`, the project's index is asked.
    """
    project, path = context.project, context.path
    if not (project and path and is_for_development(project, path)):
        return False
    if not ecosystem_of(context.language).has_dev_dependencies:
        return False
    in_production: dict[str, bool] = {}
    if importers is None:
        contents = project.contents
        importers, in_production = contents.importers, _in_production.setdefault(contents, {})
    catalogue = context.model.catalogue
    known = catalogue.find(imported.module, imported.name)
    outermost = project.language.library_names(imported.module)[-1]
    library = outermost if known is None else catalogue.names[known]
    if library not in in_production:
        inside = (f"{library}.", f"{library}/", f"{library}\\")
        in_production[library] = any(
            not is_for_development(project, Path(file))
            for module, files in importers.items()
            if module == library or module.startswith(inside)
            for file in files
        )
    return not in_production[library]
