"""The declared packages that code would have to import in order to use, and does not."""

import re
from collections.abc import Collection, Iterator
from weakref import WeakKeyDictionary

from alongside.advice.check.mentions import Question
from alongside.advice.check.supply import Supply
from alongside.bundled_data import BundledData
from alongside.ecosystems import ecosystem_of
from alongside.limits import LARGEST_RECORD_BYTES
from alongside.manifest import Manifest
from alongside.model.metadata import Role
from alongside.model.model import Model
from alongside.model.store import load_model
from alongside.project.lock_file import LockFile
from alongside.project.transitive import transitive_table
from alongside.reading import text_or_nothing
from alongside.workspace import Project

_DATA = BundledData(__file__)
_PACKAGES_TO_A_FILE = 5
"""With more, most of the code is yet to be written, or is not in this checkout."""
_FEWEST_IN_A_FROZEN_LIST = 3
_NAME = re.compile(r"[\w@./-]+")
_asked_for: WeakKeyDictionary[LockFile, set[str]] = WeakKeyDictionary()


def unused_candidates(
    manifest: Manifest, project: Project, imported: Collection[str]
) -> Iterator[tuple[str, Question]]:
    """Yield each package with the search that must come up empty for it to be unused.

    `imported` has modules that the project is known to import, and only saves searching.
    """
    if manifest.error or manifest.generated or manifest.only_versions:
        return
    if project.root is None or project.repository is None:
        return
    language, model = project.language, load_model(project.language.name)
    catalogue, rules = model.catalogue, ecosystem_of(language).check
    modules = (*imported, *project.open_namespaces)
    in_use = {name for module in modules for name in language.library_names(module)}
    candidates = [
        (dependency.package, names)
        for dependency in manifest.dependencies
        if dependency.from_registry
        if (libraries := catalogue.for_package(dependency.package))
        if in_use.isdisjoint(names := [catalogue.names[library] for library in libraries])
        if is_used_by_import(model, libraries[0])
    ]
    if not candidates or _is_frozen(model, manifest):
        return
    needed = _needed_by_others(model, project)
    loaded = transitive_table(language.data, "loads")
    supply = Supply(project, catalogue.packages, project.manifests, project.declared, False)
    for package, names in candidates:
        if package in needed or loaded.provides(project.declared | {""}, package):
            continue
        if project.may_have_transitively(package) or supply.may_be_pinned(package):
            continue
        in_code = [each for name in names for each in project.names_in_code(name)]
        if not in_code:
            continue
        words = {package, *names, *in_code, re.split(r"[:/]", package)[-1]}
        if language.opens_namespaces:  # Its extension methods may lie in anybody's namespace.
            words.update(name.partition(".")[0] for name in names)
        question = Question(
            tuple(words),
            project.repository,
            project.root,
            only_nearby=rules.members_share_packages,
            needs_source=language.suffixes,
            fewest_files=len(manifest.dependencies) // _PACKAGES_TO_A_FILE,
        )
        yield package, question


def is_used_by_import(model: Model, library: int) -> bool:
    """Return whether it is no driver, plug-in or tool, which a project uses without an import."""
    catalogue, metadata = model.catalogue, model.metadata
    jobs = {metadata.job_names[job] for job in metadata.jobs[library]}
    unimported = _DATA.toml("unimported.toml")
    return bool(
        catalogue.importable[library]
        and metadata.roles[library] in (Role.CHOSEN, Role.DATED)
        and not (catalogue.development[library] or metadata.is_plugin[library])
        and metadata.about(library).category not in unimported["categories"]
        and not any(word in job for job in jobs for word in unimported["jobs"])
    )


def _is_frozen(model: Model, manifest: Manifest) -> bool:
    """Return whether it lists all that is installed, as `pip freeze` does."""
    mains = (model.catalogue.for_package(each.package)[:1] for each in manifest.dependencies)
    count = sum(model.metadata.is_transitive[library] for main in mains for library in main)
    return bool(count >= max(_FEWEST_IN_A_FROZEN_LIST, len(manifest.dependencies) / 8))


def _needed_by_others(model: Model, project: Project) -> set[str]:
    """Return the packages that are declared as another's peer or host, or to pin its version."""
    catalogue = model.catalogue
    found = catalogue.packages.brought_by(project.declared)
    for package in project.declared:
        found.update(catalogue.packages.peers(package))
        for library in catalogue.for_package(package)[:1]:
            for host in model.metadata.hosts_of(library):
                found.update(catalogue.library(host.library).providers)
    found |= _asked_for_in_lock(project)
    lock = project.platform.lock_file
    fetched = (name for name in project.platform.locked_packages if not project.has_member(name))
    return found.union(*(lock.needs.get(package, ()) for package in fetched))


def _asked_for_in_lock(project: Project) -> set[str]:
    """Return what locked packages require, suggest or take as a peer."""
    lock, path = project.platform.lock_file, project.platform.lock_path
    pattern = ecosystem_of(project.language).check.lock_requirements
    if not (path and pattern):
        return set()
    if lock not in _asked_for:
        lists = re.findall(pattern, text_or_nothing(path, LARGEST_RECORD_BYTES))
        _asked_for[lock] = set(_NAME.findall(" ".join(lists).lower()))
    return _asked_for[lock]
