"""Files read a second on one core, by `alongside-train extract` and by pipreqs's import scan.

Both are whole processes on the same copy of the Python files of some folders. Only files that
both read are copied, so neither gains by skipping any. Extraction does more: it also finds words,
first-party modules and clones, and writes Parquet.

    python benchmarks/extract_speed.py [FOLDER...]
"""

import argparse
import ast
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from pipreqs.pipreqs import DEFAULT_IGNORE_DIRS

from alongside_trainer.corpus.sources import read_sources

INSTALLED = ("distributed", "matplotlib", "networkx", "pip", "pygments", "setuptools", "sklearn")
SCAN = "import sys; from pipreqs.pipreqs import get_all_imports; get_all_imports(sys.argv[1])"


def copy_code(folders: list[Path], tree: Path) -> list[int]:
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
            if path in read and is_valid(path):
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


def timed(*arguments: str | Path) -> tuple[float, float]:
    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start, used = time.monotonic(), cpu()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.monotonic() - start, cpu() - used


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folders", nargs="*", type=Path, help="default: some installed packages")
    installed = [Path(find_spec(name).origin).parent for name in INSTALLED]
    folders = [folder.resolve() for folder in parser.parse_args().folders] or installed
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "tree")
        sizes = copy_code(folders, tree)
        extract = "-m", "alongside_trainer", "extract", tree, "--out"
        times = {
            f"pipreqs {version('pipreqs')}": timed("-c", SCAN, tree),
            "extract --jobs 1": timed(*extract, Path(scratch, "one"), "--jobs", "1"),
            "extract, every core": timed(*extract, Path(scratch, "all")),
        }
    print(f"{len(sizes):,} files, {sum(sizes) / 1e6:.0f} MB\n")
    print(
        "| Reader | Wall s | CPU s | Files a CPU second | Against pipreqs |\n|---|---|---|---|---|"
    )
    peer = next(iter(times.values()))[1]
    for name, (wall, cpu) in times.items():
        print(f"| {name} | {wall:.1f} | {cpu:.1f} | {len(sizes) / cpu:,.0f} | {peer / cpu:.1f}x |")


if __name__ == "__main__":
    main()
