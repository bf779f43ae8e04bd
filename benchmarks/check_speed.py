"""Times `alongside check` beside deptry and knip, and on monorepos of 1,000 packages.

    python -m benchmarks.check_speed --deptry PATH --knip PATH [REPOSITORY ...]

Each repository is a Python project, which deptry and Alongside only read. knip runs a project's
configuration, so it gets only the generated one.
"""

import argparse
import ast
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.timing import ALONGSIDE, Table

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.monorepos import MANAGERS, monorepo
from support.small_projects import npm, pyproject

_FILES_IN_A_FOLDER = 10
_PACKAGES = 1_000
_PYTHON = "requests", "flask", "sqlalchemy", "pydantic", "click", "jinja2", "redis", "boto3"
_JAVASCRIPT = "react", "zod", "axios", "express", "date-fns", "lodash", "pino", "uuid"
_STANDARD_SAMPLES = "argparse", "tarfile", "inspect", "difflib", "configparser", "calendar"
_FUNCTION = """
export function total{number}(rows: {{ price: number; count: number }}[], rate = 0.2) {{
  // Rounded once, at the end.
  let sum = 0;
  for (const row of rows) {{
    if (row.count > {number}) sum += row.price * row.count;
  }}
  return {{ sum, label: `${{Math.round(sum * (1 + rate))}} in all` }};
}}
"""

Files = Iterable[tuple[str, str]]


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="*", type=Path)
    parser.add_argument("--deptry", default=shutil.which("deptry"))
    parser.add_argument("--knip", default=shutil.which("knip"))
    parser.add_argument("--files", type=int, default=2_000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--no-monorepos", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch, table = Path(name), Table("Seconds, as wall / CPU")
        if arguments.deptry:
            generated = _write(scratch / "python", _python_project(arguments.files))
            for project in generated, *arguments.repositories:
                _compare(table, project, [arguments.deptry, "."], scratch, arguments.rounds)
        if arguments.knip:
            project = _write(scratch / "typescript", _typescript_project(arguments.files))
            peer = [arguments.knip, "--dependencies", "--no-progress"]
            _compare(table, project, peer, scratch, arguments.rounds)
        table.show()
        if not arguments.no_monorepos:
            _time_monorepos(scratch)


def _compare(table: Table, project: Path, peer: list[str], scratch: Path, rounds: int) -> None:
    """A first run has no cache. The three take turns, and the first round only warms the disk."""
    costs: dict[str, list[Cost]] = {"Peer": [], "First run": [], "Second run": []}
    for _ in range(rounds + 1):
        home = Path(tempfile.mkdtemp(dir=scratch))
        for name, found in costs.items():
            found.append(_run(peer if name == "Peer" else [ALONGSIDE, "check"], project, home))
    row = f"{project.name}, beside {Path(peer[0]).name}"
    for clock in "wall", "cpu":
        times = {
            name: statistics.median(getattr(cost, clock) for cost in found[1:])
            for name, found in costs.items()
        }
        for name, seconds in times.items():
            table.add(row, name, seconds)
        for name in "First run", "Second run":
            table.add(row, f"{name} over the peer's", times[name] / times["Peer"])


def _time_monorepos(scratch: Path) -> None:
    table = Table(f"A first run on {_PACKAGES:,} packages")
    for manager in MANAGERS:
        project = _write(scratch / manager, monorepo(manager, _PACKAGES).items())
        cost = _run([ALONGSIDE, "check"], project, scratch / "home")
        for column, number in zip(("Wall (s)", "CPU (s)", "Memory (MB)"), cost, strict=True):
            table.add(manager, column, number)
    table.show()


def _run(command: list[str], folder: Path, home: Path) -> Cost:
    start, environment = time.perf_counter(), os.environ | {"ALONGSIDE_HOME": str(home)}
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        if process.returncode not in (0, 1) or "Traceback" in output.read():
            sys.exit(f"{' '.join(command)} failed in {folder}")
    megabytes = usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**3)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


def _write(root: Path, files: Files) -> Path:
    """The files are dated back, since one that has just been written is never cached."""
    (root / ".git").mkdir(parents=True)
    for name, text in files:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    for path in root, *root.rglob("*"):
        os.utime(path, (1e9, 1e9))
    return root


def _python_project(count: int) -> Iterator[tuple[str, str]]:
    """Yield files of the standard library's code. One package is unused, and one undeclared."""
    yield "pyproject.toml", pyproject(*_PYTHON, "pandas")
    yield "shop/__init__.py", "import yaml\n"
    chance, definitions = random.Random(0), cycle(_definitions())
    for number in range(count):
        folder, other = number // _FILES_IN_A_FOLDER, chance.randrange(count)
        lines = [f"import {name}" for name in ("json", "os", *chance.sample(_PYTHON, 3))]
        lines += f"from shop.part{other // _FILES_IN_A_FOLDER} import file{other}", "\n"
        yield f"shop/part{folder}/__init__.py", ""
        yield f"shop/part{folder}/file{number}.py", "\n".join([*lines, *islice(definitions, 3)])


def _definitions() -> Iterator[str]:
    for module in _STANDARD_SAMPLES:
        text = Path(sysconfig.get_path("stdlib"), f"{module}.py").read_text(encoding="utf-8")
        lines = text.splitlines(keepends=True)
        for node in ast.parse(text).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                yield "".join(lines[node.lineno - 1 : node.end_lineno])


def _typescript_project(count: int) -> Iterator[tuple[str, str]]:
    """Yield files that the entry point reaches. One package is unused, and one undeclared."""
    names = [f"part{number // _FILES_IN_A_FOLDER}/file{number}" for number in range(count)]
    yield "package.json", npm(*_JAVASCRIPT, "cheerio", name="shop", type="module")
    yield "tsconfig.json", json.dumps({"compilerOptions": {"moduleResolution": "bundler"}})
    yield "src/index.ts", "".join(f'import "{n}";\n' for n in ("yaml", *map("./{}".format, names)))
    chance, body = random.Random(0), "".join(_FUNCTION.format(number=n) for n in range(15))
    for name in names:
        modules = *chance.sample(_JAVASCRIPT, 3), *(f"../{n}" for n in chance.sample(names, 2))
        lines = [f'import * as used{n} from "{module}";\n' for n, module in enumerate(modules)]
        yield f"src/{name}.ts", "".join(lines) + body


if __name__ == "__main__":
    main()
