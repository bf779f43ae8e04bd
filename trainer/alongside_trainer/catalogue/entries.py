"""Which libraries get an entry, and the status of each."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Indel

from alongside.model.catalogue import NO_DEFAULT, Status
from alongside.source.language import Language
from alongside_trainer.catalogue.package_status import PackageStatus

# Beyond this, downloads mostly show that something popular depends on the package.
_TELLING_DOWNLOADS = 1_000_000
_IMPORTING_SHARE_OF_A_TOOL = 0.2


class Entry(NamedTuple):
    """`is_module` is False for a package whose import name is not known."""

    name: str
    providers: list[str]
    status: Status
    successor: str | None
    repositories: int
    is_module: bool
    importable: bool
    development: bool


def choose_entries(
    language: Language, providers: dict[str, list[str]], statuses: PackageStatus
) -> list[Entry]:
    """The most used first. All that files need comes in, then the best of the rest."""
    entries = list(_all_entries(language, providers, statuses))
    homes: dict[str, set[str]] = defaultdict(set)
    for project in statuses.use.neighbourhoods:
        for library in project.libraries:
            homes[library] |= project.packages.intersection(providers.get(library, ()))

    def is_needed(entry: Entry) -> bool:
        importing = len(statuses.use.importing.get(entry.name, ())) if entry.is_module else 0
        if entry.status in (Status.STANDARD, Status.NAMESPACE) or importing > 1:
            return True
        # A corpus of mostly old projects has not heard of some that are well known today.
        if entry.name in statuses.review.living:
            return True
        return importing == 1 and (entry.status is Status.ACTIVE or bool(homes[entry.name]))

    def is_wanted(entry: Entry) -> bool:
        if entry.status is Status.ACTIVE:
            return True
        return bool(entry.providers) and entry.repositories >= statuses.profile.least_for_context

    def weight(entry: Entry) -> float:
        return max((statuses.weight(p, _TELLING_DOWNLOADS) for p in entry.providers), default=0)

    needed = [entry for entry in entries if is_needed(entry)]
    others = [entry for entry in entries if not is_needed(entry) and is_wanted(entry)]
    others.sort(key=lambda entry: (-weight(entry), entry.name))
    chosen = needed + others[: max(0, statuses.profile.most_entries - len(needed))]
    return sorted(chosen, key=lambda entry: (-entry.repositories, -weight(entry), entry.name))


def _all_entries(
    language: Language, providers: dict[str, list[str]], statuses: PackageStatus
) -> Iterator[Entry]:
    use, review = statuses.use, statuses.review
    fixed = {name: _fixed_status(name, language, statuses) for name in {*providers, *use.importing}}
    providers = {name: found for name, found in providers.items() if found and not fixed[name]}
    main = _main_libraries(language, providers, statuses)
    modules = use.importing.keys() | {
        library
        for package, library in main.items()
        if package in use.declaring
        or statuses.release(package).downloads
        # Where no table lists the registry, the review is all that speaks for what is new.
        or (statuses.profile.least_declaring and package in review.living and any(statuses.facts))
    }
    roots = {root for name in modules for root in language.library_names(name)[-1:]}
    for namespace in review.namespaces:
        # Without its entry, an unknown member would be taken for the library above it.
        if not roots.isdisjoint(language.library_names(namespace)[-1:]):
            fixed[namespace] = Status.NAMESPACE
            modules.add(namespace)

    for name in modules:
        importing = use.importing.get(name, set())
        if name in providers:
            own = [package for package in providers[name] if main.get(package) == name]
            repositories = importing.union(*map(statuses.declaring, own))
            is_module = bool(language.library_names(name))
            yield _provided_entry(name, providers[name], repositories, is_module, statuses)
        else:
            status = fixed[name] or Status.UNCONFIRMED
            # A part of the language may be a package too, and declaring that is context.
            packages = review.providers.get(name, []) if status is Status.STANDARD else []
            yield Entry(name, packages, status, None, len(importing), True, True, False)

    for package in use.declaring.keys() - main.keys() - modules:
        if statuses.exists(package) and not _fixed_status(package, language, statuses):
            yield _provided_entry(package, [package], statuses.declaring(package), False, statuses)


def _fixed_status(name: str, language: Language, statuses: PackageStatus) -> Status | None:
    """The status of a name that no package should be installed for, whatever tables claim."""
    review = statuses.review
    if name in review.obsolete:
        return Status.DORMANT
    if language.is_standard(name):
        return Status.STANDARD
    if name in review.namespaces:
        return Status.NAMESPACE
    if name in review.platform:
        return Status.ACTIVE
    return Status.LOCAL if name in review.local else None


def _main_libraries(
    language: Language, providers: dict[str, list[str]], statuses: PackageStatus
) -> dict[str, str]:
    """For each package, the library that declaring it stands for."""
    libraries = defaultdict(list)
    for library, packages in providers.items():
        for package in packages:
            imported = len(statuses.use.importing.get(library, ()))
            likeness = Indel.normalized_similarity(library.lower(), package)
            libraries[package].append((packages[0] == package, imported, likeness, library))
    libraries.pop(NO_DEFAULT, None)

    def outermost(library: str, package: str) -> str:
        """Files import `Aws\\S3` and never `Aws`, but the review says that `Aws` is the whole."""
        reviewed = statuses.review.providers
        # Java's `org.h2.tools` does not fall back on `org.h2`, which counts if files import it.
        above = [name for *_, name in libraries[package] if library.startswith(f"{name}.")]
        imported = sorted(above & statuses.use.importing.keys(), reverse=True)
        names = *language.library_names(library), *imported
        around = (name for name in names if package in reviewed.get(name, ())[:1])
        return [library, *around][-1]

    return {package: outermost(max(found)[-1], package) for package, found in libraries.items()}


def _provided_entry(
    name: str,
    providers: list[str],
    repositories: set[str],
    is_module: bool,
    statuses: PackageStatus,
) -> Entry:
    package = next((provider for provider in providers if provider != NO_DEFAULT), name)
    status = statuses.status(package, repositories | statuses.declaring(package))
    if status is Status.ACTIVE and name != package and statuses.review.dormant.fullmatch(name):
        status = Status.DORMANT
    development = statuses.is_development(package)
    importing = len(statuses.use.importing.get(name, ()))
    beside_files = len(statuses.declaring_beside_files.get(package, ()))
    if package in statuses.review.bundled:
        importable = False  # To a file it is the standard library, and only a manifest needs it.
    elif statuses.review.tools.fullmatch(package):
        importable = importing > max(1, beside_files * _IMPORTING_SHARE_OF_A_TOOL)
    else:
        is_only_declared = beside_files >= statuses.profile.declared_without_import
        importable = importing > 0 or not is_only_declared or package in statuses.review.living
    successor = statuses.retired.get(package)
    return Entry(
        name,
        providers,
        status,
        successor,
        len(repositories),
        is_module,
        is_module and importable,
        development,
    )
