"""One Python requirement, such as `requests[socks]>=2.31; python_version < "3.13"`."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from alongside.languages.python import Python
from alongside.manifests.manifest import Manifest, ManifestError

PYTHON = Python()
NAME = re.compile(r"[A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?", re.ASCII)

_START = re.compile(
    r"\s*(?P<name>(?:[A-Za-z0-9][\w.-]*+)?)\s*(?:\[[^\]]*\]\s*)?\(?\s*"
    r"(?P<next>[=~>]=|[@=<>!~;\[\\]|--|$)",
    re.ASCII,
)
_ARCHIVE = re.compile(r"\.(?:whl|zip|tgz|tar(?:\.\w+)?)$", re.IGNORECASE)
_DEVELOPMENT = re.compile(
    r"(?<![a-z])(?:dev|devel|develop|development|tests?|testing|docs?|lint|linting|typing|ci|local)"
    r"(?![a-z])",
    re.IGNORECASE,
)

# The names of a list for what tests import, the most specific first.
TEST_LISTS = ("test", "tests", "testing", "dev", "develop", "development", "local")


def names_development(label: str) -> bool:
    """Whether a file or an extra of this name is for working on a project, not for running it."""
    return _DEVELOPMENT.search(label) is not None


def name_of(requirement: str) -> str:
    match = _START.match(requirement)
    return match["name"] if match else ""


def written_like(neighbours: Iterable[str], package: str, version: str | None) -> str:
    """`package`, constrained to `version` if most of its neighbours are constrained alike."""
    operators = Counter(m["next"] for m in map(_START.match, neighbours) if m and m["name"])
    for operator in ("==", ">=", "~="):
        if version and "." in version and 2 * operators[operator] > operators.total():
            return f"{package}{operator}{version}"
    return package


def validate_requirement(requirement: str, offset: int) -> None:
    if not _is_valid(requirement):
        shown = requirement if len(requirement) <= 60 else f"{requirement[:60]}..."
        hint = " (did you mean ==?)" if re.fullmatch(r"[\w.-]+ *= *\d[\w.]*", requirement) else ""
        raise ManifestError(f"{shown!r} is not a valid requirement{hint}", offset)


@lru_cache(maxsize=4096)  # Each keystroke in a manifest asks again about its other lines.
def _is_valid(requirement: str) -> bool:
    from packaging.requirements import InvalidRequirement, Requirement  # Takes 30 ms.

    try:
        Requirement(requirement)
    except (InvalidRequirement, RecursionError):
        return False
    return True


class PythonManifest(Manifest):
    language = PYTHON
    package_name = NAME

    def _declare_requirement(self, start: int, end: int, dev: bool) -> bool:
        """Record the requirement in that span. False if it is a bare path or address instead."""
        match = _START.match(self._view, start, end)
        if not match or _ARCHIVE.search(match["name"]) or (match["next"] and not match["name"]):
            return False
        self._declare(*match.span("name"), dev, from_registry=match["next"] != "@")
        return True
