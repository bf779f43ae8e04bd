"""The thread that indexes projects for the server. With nothing to do, it sleeps."""

import logging
import time
from collections.abc import Callable, Iterator
from threading import Condition, Event, Thread
from typing import NamedTuple

from alongside.workspace.project import Project

# Python threads take turns. The indexer gives up its turn when a request is due.
_TURN_SECONDS = 0.002
_REQUEST_SECONDS = 0.005
# A refresh goes over every file, so a large project waits for a longer lull.
_DELAY_SECONDS_A_FILE = 0.0002


class _Request(NamedTuple):
    due: float
    scan: bool


class Indexer:
    def __init__(self, steps: Callable[[Project, bool], Iterator[None]]) -> None:
        self._steps = steps
        self._changed = Condition()
        self._requests: dict[Project, _Request] = {}
        self._running: dict[Project, Iterator[None]] = {}
        self._focus: Project | None = None
        self._quiet_at = 0.0
        self._turn_ends_at = 0.0
        self._hurried = Event()
        self._closed = False
        # A daemon, since a read from a dead network drive must not keep the server alive.
        Thread(target=self._run, name="indexer", daemon=True).start()

    def request(self, project: Project, delay: float, scan: bool) -> None:
        """Refresh `project` once `delay` seconds have passed without another request."""
        request = _Request(time.monotonic() + delay + _DELAY_SECONDS_A_FILE * project.size, scan)
        with self._changed:
            earlier = self._requests.get(project)
            if earlier and earlier.scan and not scan:
                return
            self._requests[project] = request
            # A later time needs no wake-up, so typing does not switch threads at each key.
            if earlier is None or request.due < earlier.due:
                self._changed.notify_all()

    def focus(self, project: Project) -> None:
        """Put `project` ahead of the others."""
        self._focus = project

    def pause(self) -> None:
        self._quiet_at = time.monotonic() + _REQUEST_SECONDS
        self._turn_ends_at = 0.0

    def resume(self) -> None:
        """End the pause: the request is answered, or is waiting for the index."""
        self._quiet_at = 0.0
        self._hurried.set()

    def yield_to_requests(self) -> bool:
        """If the indexer's turn is over, wait for the next. Return whether it waited."""
        now = time.monotonic()
        if now < self._turn_ends_at:
            return False
        self._hurried.clear()
        self._hurried.wait(self._quiet_at - time.monotonic())
        self._turn_ends_at = time.monotonic() + _TURN_SECONDS
        return True

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _run(self) -> None:
        while project := self._next_project():
            try:
                if any(self.yield_to_requests() for _ in self._running[project]):
                    continue
            except Exception:
                logging.getLogger(__name__).exception("Could not index %s", project.root)
            project.indexed.set()
            with self._changed:
                del self._running[project]

    def _next_project(self) -> Project | None:
        """The project to give a turn to. Waits for one, and gives None once closed."""
        with self._changed:
            while not self._closed:
                now = time.monotonic()
                for project, request in list(self._requests.items()):
                    if request.due <= now and project not in self._running:
                        del self._requests[project]
                        self._running[project] = self._steps(project, request.scan)
                if self._running:
                    focus = self._focus
                    return focus if focus in self._running else next(iter(self._running))
                due = min((request.due for request in self._requests.values()), default=None)
                self._changed.wait(None if due is None else due - now)
        return None
