"""`alongside check`"""

from argparse import Namespace

from alongside.advice.check import Finding, check
from alongside.advice.check.baseline import (
    BaselineError,
    new_findings,
    write_baseline,
)
from alongside.api.places import existing, open_workspace
from alongside.cli.check_formats import PRINTERS
from alongside.cli.output import CommandError, note

_FINDINGS = 1


def run(arguments: Namespace) -> int:
    try:
        findings, baseline = _findings(arguments), arguments.baseline
        if arguments.fix and _fix(findings):
            findings = _findings(arguments)
        if baseline and not baseline.exists():
            note(f"wrote {write_baseline(baseline, findings):,} accepted findings to {baseline}")
            findings = new_findings(baseline, findings)
    except BaselineError as error:
        raise CommandError(str(error)) from error
    PRINTERS["json" if arguments.json else arguments.format](findings)
    return _FINDINGS if any(finding.fails for finding in findings) else 0


def _findings(arguments: Namespace) -> list[Finding]:
    paths, baseline = [existing(path) for path in arguments.paths], arguments.baseline
    findings = check(open_workspace(), *paths, fail_on=arguments.fail_on, note=note)
    return new_findings(baseline, findings) if baseline and baseline.exists() else findings


def _fix(findings: list[Finding]) -> bool:
    """Return whether there was anything to declare."""
    from alongside.advice.check.fix import fix

    tried = False
    for remark in fix(open_workspace, findings):
        note(remark)
        tried = True
    return tried
