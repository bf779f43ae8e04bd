"""What the languages' own compilers say of a file. Nothing here uses Alongside's parsers.

Each language has a module `restore_judge_LANGUAGE.py`, whose `judge()` is a context manager that
gives a `Judge`. It is started when the first file of that language is met.
"""

import json
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Reading(NamedTuple):
    errors: int
    prologue: Sequence[str] = ()
    """The shebang, the docstring and the directives."""
    code: Sequence[str] = ()
    """Each top-level statement that is not an import."""
    comments: Sequence[str] = ()
    imports: Sequence[str] = ()
    """Each name that a top-level statement imports, with its module."""
    undefined: Sequence[str] | None = None
    """None from a judge that reads only syntax."""
    late: Sequence[str] = ()
    """Names that a statement mentions above their import."""


Judge = Callable[[str, str], Reading]
"""Takes a file's text and its suffix."""


@contextmanager
def program(*command: str | Path) -> Iterator[Judge]:
    """A judge in another process. Each line in is a JSON object with `text` and `suffix`, and
    each line out is one with the fields of a `Reading`."""
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:

        def read(text: str, suffix: str) -> Reading:
            print(json.dumps({"text": text, "suffix": suffix}), file=process.stdin, flush=True)
            return Reading(**json.loads(process.stdout.readline()))

        yield read
