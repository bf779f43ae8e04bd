"""Reads many files in a process of its own.

Parsing holds the interpreter for as long as a file takes, which would stall the server's answers.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from alongside.ecosystems import language_named
from alongside.source.language import Language
from alongside.workspace.records import Record, read_record

_BATCH = 50


def read_in_subprocess(language: Language, paths: Sequence[str]) -> Iterator[Record]:
    """Each file's record. The process ends when its input closes, as it does if ours is killed."""
    # It imports from just where this process does, and so never from the working folder.
    command = [sys.executable, "-P", "-m", __name__, language.name]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(os.path.isabs, sys.path))}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment) as reader:
        assert reader.stdin and reader.stdout
        for start in range(0, len(paths), _BATCH):
            reader.stdin.write(f"{json.dumps(paths[start : start + _BATCH])}\n".encode())
            reader.stdin.flush()
            yield from json.loads(reader.stdout.readline())


def _answer(language_name: str) -> None:
    language = language_named(language_name)
    assert language
    for line in sys.stdin:
        records = [read_record(language, Path(path)) for path in json.loads(line)]
        print(json.dumps(records), flush=True)


if __name__ == "__main__":
    with suppress(BrokenPipeError, KeyboardInterrupt):
        _answer(sys.argv[1])
    os._exit(0)  # A last flush would only report the broken pipe.
