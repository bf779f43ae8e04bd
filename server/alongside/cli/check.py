"""`alongside check`"""

from argparse import Namespace
from pathlib import Path

from alongside.advice.check import Finding, check
from alongside.api.places import existing, open_workspace
from alongside.cli.output import note, print_json, printable

_FINDINGS = 1


def run(arguments: Namespace) -> int:
    paths = [existing(path) for path in arguments.paths]
    findings = check(open_workspace(), *paths)
    if arguments.json:
        print_json([{**finding._asdict(), "path": _shown(finding)} for finding in findings])
    else:
        for each in findings:
            print(
                printable(f"{_shown(each)}:{each.line}:{each.column}: {each.kind}: {each.message}")
            )
        if not findings:
            note("no problems found")
    return _FINDINGS if any(finding.fails for finding in findings) else 0


def _shown(finding: Finding) -> str:
    path, here = finding.path, Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
