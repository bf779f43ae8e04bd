"""`alongside explain`"""

from argparse import Namespace
from pathlib import Path

from alongside.advice.explain import Explanation, explain
from alongside.advice.situation import with_libraries
from alongside.advice.suggest import percentage, repositories
from alongside.cli.output import print_json, print_table
from alongside.cli.paths import open_workspace
from alongside.languages import LANGUAGES


def run(arguments: Namespace) -> int:
    language = arguments.language or LANGUAGES[0]
    # The current project says what is declared and installed. Its files need not be read.
    project = open_workspace().project_of(Path.cwd(), language)
    situation = with_libraries(language, [])
    context = situation.context._replace(declared=project.declared)
    situation = situation._replace(context=context, project=project)
    explanation = explain(situation, arguments.library, arguments.count)
    if arguments.json:
        print_json(explanation)
        return 0
    print_table([(label, value) for label, value in _facts(explanation) if value])
    if explanation.companions:
        rows = [
            (
                each.library + " (private)" * each.private,
                each.package or "?",
                f"{percentage(each.together, each.total)} ({each.together:,} of {each.total:,})",
            )
            for each in explanation.companions
        ]
        print()
        print_table([("GOES WITH", "PACKAGE", "IN ITS PROJECTS"), *rows])
    return 0


def _facts(explanation: Explanation) -> list[tuple[str, str | None]]:
    package = "the standard library" if explanation.standard else explanation.package
    successor = f"; its successor is {explanation.successor}" if explanation.successor else ""
    return [
        ("Library", explanation.library),
        ("Package", (package or "not known") + (" (declared)" if explanation.declared else "")),
        ("Installed", explanation.version),
        ("Summary", explanation.summary),
        ("Import", explanation.statement),
        ("Status", "private" if explanation.private else explanation.status + successor),
        # No manifest names the standard library, so its count would look small beside others.
        ("Used in", None if explanation.standard else repositories(explanation.repositories)),
    ]
