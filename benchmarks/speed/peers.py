"""Alongside beside other Python language servers, on the standard library's code."""

import ast
import re
import shutil
import statistics
import sys
import sysconfig
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.speed.client import Client
from benchmarks.speed.keys import Places, actions
from benchmarks.speed.timing import ALONGSIDE, SERVE, Setting, Table, medians, run_command, timed

_PEERS = {"zuban": ["server"], "ty": ["server"], "jedi-language-server": []}
# Its code actions are refactorings, which search the whole environment for many seconds.
_REFACTORS = "jedi-language-server"
_SIZES = {300: ["shlex"], 5000: ["argparse", "tarfile", "inspect"]}
_HEADER = "import pandas as pd\nimport numpy as np\nimport \n\n"
_TYPING = 2, len("import ")
_FOOTER = "\nplt.show()\n"
_TYPED = ["matplotlib", "sklearn", "torch", "seaborn", "requests", "click", "rich", "yaml"]
_ROUNDS = 24
_LAUNCHES = 3
_KEYSTROKE_SECONDS = 0.01
_IDLE_SECONDS = 2
_BARE_SERVER = "from pygls.lsp.server import LanguageServer; LanguageServer('bare', '1').start_io()"


def run(setting: Setting) -> None:
    commands = {"alongside": SERVE}
    for name, arguments in _PEERS.items():
        if program := shutil.which(name, path=setting.peers):
            commands[name] = [program, *arguments]
        else:
            print(f"{name} was not found, and is left out.", file=sys.stderr)
    table = Table("Beside the peers, in milliseconds")
    files = {size: _write_sample(setting.scratch / str(size), size) for size in _SIZES}
    launches = [[_launch(c, files[300]) for c in commands.values()] for _ in range(_LAUNCHES)]
    for name, times in zip(commands, zip(*launches, strict=True), strict=True):
        table.add("First suggestion after launch", name, 1000 * statistics.median(times))
    for size, path in files.items():
        with ExitStack() as stack:
            clients = {n: stack.enter_context(Client(c, path.parent)) for n, c in commands.items()}
            _compare(table, clients, path, f"{size:,} lines")
    _compare_start(table, files[300])
    table.show()


def _write_sample(folder: Path, size: int) -> Path:
    """A project with one file: whole statements of the standard library, up to `size` lines."""
    lines: list[str] = []
    for module in _SIZES[size]:
        text = Path(sysconfig.get_path("stdlib"), f"{module}.py").read_text(encoding="utf-8")
        ends = [statement.end_lineno for statement in ast.parse(text).body]
        end = next((end for end in ends if len(lines) + end >= size), None)
        lines += text.splitlines(keepends=True)[:end]
        if end:
            break
    folder.mkdir()
    (folder / "requirements.txt").write_text("numpy\npandas\n")
    (folder / "app.py").write_text(_HEADER + "".join(lines) + _FOOTER, encoding="utf-8")
    return folder / "app.py"


def _launch(command: list[str], path: Path) -> float:
    start = time.perf_counter()
    with Client(command, path.parent) as client:
        client.open(path, "python")
        if not client.complete(*_TYPING):
            print(f"{command[0]} suggests nothing after `import `.", file=sys.stderr)
        return time.perf_counter() - start


def _compare(table: Table, clients: dict[str, Client], path: Path, size: str) -> None:
    lines = path.read_text(encoding="utf-8").splitlines()
    middle = next(
        number
        for number in range(len(lines) // 2, len(lines))
        if re.fullmatch(r" +[\w.]+ = [\w.]+\(.*\)", lines[number])
    )
    places = Places(_TYPING, (0, 9), (middle, len(lines[middle])), (len(lines) - 1, 1))
    for client in clients.values():
        client.open(path, "python")
    done = {name: actions(client, places, _TYPED, "#") for name, client in clients.items()}
    for row in done["alongside"]:
        entrants = {name: each[row] for name, each in done.items()}
        if row.startswith("Code actions"):
            entrants.pop(_REFACTORS, None)
        times = medians(entrants, _ROUNDS, _KEYSTROKE_SECONDS)
        for name, seconds in times.items():
            table.add(f"{row}, {size}", name, 1000 * seconds)
        ours = times.pop("alongside")
        if times:
            table.add(f"{row}, {size}", "Ratio to the best", ours / min(times.values()))
    time.sleep(_IDLE_SECONDS)  # Work that the last edit put off is not idling.
    before = {name: sum(client.process.cpu_times()[:2]) for name, client in clients.items()}
    time.sleep(_IDLE_SECONDS)
    for name, client in clients.items():
        used = sum(client.process.cpu_times()[:2]) - before[name]
        table.add(f"CPU when idle, {size} (%)", name, 100 * used / _IDLE_SECONDS)
        table.add(f"Memory, {size} (MB)", name, client.megabytes())


def _compare_start(table: Table, path: Path) -> None:
    def start_bare_server() -> float:
        start = time.perf_counter()
        with Client([sys.executable, "-c", _BARE_SERVER], path.parent):
            return time.perf_counter() - start

    pairs = [
        (timed(run_command, ALONGSIDE, "suggest", path), start_bare_server())
        for _ in range(2 * _LAUNCHES)
    ]
    ours, bare = map(statistics.median, zip(*pairs, strict=True))
    table.add("A bare pygls server's start", "alongside", 1000 * bare)
    table.add("`alongside suggest FILE`, beside that", "alongside", 1000 * ours)
    table.add("`alongside suggest FILE`, beside that", "Ratio to the best", ours / bare)
