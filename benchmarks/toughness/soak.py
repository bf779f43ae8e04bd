"""Sends seeded random edits and requests to real servers, one for each position encoding.

It fails on a crash, an error, an answer that points outside the text, a buffer that differs from
the editor's, or memory that still grows in the second half of the run.
"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from editor import CAPABILITIES, Editor, FaultError
from project import write_project
from soak_user import User

_CAP_SECONDS = 10
_STEPS_BETWEEN_CHECKS = 50
_MOST_GROWTH = 0.1
_LONG_RUN = 10_000


def soak(encoding: str, steps: int, seed: int, sent: Counter[str]) -> list[float]:
    """The server's megabytes after each quarter of the steps."""
    memory = []
    with tempfile.TemporaryDirectory() as temporary:
        write_project(folder := Path(temporary) / "shop")
        editor = Editor(folder, encoding, _CAP_SECONDS)
        user = User(editor, folder, Random(f"{seed} {encoding}"))
        try:
            for step in range(1, steps + 1):
                sent[user.act()] += 1
                if step % _STEPS_BETWEEN_CHECKS == 0 or step == steps:
                    user.compare()
                if step % (steps // 4) == 0:
                    memory.append(editor.process.memory_info().rss / 1e6)
        except FaultError as fault:
            raise SystemExit(f"{encoding}, step {step}, in {user.buffer!a}:\n{fault}") from None
        finally:
            editor.close()
    return memory


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--steps", type=int, default=100_000, help="shared among the encodings")
    parser.add_argument("--encodings", nargs="+", choices=CAPABILITIES, default=[*CAPABILITIES])
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    sent, is_flat = Counter[str](), True
    for encoding in given.encodings:
        memory = soak(encoding, -(-given.steps // len(given.encodings)), given.seed, sent)
        print(f"{encoding}: {', '.join(f'{size:.1f}' for size in memory)} MB", flush=True)
        is_flat &= memory[-1] <= memory[1] * (1 + _MOST_GROWTH)
    print(f"{sent.total():,} steps: {', '.join(f'{n:,} {what}' for what, n in sent.most_common())}")
    # A short run is still loading models, and filling caches that have a bound.
    return int(not is_flat and sent.total() / len(given.encodings) >= _LONG_RUN)


if __name__ == "__main__":
    sys.exit(main())
