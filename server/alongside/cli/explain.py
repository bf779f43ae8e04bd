"""`alongside explain`"""

from argparse import Namespace

from alongside import api
from alongside.advice.explain import Companion, Explanation
from alongside.advice.reasons import percentage, repositories
from alongside.advice.wording import (
    MODEL_WRITTEN,
    labelled_gist,
    latest_release,
    licence_with_terms,
)
from alongside.cli.answers import LabelledText, label, options, print_entries
from alongside.cli.output import print_json


def run(arguments: Namespace) -> int:
    explanation = api.explain(arguments.library, **options(arguments))
    if arguments.json:
        print_json(explanation)
        return 0
    print_entries([(name, [value]) for name, value in _facts(explanation) if value])
    if explanation.companions:
        print()
        heading = "GOES WITH", [f"WHAT ({MODEL_WRITTEN}) AND HOW OFTEN"]
        print_entries([heading, *map(_entry, explanation.companions)])
    return 0


def _facts(explanation: Explanation) -> list[tuple[str, str | None]]:
    package = "the standard library" if explanation.standard else explanation.package
    successor = f"; its successor is {explanation.successor}" if explanation.successor else ""
    if explanation.instead and not successor:
        successor = f", but dated; new projects choose {explanation.instead}"
    as_of = f", as of {explanation.date}" if explanation.date else ""
    release = latest_release(explanation)
    is_summary_enough = explanation.summary and not explanation.description
    return [
        ("Library", explanation.library),
        ("What", None if is_summary_enough else labelled_gist(explanation)),
        ("Summary", explanation.summary),
        ("Package", (package or "not known") + (" (declared)" if explanation.declared else "")),
        ("Locked" if explanation.locked else "Installed", explanation.version),
        ("Latest", release and release + as_of),
        ("Licence", licence_with_terms(explanation)),
        ("Note", explanation.licence_change),
        ("Import", explanation.statement),
        ("Status", "private" if explanation.private else explanation.status + successor),
        # No manifest names the standard library, so its count would look small beside others.
        ("Used in", None if explanation.standard else repositories(explanation.repositories)),
        ("Alternatives", ", ".join(explanation.alternatives)),
        ("Link", explanation.link),
    ]


def _entry(companion: Companion) -> LabelledText:
    together, total = companion.together, companion.total
    share = f"in {percentage(together, total)} of its projects ({together:,} of {total:,})"
    name = label(companion.library, companion.package)
    return name, [companion.description or "", "private; " * companion.private + share]
