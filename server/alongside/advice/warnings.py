"""The warnings about a manifest: broken syntax, and malicious, mistyped or retired packages."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from alongside.advice.typos import meant_by
from alongside.kinds import Kind
from alongside.model.store import load_model
from alongside.text import line_end

if TYPE_CHECKING:
    from collections.abc import Collection

    from alongside.manifest import Manifest
    from alongside.model.catalogue import Catalogue
    from alongside.model.packages import Packages
    from alongside.workspace import Project


__all__ = [
    "Kind",
    "ManifestWarning",
    "Verdict",
    "is_ignored",
    "is_public",
    "is_unknown",
    "judge",
    "package_behind",
    "warnings_for",
]


class ManifestWarning(NamedTuple):
    """`replacement` is the name that was probably meant, to be put in the span."""

    kind: Kind
    start: int
    end: int
    message: str
    replacement: str | None = None
    package: str = ""


class Verdict(NamedTuple):
    kind: Kind
    message: str
    replacement: str | None = None


def warnings_for(manifest: Manifest, project: Project | None) -> list[ManifestWarning]:
    if manifest.problem:
        start = manifest.problem_offset
        return [
            ManifestWarning(Kind.BROKEN, start, line_end(manifest.text, start), manifest.problem)
        ]
    packages = load_model(manifest.language.name).catalogue.packages
    declared = {d.package for d in manifest.dependencies}
    warnings = []
    for dependency in sorted({*manifest.dependencies, *manifest.indirect}, key=lambda d: d.start):
        package, start, end, _, from_registry = dependency
        verdict = judge(packages, package, declared) if from_registry else None
        if verdict is None or package == manifest.name or is_ignored(manifest.text, start):
            continue
        # Neither a compiled list nor an override says that the project chose the package.
        if verdict.kind is Kind.RETIRED and (manifest.generated or dependency in manifest.indirect):
            continue
        if is_public(package, verdict.kind, manifest, project):
            replacement = _as_written(verdict, package, manifest.text[start:end])
            if manifest.generated or (
                replacement in declared and not _can_repeat(manifest, start, end, replacement)
            ):
                replacement = None
            warnings.append(
                ManifestWarning(verdict.kind, start, end, verdict.message, replacement, package)
            )
    return warnings


def _can_repeat(manifest: Manifest, start: int, end: int, package: str) -> bool:
    """Whether a declared package may be named in that span too. A table's key cannot."""
    result = type(manifest)(manifest.path, manifest.text[:start] + package + manifest.text[end:])
    return not result.error and len(result.dependencies) == len(manifest.dependencies)


def _as_written(verdict: Verdict, package: str, written: str) -> str | None:
    """Return the replacement for the span, which in Maven holds the name without its group."""
    elsewhere = package.removesuffix(written) if package.endswith(written) else ""
    meant = verdict.replacement
    return meant.removeprefix(elsewhere) if meant and meant.startswith(elsewhere) else None


def is_ignored(text: str, offset: int) -> bool:
    """Whether a comment after `offset` asks for silence about its line."""
    return "alongside: ignore" in text[offset : line_end(text, offset)]


def judge(packages: Packages, package: str, declared: Collection[str]) -> Verdict | None:
    """Return what is wrong with a public package's name, listed beside `declared`, if anything."""
    if packages.is_private(package):
        return None
    name = packages.spelled(package)
    if packages.is_malicious(package):
        meant = meant_by(packages, package, ())
        question = f" Did you mean {meant}?" if meant else ""
        return Verdict(Kind.MALICIOUS, f"{name} has been reported as malicious.{question}", meant)
    if retirement := packages.retired(package):
        successor = retirement.successor
        advice = f" Its successor is {packages.spelled(successor)}." if successor else ""
        return Verdict(Kind.RETIRED, f"{name} is retired.{advice}")
    if not packages.exists(package) and (meant := meant_by(packages, package, declared)):
        meant = packages.spelled(meant)
        return Verdict(Kind.TYPO, f"{package} is not a known package. Did you mean {meant}?", meant)
    return None


def is_unknown(catalogue: Catalogue, project: Project | None, package: str) -> bool:
    """Return whether nothing shows that a package exists: neither a table nor a lock file."""
    packages = catalogue.packages
    if packages.exists(package) or packages.is_private(package):
        return False
    if any(catalogue.packaged[library] for library in catalogue.for_package(package)):
        return False
    if project is None:
        return True
    compiled = (d for m in project.manifests if m.generated or m.has_hashes for d in m.dependencies)
    return not (project.platform.locked(package) or any(d.package == package for d in compiled))


def package_behind(catalogue: Catalogue, name: str) -> str | None:
    """Return the package of which `name` is only the import name. Strangers register those."""
    module = catalogue.id_of(name)
    if module is None or any(catalogue.packaged[each] for each in catalogue.for_package(name)):
        return None
    return catalogue.library(module).package


def is_public(package: str, kind: Kind, manifest: Manifest, project: Project | None) -> bool:
    """Whether the public index may be asked for the package, and is what the name stands for."""
    binding = manifest.binding_of(package, project.manifests if project else ())
    if binding and binding.exclusive:
        return False
    if project and project.has_member(package):
        return kind is Kind.MALICIOUS and not project.links_member(package, manifest)
    if project is None or kind not in (Kind.TYPO, Kind.UNKNOWN):
        return True
    # A name that the project has is no typo. Malware is fetched whatever the project has.
    names = {package, package.replace("-", "_")}
    return not (project.installed(package) or any(project.is_first_party(n, None) for n in names))
