"""`alongside suggest`"""

from argparse import Namespace
from pathlib import Path

from alongside.advice.situation import with_libraries
from alongside.advice.suggest import suggest
from alongside.cli.output import print_json, print_table
from alongside.cli.paths import situation_at
from alongside.languages import LANGUAGES


def run(arguments: Namespace) -> int:
    if arguments.libraries is None:
        situation = situation_at(arguments.path or Path(), arguments.language)
    else:
        situation = with_libraries(arguments.language or LANGUAGES[0], arguments.libraries)
    suggestions = suggest(situation, arguments.count)
    if arguments.json:
        print_json(suggestions)
    else:
        rows = [(each.library, each.package or "?", each.reason) for each in suggestions]
        print_table([("LIBRARY", "PACKAGE", "WHY"), *rows])
    return 0
