"""Keeps Python's garbage collector from slowing down work on a corpus."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


@contextmanager
def rare_collections() -> Iterator[None]:
    """At its usual pace, the collector walks a corpus's millions of objects again and again."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
