"""A bound on the time that one question about one file can take.

Sizes alone cannot give it: a grammar recovers from some errors in quadratic time. The clock is the
thread's processor time, so a busy machine changes no answer.
"""

import gc
from collections.abc import Callable
from contextvars import ContextVar
from time import thread_time
from typing import TypeVar

from alongside.limits import DEADLINE_SECONDS

Result = TypeVar("Result")

_OLDEST_GENERATION = 2
_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


class _Clock:
    """It stands still for a full garbage collection, whose length is no fault of the file's."""

    def __init__(self) -> None:
        self._stopped_at = self._stopped_for = 0.0
        gc.callbacks.append(self._note_collection)

    def now(self) -> float:
        return thread_time() - self._stopped_for

    def _note_collection(self, phase: str, details: dict[str, int]) -> None:
        if details["generation"] < _OLDEST_GENERATION:
            return
        if phase == "start":
            self._stopped_at = thread_time()
        else:
            self._stopped_for += thread_time() - self._stopped_at


_clock = _Clock()


class TooSlowError(Exception):
    """Raised only inside `in_time`, which catches it."""


def in_time(
    work: Callable[[], Result], otherwise: Callable[[], Result], seconds: float = DEADLINE_SECONDS
) -> Result:
    """Inside another call, `work` is part of that call's work, and is given up with it."""
    if _deadline.get() is not None:
        return work()
    token = _deadline.set(_clock.now() + seconds)
    try:
        return work()
    except TooSlowError:
        pass
    finally:
        _deadline.reset(token)
    return otherwise()


def is_overdue() -> bool:
    deadline = _deadline.get()
    return deadline is not None and _clock.now() > deadline


def give_up() -> None:
    """For work that is known to be too slow before it starts. Outside `in_time`, it goes ahead."""
    if _deadline.get() is not None:
        raise TooSlowError


def check_time() -> None:
    """For each loop whose length the text decides."""
    if is_overdue():
        raise TooSlowError
