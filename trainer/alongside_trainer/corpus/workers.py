"""Runs the same functions on this machine's cores or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from alongside_trainer.errors import TrainerError

Item = TypeVar("Item")
Result = TypeVar("Result")

_CONNECT_SECONDS = 10
_FIRST_WORKER_SECONDS = 120
_TASKS_A_CORE = 3


class Workers(NamedTuple):
    """A task may run twice if a worker dies, but its result arrives once."""

    executor: Executor
    cores: Callable[[], int]
    """A cluster may grow or shrink during a run."""

    @property
    def room(self) -> int:
        """How many tasks keep every core busy, without their results piling up in memory."""
        return _TASKS_A_CORE * max(1, self.cores())

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """The results in order. `function` and the items must be picklable."""
        running: deque[Future[Result]] = deque()
        room = self.room
        for item in items:
            running.append(self.executor.submit(function, item))
            if len(running) >= room:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


@contextmanager
def start_workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """Yield the workers of a Dask scheduler, or `jobs` local ones: by default, one a core."""
    with _cluster(scheduler) if scheduler else _local(jobs or _usable_cores()) as workers:
        yield workers


class _Pool(ProcessPoolExecutor):
    """Starts its processes with Ctrl-C blocked, or one that is starting would print a traceback."""

    def submit(self, task: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        if sys.platform == "win32":
            return super().submit(task, *args, **kwargs)
        previous = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(task, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, previous)


@contextmanager
def _local(jobs: int) -> Iterator[Workers]:
    # A fork would copy the locks of Arrow's and torch's threads, held or not.
    spawn = multiprocessing.get_context("spawn")
    executor = ThreadPoolExecutor(1) if jobs == 1 else _Pool(jobs, spawn, _serve)
    try:
        yield Workers(executor, lambda: jobs)
    except BrokenExecutor as error:
        raise TrainerError("a worker died, perhaps for lack of memory: try fewer --jobs") from error
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TrainerError(f"no Dask scheduler answers at {address}") from error
    with client:
        try:
            client.wait_for_workers(1, _FIRST_WORKER_SECONDS)
        except TimeoutError as error:
            raise TrainerError(f"the Dask scheduler at {address} has no workers") from error
        try:
            yield Workers(client.get_executor(pure=False), lambda: sum(client.nthreads().values()))
        except KilledWorker as error:
            raise TrainerError("one task killed several workers: give them more memory") from error
        except CancelledError as error:
            raise TrainerError(f"the Dask scheduler at {address} stopped answering") from error


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _serve() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed outright."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
