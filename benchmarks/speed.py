"""Time Alongside over real stdio, beside other Python language servers, and print a table.

    python -m venv /tmp/peers && /tmp/peers/bin/pip install zuban ty jedi-language-server
    python benchmarks/speed.py --peers /tmp/peers/bin

Without --peers they are looked for on the PATH, and those that are missing are left out. The code
that is edited and indexed is the standard library's, under a few third-party imports. Every server
is given this Python's environment as the project's.
"""

import argparse
import ast
import os
import platform
import re
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

from speed_client import Client

PEERS = {"zuban": ["server"], "ty": ["server"], "jedi-language-server": []}
# Its code actions are refactorings, which search the whole environment for many seconds.
REFACTORS = "jedi-language-server"
SIZES = {300: ["shlex"], 5000: ["argparse", "tarfile", "inspect"]}
HEADER = "import pandas as pd\nimport numpy as np\nimport \n"
IMPORT_LINE, IMPORT_COLUMN = 2, len("import ")
FOOTER = "\nplt.show()\n"
TYPED = ["matplotlib", "sklearn", "torch", "seaborn", "requests", "click", "rich", "yaml"]
ROUNDS = 20
LAUNCHES = 9
KEYSTROKE_SECONDS = 0.01
IDLE_SECONDS = 1.5
INDEXED_FILES = 1000
BARE_SERVER = "from pygls.lsp.server import LanguageServer; LanguageServer('bare', '1').start_io()"
STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))

Figure = tuple[str, str]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peers", metavar="FOLDER", help="the folder of the peers' programs")
    peers = parser.parse_args().peers
    alongside = shutil.which("alongside", path=sysconfig.get_path("scripts"))
    if alongside is None:
        parser.error("run this with the Python in which Alongside is installed")
    commands = {"alongside": [alongside, "serve"]}
    for name, arguments in PEERS.items():
        if program := shutil.which(name, path=peers):
            commands[name] = [program, *arguments]
        else:
            print(f"{name} was not found, and is left out.", file=sys.stderr)

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["ALONGSIDE_HOME"] = str(folder / "home")
        os.environ["VIRTUAL_ENV"] = sys.prefix
        files = {lines: write_sample(folder / f"project-{lines}", lines) for lines in SIZES}
        columns = measure(commands, files)
        columns["alongside"].update(
            [
                indexing(commands["alongside"], folder / "large"),
                *command_line(alongside, files[300]),
            ]
        )
    print(f"Medians on {platform.platform()}, {os.cpu_count()} cores, Python {sys.version[:6]}\n")
    print("| | " + " | ".join(columns) + " |\n|---|" + "---:|" * len(columns))
    for row in columns["alongside"]:
        print(f"| {row} | " + " | ".join(each.get(row, "") for each in columns.values()) + " |")


def write_sample(folder: Path, size: int) -> Path:
    """A project with one file: whole statements of the standard library, up to `size` lines."""
    lines: list[str] = []
    for module in SIZES[size]:
        text = (STANDARD_LIBRARY / f"{module}.py").read_text(encoding="utf-8")
        ends = [statement.end_lineno for statement in ast.parse(text).body]
        end = next((end for end in ends if len(lines) + end >= size), None)
        lines += text.splitlines(keepends=True)[:end]
        if end:
            break
    folder.mkdir()
    (folder / "requirements.txt").write_text("numpy\npandas\n")
    (folder / "app.py").write_text(HEADER + "".join(lines) + FOOTER, encoding="utf-8")
    return folder / "app.py"


def measure(commands: dict[str, list[str]], files: dict[int, Path]) -> dict[str, dict[str, str]]:
    """The servers take turns within each row, since a machine's speed drifts over seconds."""
    columns: dict[str, dict[str, str]] = {name: {} for name in commands}
    launches = [
        [first_suggestion(c, files[300]) for c in commands.values()] for _ in range(LAUNCHES)
    ]
    for column, times in zip(columns.values(), zip(*launches, strict=True), strict=True):
        column["First suggestion after launch"] = milliseconds(list(times))
    for size, path in files.items():
        text = path.read_text(encoding="utf-8")
        with ExitStack() as stack:
            clients = {name: stack.enter_context(Client(c, path)) for name, c in commands.items()}
            for client in clients.values():
                client.open(text)
            done = {name: actions(client, text.split("\n")) for name, client in clients.items()}
            for row in done["alongside"]:
                entrants = {name: each[row] for name, each in done.items()}
                if row.startswith("Code actions"):
                    entrants.pop(REFACTORS, None)
                for name, times in rounds(entrants).items():
                    columns[name][f"{row}, {size:,} lines"] = milliseconds(times)
            for name, client in clients.items():
                memory = client.process.memory_info().rss
                columns[name][f"Memory, {size:,} lines"] = f"{memory / 1e6:.0f} MB"
                if size == max(files):
                    columns[name]["CPU when idle"] = f"{idle_share(client):.1%}"
    return columns


