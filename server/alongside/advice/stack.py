"""What a project uses for each job, and how it imports it."""

from collections import Counter, defaultdict
from typing import NamedTuple

from alongside.advice.context import Context
from alongside.advice.dependencies import provision
from alongside.manifest import only_for_development
from alongside.model.metadata import NO_JOB
from alongside.project.platform import Platform
from alongside.source.imports import Import

_MOST_IMPORTS = 2


class UsedPackage(NamedTuple):
    """`job` is model-labelled. `imports` are the commonest in the `files` that import it."""

    package: str
    job: str | None
    version: str | None
    imports: list[str]
    files: int
    declared: bool
    private: bool
    retired: bool
    dev: bool
    """It is declared only for development or tests."""


def used_packages(context: Context) -> list[UsedPackage]:
    """Return what the project declares or imports, the most imported first.

    What merely arrived with another package, and is not imported, is left out.
    """
    catalogue, metadata = context.model.catalogue, context.model.metadata
    declared, imports = context.inputs.declared, _imports_by_package(context)
    platform = context.project.platform if context.project else None
    for_development = only_for_development(context.project.manifests if context.project else ())
    rows = []
    for package in sorted({*declared, *imports}):
        library = next(iter(catalogue.for_package(package)), None)
        if package not in imports and library is not None and metadata.is_transitive[library]:
            continue
        files = imports.get(package, {})
        counts = Counter(imported for in_file in files.values() for imported in in_file)
        commonest = sorted(counts, key=lambda each: (-counts[each], each))[:_MOST_IMPORTS]
        rows.append(
            UsedPackage(
                catalogue.packages.spelled(package),
                None if library is None else _job_of(context, library),
                _version_of(platform, package) if platform else None,
                [context.language.render(imported) for imported in commonest],
                len(files),
                package in declared,
                catalogue.packages.is_private(package),
                catalogue.packages.retired(package) is not None,
                package in for_development,
            )
        )
    return sorted(rows, key=lambda row: -row.files)


def _version_of(platform: Platform, package: str) -> str | None:
    """Return the installed or locked version, or else such as "5.x" if the manifest says that."""
    release, major = platform.release(package), platform.declared_range(package).only_major
    return (release and release.version) or (None if major is None else f"{major}.x")


def _job_of(context: Context, library: int) -> str | None:
    metadata = context.model.metadata
    jobs = (metadata.job_names[job] for job in metadata.jobs[library] if job != NO_JOB)
    return ", ".join(jobs) or None


def _imports_by_package(context: Context) -> dict[str, dict[str, set[Import]]]:
    """Return each package's imports, by the file that has them."""
    found: dict[str, dict[str, set[Import]]] = defaultdict(lambda: defaultdict(set))
    packages: dict[Import, str | None] = {}
    files = context.project.contents.files.entries if context.project else {}
    for file, (imports, _) in files.items():
        for imported in imports:
            if imported not in packages:
                provided = provision(context, imported)
                packages[imported] = provided.package if provided else None
            if package := packages[imported]:
                found[context.language.normalise_package(package)][file].add(imported)
    return found
