"""Which libraries get an entry, and the status and count of each."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Indel

from alongside.model.catalogue import NO_DEFAULT, Status
from alongside.model.metadata import Role
from alongside.source.language import Language
from alongside_trainer.catalogue.package_status import PackageStatus

_IMPORTING_SHARE_OF_A_TOOL = 0.2

Providers = dict[str, list[str]]


class Entry(NamedTuple):
    """`is_module` is False for a package whose import name is not known.

    `repositories` counts recent ones. `is_outdated` marks a module that should not be imported,
    though its package is sound, as `pylab`.
    """

    name: str
    providers: list[str]
    status: Status
    successor: str | None
    repositories: int
    is_module: bool
    importable: bool
    development: bool
    transitive: bool = False
    is_outdated: bool = False

    @property
    def package(self) -> str:
        """The default provider, or else an empty string."""
        return default_of(self.providers)


def default_of(providers: list[str]) -> str:
    return providers[0] if providers and providers[0] != NO_DEFAULT else ""


def choose_entries(
    language: Language, providers: Providers, statuses: PackageStatus
) -> list[Entry]:
    """Return the entries, the most used first, and each package's main one before its others.

    What files import and the required packages come in. Any room left goes by present use.
    """
    importing = statuses.use.importing
    fixed = {name: fixed_status(name, language, statuses) for name in {*providers, *importing}}
    providers = {name: found for name, found in providers.items() if found and not fixed[name]}
    main = _main_libraries(language, providers, statuses)
    entries = list(_all_entries(language, providers, main, statuses))
    declared_by_importer = {
        library
        for project in statuses.use.projects
        for library in project.libraries
        if not project.packages.isdisjoint(providers.get(library, ()))
    }
    required = statuses.required | {main[p] for p in statuses.required & main.keys()}

    def is_needed(entry: Entry) -> bool:
        importers = len(importing.get(entry.name, ())) if entry.is_module else 0
        if entry.status in (Status.STANDARD, Status.NAMESPACE):
            return True
        if entry.name in required and entry.providers:
            return True
        is_credible = entry.status is Status.ACTIVE or entry.name in declared_by_importer
        return importers > (0 if is_credible else 1)

    def is_wanted(entry: Entry) -> bool:
        users = max(map(len, map(statuses.declaring, entry.providers)), default=-1)
        return entry.status is Status.ACTIVE or users >= statuses.profile.least_for_context

    def rank(entry: Entry) -> tuple[float, float, str, bool, str]:
        """A package's entries differ only in the last two."""
        package = entry.package or [*entry.providers, ""][bool(entry.providers)]
        is_other = main.get(package) != entry.name
        return (
            -statuses.present_use(package),
            -statuses.weight(package),
            package,
            is_other,
            entry.name,
        )

    needed = {entry.name for entry in entries if is_needed(entry)}
    needed.update([main.get(entry.package, "") for entry in entries if entry.name in needed])
    chosen = [entry for entry in entries if entry.name in needed]
    others = sorted((e for e in entries if e.name not in needed and is_wanted(e)), key=rank)
    chosen += others[: max(0, statuses.profile.most_entries - len(chosen))]
    return sorted(chosen, key=lambda entry: (-entry.repositories, rank(entry)))


def _all_entries(
    language: Language, providers: Providers, main: dict[str, str], statuses: PackageStatus
) -> Iterator[Entry]:
    use, corrections = statuses.use, statuses.corrections
    main = dict(main)
    packages = use.declaring.keys() | statuses.required
    names = use.importing.keys() | {
        library
        for package, library in main.items()
        if package in packages or statuses.release(package).downloads
    }
    roots = {root for name in names for root in language.library_names(name)[-1:]}
    # Without its namespace's entry, an unknown member would be taken for the library above it.
    namespaces = {
        namespace
        for namespace in corrections.namespaces
        if not roots.isdisjoint(language.library_names(namespace)[-1:])
    }
    names |= namespaces

    # An import that nothing is known to provide gives up its name to a package that needs it.
    names -= {
        name
        for name in statuses.required - main.keys() - providers.keys()
        if not fixed_status(name, language, statuses)
    }

    by_package: dict[str, Providers] = defaultdict(dict)
    for name in names:
        if name in providers:
            by_package[default_of(providers[name]) or NO_DEFAULT + name][name] = providers[name]
        else:
            status = fixed_status(name, language, statuses) or Status.UNCONFIRMED
            status = Status.NAMESPACE if name in namespaces else status
            # A part of the language may be a package too, and declaring that is context.
            found = corrections.providers.get(name, []) if status is Status.STANDARD else []
            count = len(use.recent.intersection(use.importing.get(name, ())))
            yield Entry(name, found, status, None, count, True, True, False)
    for libraries in by_package.values():
        modules = {name for name in libraries if language.library_names(name)}
        yield from _package_entries(libraries, modules, main, statuses)

    for package in packages - names:
        if package in main and not _needs_own_entry(package, providers[main[package]], statuses):
            continue
        if statuses.exists(package) and not fixed_status(package, language, statuses):
            main[package] = package
            yield from _package_entries({package: [package]}, set(), main, statuses)


