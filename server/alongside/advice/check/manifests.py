"""The findings that a manifest gives by itself, for both `check` and the editor."""

from collections.abc import Collection, Iterator

from alongside.advice.check.file_cache import FileCache
from alongside.advice.check.findings import is_silenced
from alongside.advice.check.mentions import without_mentions
from alongside.advice.check.unused import unused_candidates
from alongside.advice.warnings import (
    ManifestWarning,
    is_ignored,
    is_public,
    is_unknown,
    package_behind,
    warnings_for,
)
from alongside.deadline import with_deadline
from alongside.kinds import Kind
from alongside.manifest import Manifest
from alongside.model.store import load_model
from alongside.workspace import Project

_SEARCH_SECONDS = 0.25
_ADVICE = "If it is new to this project, look it up before you install it."


def manifest_warnings(manifest: Manifest, project: Project) -> list[ManifestWarning]:
    """Return the warnings and the unknown packages, less those that the team ignores."""
    found = warnings_for(manifest, project)
    warned = {warning.start for warning in found}
    found += (each for each in _unknown(manifest, project) if each.start not in warned)
    return [each for each in found if not is_silenced(project, each.kind, each.package)]


def unused_packages(manifest: Manifest, project: Project) -> set[str]:
    """Return those that nothing uses, or none if the search would keep an editor waiting."""
    candidates = {
        package: question
        for package, question in unused_candidates(manifest, project, project.contents.importers)
        if not is_silenced(project, Kind.UNUSED, package)
    }
    search = without_mentions(candidates.items(), FileCache())
    return with_deadline(lambda: set(search), set, _SEARCH_SECONDS)


def unused_hints(manifest: Manifest, packages: Collection[str]) -> list[ManifestWarning]:
    """Return a hint at each place where the manifest declares one of these unused packages."""
    spelled = load_model(manifest.language.name).catalogue.packages.spelled
    return [
        ManifestWarning(
            Kind.UNUSED,
            start,
            end,
            f"{spelled(name)} is declared, but nothing uses it.",
            None,
            name,
        )
        for name, start, end, *_ in manifest.dependencies
        if name in packages and not is_ignored(manifest.text, start)
    ]


def _unknown(manifest: Manifest, project: Project) -> Iterator[ManifestWarning]:
    """What a tool has listed has been found in a registry."""
    if manifest.error or manifest.generated or manifest.only_versions:
        return
    platform = project.platform
    if platform.lock_path and not (platform.waits or platform.lock_file.releases):
        return  # A large lock file is still being read, and may have the package.
    model = load_model(manifest.language.name)
    for package, start, end, _, from_registry, *_ in manifest.dependencies:
        # Where a namespace spans packages, one may well be named after another's.
        real = (
            None if manifest.language.opens_namespaces else package_behind(model.catalogue, package)
        )
        if (
            from_registry
            and package != manifest.name
            and (
                (real and not platform.locked(package))
                or is_unknown(model.catalogue, project, package)
            )
            and not is_ignored(manifest.text, start)
            and is_public(package, Kind.UNKNOWN, manifest, project)
            and not project.has_file_named(package.replace("-", "_"))
            and not _is_own(package, manifest, project)
        ):
            written = manifest.text[start:end]
            name = written if written.lower() == package else package
            date = f" as of {model.metadata.date}" if model.metadata.date else ""
            message = f"{name} is not among the packages that Alongside knows{date}. {_ADVICE}"
            if real:
                message = f"{name} is what you import from {real}. Declare that package instead."
            yield ManifestWarning(Kind.UNKNOWN, start, end, message, package=package)


def _is_own(package: str, manifest: Manifest, project: Project) -> bool:
    """Return whether it is in the project's own Maven group. A template's group is nobody's."""
    group, has_group, _ = package.partition(":")
    names = (each.name or "" for each in (manifest, *project.manifests))
    own = {name.partition(":")[0] for name in names if ":" in name and "example" not in name}
    return bool(has_group) and any(f"{group}.".startswith(f"{each}.") for each in own)
