"""Gives damaged input to each reader that this project wrote, for a bounded time.

A reader must answer, or refuse with its own error. A case's seed alone decides its input.
"""

import argparse
import os
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from itertools import count
from pathlib import Path
from random import Random

from fuzz_agent import baseline, check_and_fix, install_command, package_name, tool_arguments
from fuzz_files import configuration, handmade, manifest, platform_file, source
from fuzz_stored import adoption_tables, feedback, model_index, pack, settings

READERS: dict[str, Callable[[Random, Path], None]] = {
    reader.__name__: reader
    for reader in (
        *(manifest, source, configuration, platform_file, handmade),
        *(settings, feedback, model_index, pack, adoption_tables),
        *(install_command, package_name, baseline, check_and_fix, tool_arguments),
    )
}


def fuzz(name: str, first: int, cases: int, seconds: float) -> int:
    """Prints the first case that fails at each place, and returns how many places there are."""
    faults, end = Counter[str](), time.process_time() + seconds
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ALONGSIDE_HOME"] = f"{folder}/home"
        for seed in count(first):
            if seed == first + cases or time.process_time() > end:
                break
            try:
                READERS[name](Random(seed), Path(folder))
            except Exception as error:
                frame = traceback.extract_tb(error.__traceback__)[-1]
                place = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
                faults[place] += 1
                if faults[place] == 1:
                    print(f"{name} --seed {seed}: {place}: {str(error)[:900]!a}", flush=True)
                    traceback.print_tb(error.__traceback__, limit=-4)
    print(f"{name}: {seed - first:,} cases, {faults.total()} faults", flush=True)
    return len(faults)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--readers", nargs="+", choices=READERS, default=list(READERS))
    parser.add_argument("--seconds", type=float, default=30, help="CPU time for each reader")
    parser.add_argument("--cases", type=int, default=10**9, help="the most for each reader")
    parser.add_argument("--seed", type=int, default=0, help="that of the first case")
    given = parser.parse_args()
    return int(
        sum(fuzz(name, given.seed, given.cases, given.seconds) for name in given.readers) > 0
    )


if __name__ == "__main__":
    sys.exit(main())
