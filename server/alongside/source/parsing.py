"""The one call of tree-sitter's parser."""

import re
from functools import cache, partial
from itertools import accumulate

from tree_sitter import Language, Parser, Tree

from alongside.deadline import check_time, give_up, is_past_deadline
from alongside.limits import DEEPEST_BRACKETS

_BUFFER_SIZE = 4096
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


def one_byte_each(text: str) -> bytes:
    """Return the text as ASCII of the same length, so that a tree's offsets are the text's."""

    def substitute(found: re.Match[str]) -> str:
        return " " if found[0].isspace() or found[0] == "\ufeff" else "z"

    return (text if text.isascii() else _NOT_ASCII.sub(substitute, text)).encode()


def parse(grammar: Language, data: bytes, earlier: Tree | None = None) -> Tree:
    # The parser's last step cannot be interrupted, and is quadratic in what is still open.
    """Return the tree. `earlier` is an edited tree to reuse."""
    if max(_depth(data, b"([{", b")]}"), _depth(data, b"<", b">")) > DEEPEST_BRACKETS:
        give_up()

    def read(offset: int, point: object) -> bytes:
        return data[offset : offset + _BUFFER_SIZE]

    # Only a parser that reads through a function reports its progress.
    run = partial(Parser(grammar).parse, read, progress_callback=lambda *_: is_past_deadline())
    try:
        return run(earlier) if earlier else run()
    except ValueError:
        check_time()
        raise


def _depth(data: bytes, opening: bytes, closing: bytes) -> int:
    """Return how deep the brackets nest, in strings too, or 0 if surely within the limit."""
    if len(data) <= DEEPEST_BRACKETS:
        return 0
    steps = data.translate(*_translation_tables(opening, closing)).replace(b"\x01\xff", b"")
    return max(accumulate(memoryview(steps).cast("b"))) if len(steps) > DEEPEST_BRACKETS else 0


@cache
def _translation_tables(opening: bytes, closing: bytes) -> tuple[bytes, bytes]:
    """Return the tables that turn brackets into the signed bytes 1 and -1, and drop all else."""
    steps = bytes.maketrans(opening + closing, b"\x01" * len(opening) + b"\xff" * len(closing))
    return steps, bytes(byte for byte in range(256) if byte not in opening + closing)
