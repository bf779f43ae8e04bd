"""Clocks and tables."""

import statistics
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

ALONGSIDE = str(Path(sysconfig.get_path("scripts"), "alongside"))
SERVE = [ALONGSIDE, "serve"]
SCALES = 1, 10

Action = Callable[[int], object]
"""What a user does, in the round with that number."""


class Setting(NamedTuple):
    scratch: Path
    languages: list[str]
    peers: str | None


def timed(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def run_command(*command: str | Path, folder: Path | None = None) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode > ("check" in command or "vet" in command):  # These end with 1 on findings.
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")


def medians(
    entrants: Mapping[str, Action], rounds: int, rest: float = 0.0, warm_up: int = 2
) -> dict[str, float]:
    """The entrants take turns, since a machine's speed drifts over seconds."""
    times: dict[str, list[float]] = {name: [] for name in entrants}
    for turn in range(warm_up + rounds):
        for name, action in entrants.items():
            time.sleep(rest)
            times[name].append(timed(action, turn))
    return {name: statistics.median(found[warm_up:]) for name, found in times.items()}


def figure(number: float) -> str:
    return f"{number:.2f}" if number < 2 else f"{number:.1f}" if number < 20 else f"{number:,.0f}"


class Table:
    """A cell that is given figures for both sizes shows them side by side."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._rows: dict[str, dict[str, list[str]]] = {}

    def add(self, row: str, column: str, number: float) -> None:
        self._rows.setdefault(row, {}).setdefault(column, []).append(figure(number))

    def add_times(self, column: str, seconds: Mapping[str, float]) -> None:
        for row, each in seconds.items():
            self.add(row, column, 1000 * each)

    def show(self) -> None:
        columns = [*dict.fromkeys(column for cells in self._rows.values() for column in cells)]
        print(f"\n### {self._title}\n\n| | {' | '.join(columns)} |\n|---|{'---:|' * len(columns)}")
        for row, cells in self._rows.items():
            print(f"| {row} | {' | '.join(' / '.join(cells.get(c, ())) for c in columns)} |")
        sys.stdout.flush()
