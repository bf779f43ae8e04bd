"""Files read a second on one core, by `alongside-train extract` and by pipreqs's import scan.

Both are whole processes on the same copy of the Python files of some packages. Only files that
both read are copied, so neither gains by skipping any. Extraction does more: it also finds words,
first-party modules and clones, and writes Parquet.
"""

import ast
import resource
import shutil
import sys
from importlib.metadata import version
from importlib.util import find_spec
from math import inf
from pathlib import Path

from benchmarks.speed.timing import Setting, Table, run_command, timed
from pipreqs.pipreqs import DEFAULT_IGNORE_DIRS

from alongside_trainer.corpus.sources import read_sources

INSTALLED = ("distributed", "matplotlib", "networkx", "pip", "pygments", "setuptools", "sklearn")
SCAN = "import sys; from pipreqs.pipreqs import get_all_imports; get_all_imports(sys.argv[1])"


def copy_code(folders: list[Path], tree: Path, most_bytes: float) -> list[int]:
    """Make each folder a package in a repository of its own. The result is the files' sizes."""
    sizes = []
    for folder in folders:
        repository = tree / folder.name
        shutil.copytree(folder, repository / folder.name, ignore=shutil.ignore_patterns(".*"))
        (repository / ".git").mkdir()
        read = {
            repository / source.path
            for source in read_sources([str(repository)], lambda _: None)
            if source.path.suffix == ".py" and not {*source.path.parts} & {*DEFAULT_IGNORE_DIRS}
        }
        for path in filter(Path.is_file, list(repository.rglob("*"))):
            if path in read and path.stat().st_size < most_bytes and is_valid(path):
                sizes.append(path.stat().st_size)
            else:
                path.unlink()
    return sizes


def is_valid(path: Path) -> bool:
    """pipreqs stops at the first file that Python cannot parse."""
    try:
        ast.parse(path.read_text(encoding="utf-8"))
    except (SyntaxError, ValueError):
        return False
    return True


def run(setting: Setting) -> None:
    compare(setting.scratch / "all", "Python files", inf)
    compare(setting.scratch / "small", "Python files under 5 kB", 5_000)


def compare(scratch: Path, what: str, most_bytes: float) -> None:
    tree = scratch / "tree"
    sizes = copy_code([Path(find_spec(name).origin).parent for name in INSTALLED], tree, most_bytes)
    extract = "-m", "alongside_trainer", "extract", tree, "--out"
    table = Table(f"Reading {len(sizes):,} {what}, with {sum(sizes) / 1e6:.0f} MB in all")
    for row, words in {
        f"pipreqs {version('pipreqs')}": ("-c", SCAN, tree),
        "`extract --jobs 1`": (*extract, scratch / "one", "--jobs", "1"),
        "`extract`, on every core": (*extract, scratch / "every"),
    }.items():
        before = children_seconds()
        table.add(row, "Seconds", timed(run_command, sys.executable, *words))
        table.add(row, "Files a CPU second", len(sizes) / (children_seconds() - before))
    table.show()


def children_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
