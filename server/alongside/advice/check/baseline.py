"""A file of the findings that a project has accepted for now, so that only new ones fail."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from alongside.advice.check.findings import Finding
from alongside.atomic import write_atomically
from alongside.kinds import Kind

_FIELDS = "project", "kind", "package"


class BaselineError(ValueError):
    """The file is no baseline. The message names it."""


def write_baseline(path: Path, findings: Iterable[Finding]) -> int:
    """Return how many entries were written. Malware is never accepted."""
    keys = sorted({_key(path, each) for each in findings if each.kind is not Kind.MALICIOUS})
    entries = [dict(zip(_FIELDS, key, strict=True)) for key in keys]
    write_atomically(path, f"{json.dumps({'findings': entries}, indent=2)}\n".encode())
    return len(entries)


def read_baseline(path: Path) -> set[tuple[str, ...]]:
    """Return the keys of the accepted findings. Raises OSError and BaselineError."""
    try:
        entries = json.loads(path.read_bytes())["findings"]
        return {tuple(entry[field] for field in _FIELDS) for entry in entries}
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise BaselineError(f"{path} is not a baseline that `alongside check` wrote") from error


def new_findings(path: Path, findings: Iterable[Finding]) -> list[Finding]:
    """Return those that the baseline lacks."""
    accepted = read_baseline(path)
    return [each for each in findings if _key(path, each) not in accepted]


def _key(baseline: Path, finding: Finding) -> tuple[str, ...]:
    """No line is in it, so that a finding stays accepted when code moves within its project."""
    place = finding.project if finding.package else finding.path
    relative = Path(os.path.relpath(place, baseline.absolute().parent)).as_posix()
    return relative, finding.kind.value, finding.package
