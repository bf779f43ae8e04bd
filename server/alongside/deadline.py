"""A limit on the time that one request about one file can take.

Limits on size are not enough: a grammar recovers from some errors in quadratic time. The clock is
the thread's processor time, so a busy machine changes no answer.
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
    """Raised only inside `with_deadline`, which catches it."""


def with_deadline(
    work: Callable[[], Result], otherwise: Callable[[], Result], seconds: float = DEADLINE_SECONDS
) -> Result:
    """Return `work()`, or `otherwise()` past the deadline. Nested calls share one deadline."""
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


def is_past_deadline() -> bool:
    deadline = _deadline.get()
    return deadline is not None and _clock.now() > deadline


def give_up() -> None:
    """Raise `TooSlowError` if a deadline is set, for work that is known to be too slow."""
    if _deadline.get() is not None:
        raise TooSlowError


def check_time() -> None:
    """Raise `TooSlowError` past the deadline. Call it in each loop over the user's text."""
    if is_past_deadline():
        raise TooSlowError
