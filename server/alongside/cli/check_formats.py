"""How `alongside check` prints its findings."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from alongside import __version__
from alongside.advice.check import Finding
from alongside.cli.output import note, print_json, printable
from alongside.kinds import Kind

_SARIF_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_TITLES = {
    Kind.UNDECLARED: "An imported package is not declared",
    Kind.UNRESOLVED: "Nothing known provides an import",
    Kind.MALICIOUS: "A dependency has been reported as malicious",
    Kind.TYPO: "A dependency's name is mistyped",
    Kind.BROKEN: "A manifest cannot be read",
    Kind.TRANSITIVE: "An imported package only comes with another",
    Kind.UNUSED: "A dependency is not used",
    Kind.MISPLACED: "Shipped code imports a development dependency",
    Kind.UNKNOWN: "A dependency is not a known package",
    Kind.RETIRED: "A dependency is retired",
    Kind.SKIPPED: "Something could not be checked",
}


def _text(findings: list[Finding]) -> None:
    for each in findings:
        place = f"{_shown(each.path)}:{each.line}:{each.column}"
        print(printable(f"{place}: {each.kind}: {each.message}"))
    if not findings:
        note("no problems found")


def _json(findings: list[Finding]) -> None:
    print_json(
        [
            each._asdict() | {"path": str(_shown(each.path)), "project": str(_shown(each.project))}
            for each in findings
        ]
    )


def _github(findings: list[Finding]) -> None:
    """Print workflow commands, which GitHub Actions shows as annotations."""
    for each in findings:
        file = _escaped(_shown(each.path).as_posix()).replace(":", "%3A").replace(",", "%2C")
        place = f"file={file},line={each.line},col={each.column},title={each.kind}"
        print(f"::{'error' if each.fails else 'notice'} {place}::{_escaped(each.message)}")


def _escaped(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _sarif(findings: list[Finding]) -> None:
    """Print a SARIF 2.1.0 log."""
    kinds = sorted({each.kind for each in findings})
    rules = [{"id": kind, "shortDescription": {"text": _TITLES[kind]}} for kind in kinds]
    run = {
        "tool": {"driver": {"name": "alongside", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [*map(_sarif_result, findings)],
    }
    print_json({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]})


def _sarif_result(finding: Finding) -> dict[str, object]:
    path = _shown(finding.path)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    region = {"startLine": finding.line, "startColumn": finding.column}
    # In a message, square brackets make a link and braces a placeholder.
    escapes = {"[": "\\[", "]": "\\]", "{": "{{", "}": "}}"}
    return {
        "ruleId": finding.kind,
        "level": "error" if finding.fails else "note",
        "message": {"text": finding.message.translate(str.maketrans(escapes))},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
    }


def _shown(path: Path) -> Path:
    here = Path.cwd()
    return path.relative_to(here) if path.is_relative_to(here) else path


PRINTERS: dict[str, Callable[[list[Finding]], None]] = {
    "text": _text,
    "json": _json,
    "github": _github,
    "sarif": _sarif,
}
