"""Which release of a package a new dependency asks for."""

import re

from alongside.advice.context import Context
from alongside.manifest import Manifest
from alongside.manifest.name_patterns import matches
from alongside.model.packages import Packages
from alongside.project.platform import Platform
from alongside.project.versions import version_of

_TABLE = "current.toml"
_PRE_RELEASE = re.compile(
    r"(?<![a-z])(?:alpha|beta|canary|cr|dev|ea|m|next|nightly|pre|preview|rc|snapshot)(?![a-z])",
    re.IGNORECASE,
)


def version_for(context: Context, manifest: Manifest, package: str) -> str | None:
    """Return the installed or locked release or, if the format needs one, the newest that fits.

    A pin to the newest could clash with the other pins, so where a bare name will do, it does.
    """
    project, packages = context.project, context.model.catalogue.packages
    release = project.platform.release(package) if project else None
    if release and not release.local and version_of(release.version):
        return release.version.lstrip("vV")
    if not manifest.needs_version or packages.is_private(package):
        return None
    newest = packages.version(package)
    if _PRE_RELEASE.search(newest or "") or (
        project and not _takes_newest(project.platform, packages, package)
    ):
        newest = None
    if project:
        newest = project.platform.fitting_version(package, newest)
    return manifest.fitting_version(package, newest, project.manifests if project else ())


def _takes_newest(platform: Platform, packages: Packages, package: str) -> bool:
    """Return whether the language is current, and each framework that the package builds on."""
    table = platform.data.toml(_TABLE) if platform.data.has(_TABLE) else {}
    if "language" in table and not platform.language_versions.is_at_least((*table["language"],)):
        return False
    needs = {*packages.peers(package), *packages.requires(package)}
    for framework, facts in table.get("frameworks", {}).items():
        if framework in needs or matches(package, facts["extensions"]):
            major = platform.major(framework)
            newest = version_of(packages.version(framework) or "") or (0,)
            if major is not None and major < facts.get("since", newest[0]):
                return False
    return True
