"""What is wrong in a manifest. Only what is sure is said."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from alongside.advice.warnings_typos import meant_by
from alongside.model.store import load_model
from alongside.text import line_end

if TYPE_CHECKING:
    from collections.abc import Collection

    from alongside.manifests import Manifest
    from alongside.model.packages import Packages
    from alongside.workspace import Project


class Kind(StrEnum):
    BROKEN = "broken"
    MALICIOUS = "malicious"
    TYPO = "typo"
    RETIRED = "retired"


class Concern(NamedTuple):
    """`replacement` is the name that was probably meant, to be put in the span."""

    kind: Kind
    start: int
    end: int
    message: str
    replacement: str | None = None


class Verdict(NamedTuple):
    kind: Kind
    message: str
    replacement: str | None = None


def warnings_for(manifest: Manifest, project: Project | None) -> list[Concern]:
    if manifest.problem:
        start = manifest.problem_offset
        return [Concern(Kind.BROKEN, start, line_end(manifest.text, start), manifest.problem)]
    packages = load_model(manifest.language.name).catalogue.packages
    family = [manifest, *(project.manifests if project else ())]
    declared = {d.package for d in manifest.dependencies}
    concerns = []
    for package, start, end, _, from_registry in manifest.dependencies:
        verdict = judge(packages, package, declared) if from_registry else None
        if verdict is None or package == manifest.name or is_ignored(manifest.text, start):
            continue
        if verdict.kind is Kind.RETIRED:
            # Whoever compiled the list did not choose what the dependencies depend on.
            wanted = not manifest.generated
        elif verdict.kind is Kind.MALICIOUS and verdict.replacement:
            wanted = True
        else:
            wanted = not _may_be_private(package, verdict.kind, family, project)
        if wanted:
            written = manifest.text[start:end]
            replacement = None if manifest.generated else _as_written(verdict, package, written)
            concerns.append(Concern(verdict.kind, start, end, verdict.message, replacement))
    return concerns


def _as_written(verdict: Verdict, package: str, written: str) -> str | None:
    """The span may hold only the end of a name, as in Maven, whose group is written elsewhere."""
    elsewhere = package.removesuffix(written) if package.endswith(written) else ""
    meant = verdict.replacement
    return meant.removeprefix(elsewhere) if meant and meant.startswith(elsewhere) else None


def is_ignored(text: str, offset: int) -> bool:
    """Whether a comment after `offset` asks for silence about its line."""
    return "alongside: ignore" in text[offset : line_end(text, offset)]


def judge(packages: Packages, package: str, declared: Collection[str]) -> Verdict | None:
    """What to say of a public package's name, listed beside `declared`."""
    if packages.is_private(package):
        return None
    name = packages.spelled(package)
    if packages.is_malicious(package):
        meant = meant_by(packages, package, declared)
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


def _may_be_private(
    package: str, kind: Kind, family: list[Manifest], project: Project | None
) -> bool:
    if any(manifest.may_be_private(package) for manifest in family):
        return True
    if project is None:
        return False
    if kind is Kind.TYPO and project.installed(package):  # Malware installs too, unlike a slip.
        return True
    return any(project.is_first_party(name, None) for name in {package, package.replace("-", "_")})
