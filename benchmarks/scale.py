"""Trains on generated corpora of up to the Import2vec paper's size, and reports time and memory.

    python benchmarks/scale.py [--method encoder] [--files N ...] [-- OPTIONS OF FIT]

Exits with status 1 if a run needs 8 GB. Linux and macOS only, for the sake of `wait4`.
"""

import argparse
import os
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

import numpy as np
from scale_corpus import TOPICS, generate

from alongside.model.model import Model
from alongside.model.pack import read_pack

_MOST_BYTES = 8e9
_PROBED = range(1000, 2000)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--method", default="import2vec")
    parser.add_argument("--files", type=int, nargs="+", default=[1_000_000, 10_000_000])
    parser.add_argument("--keep", type=Path, help="keep the corpora here, and use them again")
    parser.add_argument("options", nargs="*", help="after --, for `alongside-train fit`")
    arguments = parser.parse_args()
    print("| Files | Libraries | CPU s | Wall s | CPU s a million | Peak GB | Same topic |")
    print("|---|---|---|---|---|---|---|", flush=True)
    peaks = []
    with tempfile.TemporaryDirectory() as scratch:
        for files in arguments.files:
            corpus, pack = (arguments.keep or Path(scratch)) / str(files), Path(scratch, "out.pack")
            if not (corpus / "python/manifests.parquet").exists():
                generate(corpus, files)
            cpu, wall, peak = _fit(
                corpus, "--method", arguments.method, "--out", pack, *arguments.options
            )
            libraries, same_topic = _inspect(Model(read_pack(pack)))
            print(
                f"| {files:,} | {libraries:,} | {cpu:.0f} | {wall:.0f} | {cpu / files * 1e6:.0f} "
                f"| {peak / 1e9:.1f} | {same_topic:.0%} |",
                flush=True,
            )
            peaks.append(peak)
    return int(max(peaks) >= _MOST_BYTES)


def _fit(*arguments):
    """CPU seconds, wall seconds and peak resident bytes of the real command."""
    command = Path(sysconfig.get_path("scripts"), "alongside-train")
    start = time.monotonic()
    to_stderr = [(os.POSIX_SPAWN_DUP2, 2, 1)]
    child = os.posix_spawn(
        command, [command, "fit", *arguments], os.environ, file_actions=to_stderr
    )
    _, status, usage = os.wait4(child, 0)
    if status:
        sys.exit("training failed")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return usage.ru_utime + usage.ru_stime, time.monotonic() - start, peak


def _inspect(model):
    """How many libraries have a vector, and how often the nearest is of the same planted topic."""
    vectors = model.library_vectors()
    known = vectors.any(1)
    numbers = np.array([int(name.removeprefix("lib")) for name in model.catalogue.names])[known]
    units = vectors[known] / np.linalg.norm(vectors[known], axis=1, keepdims=True)
    probed = np.flatnonzero(np.isin(numbers, _PROBED))
    cosines = units[probed] @ units.T
    cosines[np.arange(len(probed)), probed] = -1
    return len(numbers), np.mean(numbers[cosines.argmax(1)] % TOPICS == numbers[probed] % TOPICS)


if __name__ == "__main__":
    sys.exit(main())
