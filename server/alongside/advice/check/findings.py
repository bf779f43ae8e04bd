"""A finding, and whether the team has asked not to hear of it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from alongside.advice.warnings import ManifestWarning
from alongside.kinds import FAILING, Kind
from alongside.manifest import Manifest
from alongside.manifest.formatting import line_starts
from alongside.workspace import Project


class Finding(NamedTuple):
    """Lines and columns count from one. A finding that is only a hint does not `fail`.

    `package` is what it is about: for `unresolved`, the module. It may be empty.
    `project` is the project's folder, or the script that declares its own dependencies.
    """

    path: Path
    line: int
    column: int
    kind: Kind
    message: str
    fails: bool
    package: str
    project: Path
    dev: bool = False
    """An undeclared package is needed only for development."""


def finding_at(
    path: Path, place: tuple[int, int], kind: Kind, message: str, package: str, project: Path
) -> Finding:
    return Finding(path, *place, kind, message, kind in FAILING, package, project)


def in_manifest(manifest: Manifest, warning: ManifestWarning) -> Finding:
    [place] = positions(manifest.text, [warning.start])
    return finding_at(
        manifest.path, place, warning.kind, warning.message, warning.package, manifest.path.parent
    )


def positions(text: str, offsets: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Yield each offset's line and column."""
    starts = line_starts(text[: max(offsets, default=0) + 1])
    for offset in offsets:
        line = bisect_right(starts, offset)
        yield line, max(1, offset - starts[line - 1] + 1 - (line == 1 and text[:1] == "\ufeff"))


def is_silenced(project: Project, kind: Kind, package: str) -> bool:
    """Return whether the team's configuration ignores a finding. No pattern hides malware."""
    normalise = project.language.normalise_package
    for ignored_kind, name in project.team_config.ignored_findings:
        if ignored_kind == kind and name == "*":
            return True
        if package and ignored_kind in (kind, None):
            if normalise(name) == normalise(package):
                return True
            is_pattern = "*" in name and (kind is not Kind.MALICIOUS or ignored_kind == kind)
            if is_pattern and fnmatchcase(normalise(package), normalise(name)):
                return True
    return False
