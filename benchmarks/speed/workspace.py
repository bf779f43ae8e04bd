"""Indexing a project while somebody types in it, and opening it again."""

import shutil
import statistics
import sys
import time
from collections.abc import Callable
from itertools import count

from benchmarks.speed.client import Client
from benchmarks.speed.keys import actions
from benchmarks.speed.samples import Sample
from benchmarks.speed.timing import SERVE, Setting, Table, timed

_USUAL, _HUGE = 1_000, 50_000
_KEYSTROKE_SECONDS = 0.03
_KEYSTROKES_A_LOOK = 4
_IDLE_KEYSTROKES = 120


def run(setting: Setting) -> None:
    table = Table("Indexing, from the moment that a file is opened")
    sizes = [(language, _USUAL) for language in setting.languages]
    for language, files in *sizes, (setting.languages[0], _HUGE):
        sample = Sample(setting.scratch / f"{language}{files}", language, files=files)
        row = f"{files:,} files, {language}"
        with Client(SERVE, sample.folder) as client:
            first, busy, memory, keystroke = _open_and_type(client, sample)
            idle = [keystroke() for _ in range(_IDLE_KEYSTROKES * (files > _USUAL))]
        with Client(SERVE, sample.folder) as client:
            again = _open_and_type(client, sample)[0]
        table.add(row, "First time (s)", first)
        table.add(row, "Again (s)", again)
        table.add(row, "Times faster", first / again)
        table.add(row, "Peak memory (MB)", memory)
        if idle:
            table.add(row, "Completion meanwhile (ms)", 1000 * _ninety_fifth(busy))
            table.add(row, "When idle (ms)", 1000 * _ninety_fifth(idle))
        shutil.rmtree(sample.folder)
    table.show()


def _open_and_type(
    client: Client, sample: Sample
) -> tuple[float, list[float], float, Callable[[], float]]:
    """Seconds until all is indexed, completion's times and peak memory till then, and the key."""
    done = actions(client, sample.places, sample.names, sample.comment)
    complete = done["Completion after an edit that runs the model"]
    turns = count()

    def keystroke() -> float:
        time.sleep(_KEYSTROKE_SECONDS)
        return timed(complete, next(turns))

    start, times = time.perf_counter(), []
    client.open(sample.file, sample.language)
    client.complete(*sample.places.typing)
    memory = client.megabytes()
    while not client.is_indexed():
        times += (keystroke() for _ in range(_KEYSTROKES_A_LOOK))
        memory = max(memory, client.megabytes())
    seconds = time.perf_counter() - start
    if sample.rare not in (each["library"] for each in client.ask("suggestions")["context"]):
        sys.exit(f"The last file of {sample.folder} was not indexed.")
    return seconds, times, max(memory, client.megabytes()), keystroke


def _ninety_fifth(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]
