"""One Python requirement, such as `requests[socks]>=2.31; python_version < "3.13"`."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from os.path import normpath
from pathlib import Path

from alongside.deadline import check_time
from alongside.ecosystems.python import ecosystem
from alongside.ecosystems.python.data import DATA
from alongside.manifest.bindings import DIRECT
from alongside.manifest.manifest import Manifest, ManifestError
from alongside.source.imports import Import

PYTHON = ecosystem.PYTHON.language
TEST_LISTS = ("test", "tests", "testing", "dev", "develop", "development", "local")
"""The usual names of development lists, the best place for a test's dependency first."""
# Beside these, a file such as requirements-gpu.txt serves one special use.
_MAIN = {"pyproject", "pipfile", "requirements", "base", "common", "main", "setup"}
# These often include a main list, and add what only a server needs.
_DEPLOYED = {"app", "core", "default", "prod", "production", "runtime"}

NAME = re.compile(r"[A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?", re.ASCII)

_START = re.compile(
    r"\s*+(?P<name>(?:[A-Za-z0-9][\w.-]*+)?)\s*+(?:\[[^\]]*\]\s*+)?\(?\s*+"
    r"(?P<next>[=~>]=|[@=<>!~;\[\\]|--|$)",
    re.ASCII,
)
_INCLUDE = re.compile(
    r"(?:-r|--requirement\b|(?P<constraints>-c|--constraint\b))[\s=]*(?:file:(?!/))?"
    r"""["']?(?P<name>(?:[^"'\s]|\s(?!-))+)"""
)
# Where a path or an address may give its package's name away, the surest first.
_LOCATED_NAMES = (
    r"[#&]egg=(\w[\w.-]*?)(?:-\d[\w.]*)?(?![\w.-])",
    r"^(?:-e|--editable)\s+(\w[\w.-]*)(?:\[[^\]]*\])?\s*@",
    r"(?:^|[/\\\s])(\w[\w-]*?)-\d[^/\s]*\.(?:whl|tar|tgz|zip)",
    r"/(\w[\w.-]*)/(?:archive|tarball|zipball)/",
    r"/(\w[\w.-]*?)\.git\b",
    r"/(\w[\w.-]*)(?:@[^/\s]*|\[[^\]]*\])?/?$",
)
# Most requirements are this plain, and a manifest of them spares the real parser's import.
_BOUND = r"(?:(?:[=!<>]=|[<>]) ?\d+(?:\.\d+)*|~= ?\d+(?:\.\d+)+)"
_PLAIN = re.compile(
    rf"{NAME.pattern}(?:\[{NAME.pattern}(?:, ?{NAME.pattern})*\])?(?: ?{_BOUND}(?:, ?{_BOUND})*)?",
    re.ASCII,
)
_LONGEST_REQUIREMENT = 50_000
_LONGEST_PLACE = 1_000
_ARCHIVE = re.compile(r"\.(?:whl|zip|tgz|tar(?:\.\w+)?)$", re.IGNORECASE)
_DEVELOPMENT = re.compile(
    r"(?<![a-z])(?:dev|devel|develop|development|tests?|testing|docs?|lint|linting|typing|ci|local)"
    r"(?![a-z])",
    re.IGNORECASE,
)

# The names of a list for what tests import, the most specific first.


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
    check_time()
    is_short = len(requirement) <= _LONGEST_REQUIREMENT
    if not (is_short and (_PLAIN.fullmatch(requirement) or _is_valid(requirement))):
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

    @property
    def project_folder(self) -> Path:
        folder = self.path.parent
        return folder.parent if folder.name.lower() == "requirements" else folder

    @property
    def priority(self) -> int | None:
        words = re.split(r"[-_.]", self.path.stem.lower())
        if self.dev:
            return next((rank for rank, label in enumerate(TEST_LISTS) if label in words), None)
        return 0 if words[-1] in _MAIN else 1 if words[-1] in _DEPLOYED else 2

    def may_supply(self, package: str, imported: Import) -> bool:
        """A fork or a build from elsewhere tends to keep the name within its own."""
        module = PYTHON.normalise_package(imported.module.partition(".")[0])
        names = (f"-{d.package}-" for d in self.dependencies if not d.from_registry)
        return any(f"-{module}-" in name or f"-{package}-" in name for name in names)

    def installed_with(self, family: Sequence[Manifest]) -> list[Manifest]:
        """A sibling file's lines mean nothing here, unless this one includes it.

        A list that a pyproject.toml reads is subject to that file's sources.
        """
        waiting = {other.path: other for other in family if other.path != self.path}
        found: list[Manifest] = [self]
        for manifest in found:
            found += (waiting.pop(path) for path in manifest.includes if path in waiting)
        return found + [m for m in waiting.values() if m.manager and self.path in m.includes]

    def _declare(self, start: int, end: int, dev: bool, from_registry: bool = True) -> None:
        super()._declare(start, end, dev, from_registry)
        if not from_registry:
            self.bindings.setdefault(self._entries[-1].package, DIRECT)

    def _note_requirement(self, start: int, end: int) -> None:
        """Record a requirement that is no dependency, such as a constraint."""
        match = _START.match(self._view, start, end)
        if match and match["name"] and match["next"] != "@":
            self._note_indirect(*match.span("name"))

    def _include(self, name: str) -> None:
        check_time()
        if "://" in name or "${" in name:
            self.complete = False
        else:
            self.includes = [*self.includes, Path(normpath(self.path.parent / name.strip()))]

    def _read_pip_line(self, text: str, start: int, end: int, dev: bool) -> bool:
        """Record a line in pip's syntax. True if it is a requirement that starts with a name."""
        check_time()
        if include := _INCLUDE.match(text):
            (self._link if include["constraints"] else self._include)(include["name"])
        elif self._declare_requirement(start, end, dev):
            return True
        elif not text.startswith("-") or text.startswith(("-e", "--editable")):
            place = self._view[start : min(end, start + _LONGEST_PLACE)]
            matches = (re.search(pattern, place) for pattern in _LOCATED_NAMES)
            if match := next(filter(None, matches), None):
                self._declare(start + match.start(1), start + match.end(1), dev, False)
            else:
                self.has_unnamed |= not re.fullmatch(
                    r"(?:-e +|--editable +)?\./?(?:\[.*\])?\s*", text
                )
        return False

    def _declare_requirement(self, start: int, end: int, dev: bool) -> bool:
        """Record the requirement in that span. False if it is a bare path or address instead."""
        check_time()
        match = _START.match(self._view, start, end)
        if not match or _ARCHIVE.search(match["name"]) or (match["next"] and not match["name"]):
            return False
        self._declare(*match.span("name"), dev, from_registry=match["next"] != "@")
        return True


def from_conda(package: str) -> str:
    """Return a conda package's name on PyPI, which is not always the same."""
    return str(DATA.toml("conda_names.toml").get(package, package))
