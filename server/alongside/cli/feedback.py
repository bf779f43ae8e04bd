"""`alongside feedback`"""

from argparse import Namespace

from alongside.advice.context import library_named
from alongside.advice.feedback import Rating, as_rows, read_feedback, record
from alongside.api.places import language_for, open_workspace
from alongside.cli.output import CommandError, note, print_json, print_table, printable
from alongside.model.store import load_model

_EFFECTS = {Rating.USEFUL: "will rank higher", Rating.NEVER: "will not be suggested"}


def run(arguments: Namespace) -> int:
    {"list": _list, "undo": _undo}.get(arguments.action, _judge)(arguments)
    return 0


def _list(arguments: Namespace) -> None:
    rows = as_rows(read_feedback())
    if arguments.json:
        print_json(rows)
    else:
        print_table([("LANGUAGE", "LIBRARY", "VERDICT"), *(list(row.values()) for row in rows)])


def _judge(arguments: Namespace) -> None:
    language, library = _library(arguments)
    verdict = Rating(arguments.action)
    record(language, library, verdict)
    print(f"The {language} library {library} {_EFFECTS[verdict]}.")


def _undo(arguments: Namespace) -> None:
    feedback = read_feedback()
    # What the list shows can be taken back by that name, even if the model has since lost it.
    languages = [arguments.language.name] if arguments.language else feedback
    listed = [name for name in languages if arguments.library in feedback.get(name, ())]
    language, library = (listed[0], arguments.library) if len(listed) == 1 else _library(arguments)
    if library not in feedback.get(language, ()):
        raise CommandError(f"there is no feedback on the {language} library {library}")
    record(language, library, None)
    print(printable(f"Your feedback on the {language} library {library} is undone."))


def _library(arguments: Namespace) -> tuple[str, str]:
    language = arguments.language or language_for([arguments.library], open_workspace(), note)
    library = library_named(language, arguments.library)
    return language.name, load_model(language.name).catalogue.names[library]
