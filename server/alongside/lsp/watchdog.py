"""Ends the server when its editor has gone, whatever the main thread is doing."""

import os
import select
import signal
import sys
import time
from contextlib import suppress
from threading import Thread

import psutil

_CHECK_SECONDS = 2
_STUCK_PROCESSOR_SECONDS = 10


def exit_with_process(editor: int) -> None:
    """Watch the editor's process, whose children may keep our pipes open after it is killed."""
    # An editor outside our container has an id that means nothing here.
    with suppress(psutil.Error, ValueError, OverflowError):
        Thread(target=_watch_process, args=(psutil.Process(editor),), daemon=True).start()


def exit_when_unread(output: int) -> None:
    """Watch the other end of `output`, for an editor that gives no process id."""
    if sys.platform != "win32":
        Thread(target=_watch_output, args=(output,), daemon=True).start()


def _watch_process(editor: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        while editor.is_running() and editor.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_CHECK_SECONDS)
    os._exit(1)  # No exception would reach a main thread that is blocked in a read.


def _watch_output(output: int) -> None:
    poll = select.poll()
    poll.register(output, select.POLLHUP)
    while not poll.poll(0):
        # A call into C that never returns stops every Python thread, this one too. The timer is
        # then not renewed, and the system ends the process.
        signal.setitimer(signal.ITIMER_PROF, _STUCK_PROCESSOR_SECONDS)
        time.sleep(_CHECK_SECONDS)
    time.sleep(_CHECK_SECONDS)  # An orderly exit, with its own status, may be under way.
    os._exit(1)
