"""Hands origins to workers, and puts each one in the journal as soon as all of it is read."""

import shutil
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from pathlib import Path
from typing import Any

from alongside_trainer.corpus.journal import Journal
from alongside_trainer.corpus.origins import Origin, OriginError, Problem
from alongside_trainer.corpus.tasks import OriginListing, Part, list_origin, read_batch
from alongside_trainer.corpus.workers import Workers


class Tally:
    """What has become of a run's origins."""

    def __init__(self) -> None:
        self.added: list[str] = []
        self.changed: list[str] = []
        self.unchanged: list[str] = []
        self.failed: list[Problem] = []
        self.files = 0

    @property
    def done(self) -> int:
        return len(self.added) + len(self.changed) + len(self.unchanged) + len(self.failed)


class _Reading:
    """An origin on its way. Its tasks are first its listing, and then that listing's batches."""

    def __init__(self, origin: Origin, number: int, stamp: str | None, scratch: Path) -> None:
        self.origin, self.number, self.known_stamp = origin, number, stamp
        self.scratch = scratch / str(number)
        self.listing: OriginListing | None = None
        self.results: dict[int, tuple[list[Part], list[Problem]]] = {}
        self.failure = ""
        self.unfinished = 1


def extract(
    origins: Sequence[Origin],
    journal: Journal,
    workers: Workers,
    scratch: Path,
    show: Callable[[Tally], None],
) -> Tally:
    tally = Tally()
    enrolled = zip(origins, journal.enrol(origins), strict=True)
    waiting: deque[tuple[_Reading, int | None]] = deque(
        (_Reading(origin, *known, scratch), None) for origin, known in enrolled
    )
    running: dict[Future[Any], tuple[_Reading, int | None]] = {}
    while waiting or running:
        for _ in range(min(len(waiting), workers.room - len(running))):
            reading, index = waiting.popleft()
            running[_start(workers, reading, index)] = reading, index
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            reading, index = running.pop(future)
            reading.unfinished -= 1
            try:
                result = future.result()
            except (OriginError, OSError) as error:
                reading.failure = str(error)
            else:
                if index is not None and reading.listing:
                    reading.results[index] = result
                    tally.files += len(reading.listing.batches[index].paths)
                elif result:
                    reading.listing, reading.unfinished = result, len(result.batches)
                    # What is begun goes first, so that few origins lie unpacked at a time.
                    waiting.extendleft((reading, i) for i in reversed(range(reading.unfinished)))
            if not reading.unfinished:
                _finish(reading, journal, tally)
        show(tally)
    return tally


def _start(workers: Workers, reading: _Reading, index: int | None) -> Future[Any]:
    if index is not None and reading.listing:
        return workers.executor.submit(read_batch, reading.listing.batches[index])
    return workers.executor.submit(
        list_origin, reading.origin, reading.known_stamp, reading.scratch
    )


def _finish(reading: _Reading, journal: Journal, tally: Tally) -> None:
    shutil.rmtree(reading.scratch, ignore_errors=True)
    name = reading.origin.name
    if reading.failure:
        kept = "; its earlier rows are kept" if reading.known_stamp else ""
        tally.failed.append(Problem(name, reading.failure + kept))
    elif reading.listing is None:
        tally.unchanged.append(name)
    else:
        stamp, batches, problems = reading.listing
        parts = []
        for index, batch in enumerate(batches):
            found, unread = reading.results[index]
            parts += [(batch.repository, part) for part in found]
            problems += unread
        journal.record(reading.number, stamp, parts, problems)
        (tally.changed if reading.known_stamp else tally.added).append(name)