def actions(client: Client, lines: list[str]) -> dict[str, Callable[[int], object]]:
    """What a user does, in the round with that number."""
    middle = next(
        number
        for number in range(len(lines) // 2, len(lines))
        if re.fullmatch(r" +[\w.]+ = [\w.]+\(.*\)", lines[number])
    )
    column, last = len(lines[middle]), len(lines) - 2

    def edit_elsewhere(turn: int) -> None:
        client.edit(middle, column, column + turn % 2 * 5, "" if turn % 2 else ".real")

    typed = [name[:count] for name in TYPED for count in range(1, len(name) + 1)]
    end = IMPORT_COLUMN

    def type_import(turn: int) -> object:
        nonlocal end
        client.edit(IMPORT_LINE, IMPORT_COLUMN, end, typed[turn])
        end = IMPORT_COLUMN + len(typed[turn])
        return client.complete(IMPORT_LINE, end)

    def edit_and_complete(turn: int) -> object:
        edit_elsewhere(turn)
        return client.complete(IMPORT_LINE, IMPORT_COLUMN)

    def edit_and_ask(turn: int) -> object:
        edit_elsewhere(turn)
        return client.code_actions(middle, column)

    return {
        "Completion after an edit elsewhere": edit_and_complete,
        "Completion after typing in the import": type_import,
        "Code actions after a cursor move": lambda turn: client.code_actions(
            middle - turn, len(lines[middle - turn]) // 2
        ),
        "Code actions after an edit": edit_and_ask,
        "Code actions on an import": lambda turn: client.code_actions(turn % 2, 9),
        "Code actions on a missing name": lambda turn: client.code_actions(last, turn % 2),
        "Hover on an import": lambda turn: client.hover(turn % 2, 9),
    }


def rounds(entrants: dict[str, Callable[[int], object]]) -> dict[str, list[float]]:
    """The first two rounds, which warm the servers, are not counted."""
    times: dict[str, list[float]] = {name: [] for name in entrants}
    for turn in range(2 + 2 * ROUNDS):
        for name, action in entrants.items():
            time.sleep(KEYSTROKE_SECONDS)
            times[name].append(timed(action, turn))
    return {name: found[2:] for name, found in times.items()}


def first_suggestion(command: list[str], path: Path) -> float:
    start = time.perf_counter()
    with Client(command, path) as client:
        client.open(path.read_text(encoding="utf-8"))
        if not client.complete(IMPORT_LINE, IMPORT_COLUMN):
            print(f"{command[0]} suggests nothing after `import `.", file=sys.stderr)
        return time.perf_counter() - start


def idle_share(client: Client) -> float:
    time.sleep(IDLE_SECONDS)  # Work that the last edit put off is not idling.
    before = sum(client.process.cpu_times()[:2])
    time.sleep(IDLE_SECONDS)
    return (sum(client.process.cpu_times()[:2]) - before) / IDLE_SECONDS


def indexing(command: list[str], folder: Path) -> Figure:
    """From opening a file until a fix knows the imports that only the last files indexed have."""
    folder.mkdir()
    (folder / "requirements.txt").write_text("pandas\nzq-house\n")
    modules = islice(cycle(sorted(STANDARD_LIBRARY.glob("*.py"))), INDEXED_FILES)
    for number, module in enumerate(modules):
        habit = b"import zq_house as zq\n" if number == INDEXED_FILES - 1 else b""
        (folder / f"module_{number:04}.py").write_bytes(habit + module.read_bytes())
    with Client(command, folder / "app.py") as client:
        start = time.perf_counter()
        client.open("zq.run()\n")
        while not client.code_actions(0, 0) and time.perf_counter() - start < 60:
            time.sleep(0.1)
        return f"Indexing {INDEXED_FILES:,} files", milliseconds([time.perf_counter() - start])


def command_line(alongside: str, path: Path) -> Iterator[Figure]:
    def suggest() -> None:
        subprocess.run([alongside, "suggest", path], check=True, stdout=subprocess.DEVNULL)

    def start_bare_server() -> float:
        start = time.perf_counter()
        with Client([sys.executable, "-c", BARE_SERVER], path):
            return time.perf_counter() - start

    pairs = [(timed(suggest), start_bare_server()) for _ in range(ROUNDS)]
    yield "`alongside suggest FILE`", milliseconds([pair[0] for pair in pairs])
    yield "A bare pygls server's start, to compare", milliseconds([pair[1] for pair in pairs])


def timed(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def milliseconds(seconds: list[float]) -> str:
    median = 1000 * statistics.median(seconds)
    return f"{median:.2f} ms" if median < 10 else f"{median:,.0f} ms"


if __name__ == "__main__":
    main()
