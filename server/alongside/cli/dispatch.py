"""Runs the chosen command, and turns what goes wrong into one line and an exit status."""

import gc
import io
import os
import sys
from importlib import import_module

from alongside.cli.arguments import parse_arguments
from alongside.cli.output import CommandError, note

_QUERIES = "suggest", "explain", "search", "alternatives", "analogy"
_ERROR = 2
# A shell reports 128 and the signal's number for a program that the signal ends.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def dispatch() -> int:
    # A console in a legacy encoding gets escapes for what it cannot show.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Start-up makes many objects and little garbage, so it need not be collected as often.
    gc.set_threshold(100_000)
    arguments = parse_arguments()
    try:
        status: int = import_module(f"alongside.cli.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return _PIPE_CLOSED
    except OSError as error:
        note(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        _drop_output()
        return _ERROR
    except _explained_errors() as error:
        note(str(error))
        return _ERROR
    if arguments.command in _QUERIES:
        os._exit(status)  # Taking the interpreter apart would add a tenth to the time.
    return status


def _explained_errors() -> tuple[type[Exception], ...]:
    """The errors whose message is meant for the user. Only a failing run pays for the imports."""
    from alongside.advice.feedback import FeedbackError
    from alongside.api import PackError, QuestionError, UnknownLibraryError

    return CommandError, FeedbackError, PackError, QuestionError, UnknownLibraryError


def _drop_output() -> None:
    """Keep Python from failing again as it flushes the output at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
