"""A package's version, latest release and licence. The project's own files outrank the pack."""

from typing import NamedTuple

from alongside.advice.context import Context
from alongside.advice.licences import Copyleft, KnownLicence, copyleft_of, known_licences
from alongside.project.platform import Platform
from alongside.project.versions import is_before, version_of


class Facts(NamedTuple):
    """Each field is that of `Explanation`."""

    version: str | None = None
    locked: bool = False
    summary: str | None = None
    latest: str | None = None
    released: str | None = None
    date: str | None = None
    licence: str | None = None
    licence_version: str | None = None
    licence_change: str | None = None
    copyleft: Copyleft | None = None


def own_facts(context: Context, package: str) -> Facts:
    """Return what the installed package and the lock file say."""
    project = context.project
    release = project.platform.release(package) if project else None
    if project is None or release is None:
        return Facts()
    installed = project.installed(package)
    return Facts(
        version=release.version or None,
        locked=installed is None and bool(release.version),
        summary=installed.summary if installed else None,
        licence=release.licence,
        copyleft=copyleft_of(release.licence or ""),
    )


def public_facts(context: Context, package: str, library: int | None) -> Facts:
    """Return a public package's facts. `library` is the one whose main package it is, if any."""
    facts, model = own_facts(context, package), context.model
    platform = context.project.platform if context.project else None
    if platform and (release := platform.release(package)) and release.local:
        return facts
    about = None if library is None else model.metadata.about(library)
    listed = model.catalogue.packages.version(package)
    facts = facts._replace(date=model.metadata.date)
    if model.catalogue.packages.is_newest(package) and not _has_later(platform, package, listed):
        facts = facts._replace(latest=listed, released=about.released if about else None)
    if known := known_licences(context.language).get(context.language.normalise_package(package)):
        facts = _with_known_licence(facts, known, platform, package)
    elif about and about.licence and not facts.licence:
        is_meant = listed == (facts.version or facts.latest)
        facts = facts._replace(licence=about.licence, licence_version=None if is_meant else listed)
    return facts._replace(copyleft=copyleft_of(facts.licence or ""))


def _has_later(platform: Platform | None, package: str, listed: str | None) -> bool:
    """Return whether the project's files show a release after the `listed` one."""
    version = version_of(listed or "")
    if platform is None or version is None:
        return False
    releases = platform.release(package), platform.locked(package)
    seen = [version_of(release.version) for release in releases if release]
    seen.append(platform.declared_range(package).lowest)
    return any(is_before(version, other) for other in seen if other)


def _with_known_licence(
    facts: Facts, known: KnownLicence, platform: Platform | None, package: str
) -> Facts:
    since = version_of(known.since or "")
    if since is None:
        return facts._replace(licence=facts.licence or known.licence)
    if version := version_of(facts.version or ""):
        is_earlier = is_before(version, since)
    else:
        is_earlier = platform is not None and not platform.is_at_least(package, since)
    return facts._replace(
        licence=facts.licence or (known.earlier if is_earlier else known.licence),
        licence_change=f"The licence changed in version {known.since}, "
        f"from {known.earlier} to {known.licence}.",
    )
