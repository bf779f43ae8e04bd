"""Runs `alongside` or `alongside-train`, and turns any failure into one line and an exit status."""

import io
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from alongside.cli.output import CommandError, note

_ERROR = 2
# A shell reports 128 and the signal's number for a program that the signal ends.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def run_program(name: str, module: str) -> int:
    """The exit status of `module.dispatch()`. It is never 1, a finding, because of a failure."""
    # An exception raised in the middle of an import is often printed, or turned into another.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _exit_at_once)
    try:
        _prepare_streams()
        status: int = import_module(module).dispatch()
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    except Exception as error:
        with suppress(Exception):  # With no memory or no standard error, the status must do.
            note(_describe(error), name)
        return _ERROR
    finally:
        _drop_unwritable_output()


def raise_on_interrupt() -> None:
    """From now on Ctrl-C raises `KeyboardInterrupt`, for a command that has to clean up."""
    if signal.getsignal(signal.SIGINT) is _exit_at_once:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _exit_at_once(*_: object) -> NoReturn:
    os._exit(_INTERRUPTED)


def _describe(error: Exception) -> str:
    match error:
        case MemoryError():
            return "out of memory"
        case OSError() if error.filename:
            return f"{error.filename}: {error.strerror}"
        case OSError() | CommandError():
            return str(error)
    if sys.flags.dev_mode:
        sys.excepthook(type(error), error, error.__traceback__)
    summary = str(error).strip().partition("\n")[0]
    return f"unexpected {type(error).__name__}: {summary} (PYTHONDEVMODE=1 shows where)"


def _prepare_streams() -> None:
    """Put the null device in place of each closed stream, whose descriptor a file would take."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, errors="replace"))  # noqa: PTH123, SIM115
            os.set_inheritable(getattr(sys, name).fileno(), True)
    # A console in a legacy encoding gets escapes for what it cannot show.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _drop_unwritable_output() -> None:
    """Keep Python from failing again, with a status of its own, as it flushes at exit."""
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
