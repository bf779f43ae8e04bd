"""Chooses and runs a command of `alongside`."""

import gc
import os
import sys
from importlib import import_module

from alongside.cli.arguments import parse_arguments
from alongside.cli.output import CommandError
from alongside.home import restrict_stored_files

_QUERIES = "suggest", "explain", "search", "alternatives", "analogy", "vet", "check"


def dispatch() -> int:
    # Start-up makes many objects and little garbage, so it need not be collected as often.
    gc.set_threshold(100_000)
    arguments = parse_arguments()
    restrict_stored_files()
    try:
        status: int = import_module(f"alongside.cli.{arguments.command}").run(arguments)
    except _explained_errors() as error:
        raise CommandError(error) from error
    if arguments.command in _QUERIES:
        sys.stdout.flush()
        os._exit(status)  # Taking the interpreter apart would add a tenth to the time.
    return status


def _explained_errors() -> tuple[type[Exception], ...]:
    """The errors whose message is meant for the user. Only a failing run pays for the imports."""
    from alongside.advice.feedback import FeedbackError
    from alongside.api import PackError, QuestionError, UnknownLibraryError

    return FeedbackError, PackError, QuestionError, UnknownLibraryError
