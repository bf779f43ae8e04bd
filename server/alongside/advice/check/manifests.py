"""The findings that a manifest gives by itself, for both `check` and the editor."""

from collections.abc import Iterator

from alongside.advice.check.findings import is_silenced
from alongside.advice.warnings import ManifestWarning, is_ignored, is_public, warnings_for
from alongside.kinds import Kind
from alongside.manifest import Manifest
from alongside.model.store import load_model
from alongside.workspace import Project


def manifest_warnings(manifest: Manifest, project: Project) -> list[ManifestWarning]:
    """Return the warnings and the unknown packages, less those that the team ignores."""
    found = warnings_for(manifest, project)
    warned = {warning.start for warning in found}
    found += (each for each in _unknown(manifest, project) if each.start not in warned)
    return [each for each in found if not is_silenced(project, each.kind, each.package)]


def _unknown(manifest: Manifest, project: Project) -> Iterator[ManifestWarning]:
    """A package that is locked, or that a tool has listed, has been found in a registry."""
    if manifest.error or manifest.generated:
        return
    model = load_model(manifest.language.name)
    packages = model.catalogue.packages
    for package, start, end, _, from_registry, *_ in manifest.dependencies:
        if (
            from_registry
            and package != manifest.name
            and not (packages.exists(package) or packages.is_private(package))
            and not (model.catalogue.for_package(package) or is_ignored(manifest.text, start))
            and is_public(package, Kind.UNKNOWN, manifest, project)
            and not project.platform.locked(package)
        ):
            date = f" as of {model.metadata.date}" if model.metadata.date else ""
            message = f"{package} is not a known package{date}. Look it up before you install it."
            yield ManifestWarning(Kind.UNKNOWN, start, end, message, package=package)