def _needs_own_entry(package: str, providers: list[str], statuses: PackageStatus) -> bool:
    """Return whether a described package would be hidden behind its library's default one."""
    if package not in statuses.descriptions or default_of(providers) == package:
        return False
    is_variant = statuses.profile.providers_are_variants and statuses.role(package) != Role.DATED
    return not (default_of(providers) and is_variant)


def fixed_status(name: str, language: Language, statuses: PackageStatus) -> Status | None:
    """Return the status of a name that no package should be installed for, if it is one."""
    corrections = statuses.corrections
    if name in corrections.obsolete:
        return Status.DORMANT
    if language.is_standard(name):
        return Status.STANDARD
    if name in corrections.namespaces:
        return Status.NAMESPACE
    if name in corrections.platform:
        return Status.ACTIVE
    return Status.LOCAL if name in corrections.local else None


def _main_libraries(
    language: Language, providers: Providers, statuses: PackageStatus
) -> dict[str, str]:
    """Return, for each package, the library that declaring it stands for."""
    importing, corrections = statuses.use.importing, statuses.corrections
    libraries = defaultdict(list)
    for library, packages in providers.items():
        is_current = not corrections.dormant.fullmatch(library)
        imported = len(importing.get(library, ()))
        for package in packages:
            similarity = Indel.normalized_similarity(library.lower(), package)
            is_default = packages[0] == package
            is_same = imported > 0 and library.lower() == package
            merit = is_default, is_current, is_same, imported, similarity
            libraries[package].append((*merit, library))
    libraries.pop(NO_DEFAULT, None)

    def outermost(library: str, package: str) -> str:
        """Files import `Aws\\S3` and never `Aws`, but `Aws` is the whole package."""
        # Java's `org.h2.tools` does not fall back on `org.h2`, which counts if files import it.
        above = [name for *_, name in libraries[package] if library.startswith(f"{name}.")]
        names = *language.library_names(library), *sorted(above & importing.keys(), reverse=True)
        around = (n for n in names if package in corrections.providers.get(n, ())[:1])
        return [library, *filter(providers.__contains__, around)][-1]

    return {package: outermost(max(found)[-1], package) for package, found in libraries.items()}


def _package_entries(
    libraries: Providers, modules: set[str], main: dict[str, str], statuses: PackageStatus
) -> Iterator[Entry]:
    """Yield the entries of one package's libraries, which share a count and a status."""
    first_name, first = min(libraries.items())
    # Without a default, the library is retired only if all of its packages are.
    package = default_of(first) or min(first[1:] or [first_name], key=statuses.retired.__contains__)
    users: set[str] = set()
    for name, providers in libraries.items():
        users.update(statuses.use.importing.get(name, ()))
        for provider in providers:
            is_apart = provider != name and _needs_own_entry(provider, providers, statuses)
            if main.get(provider) == name and not is_apart:
                users |= statuses.declaring(provider)
    status = statuses.status(package, users | statuses.declaring(package))
    outdated = {n for n in libraries if n != package and statuses.corrections.dormant.fullmatch(n)}
    if status is Status.ACTIVE and outdated == libraries.keys():
        status = Status.DORMANT
    for name, providers in libraries.items():
        is_outdated = status is Status.ACTIVE and name in outdated
        yield Entry(
            name,
            providers,
            status,
            statuses.retired.get(package),
            len(users & statuses.use.recent),
            name in modules,
            name in modules and not is_outdated and _is_importable(name, package, statuses),
            statuses.is_development(package),
            statuses.is_transitive(package),
            is_outdated,
        )


def _is_importable(module: str, package: str, statuses: PackageStatus) -> bool:
    """Return whether code imports the module, and does not only declare its package."""
    if package in statuses.corrections.bundled:
        return False  # To a file it is the standard library, and only a manifest needs it.
    importing = len(statuses.use.importing.get(module, ()))
    beside_files = len(statuses.declaring_beside_files.get(package, ()))
    if statuses.is_tool(package):
        return importing > max(1, beside_files * _IMPORTING_SHARE_OF_A_TOOL)
    if importing or package in statuses.corrections.living:
        return True
    if not beside_files and statuses.role(package) is Role.CHOSEN:
        return True
    return beside_files < statuses.profile.declared_without_import
