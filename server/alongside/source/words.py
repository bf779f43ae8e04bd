"""The words of a file, by the rule that the training corpus follows."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from alongside.bundled_data import BundledData
from alongside.redaction import without_secrets

_DATA = BundledData(__file__)

WINDOW = 8_000
"""How many characters after the import block are read."""

_KEPT = 32
_LONGEST_HEADER = 4_000
_LETTERS = bytes(byte if bytes([byte]).isalpha() else ord(" ") for byte in range(256))
_SUBTOKEN = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def subtokens(identifier: str) -> list[str]:
    """Return the parts of a name, less stop words: `parseHTMLPage` gives parse, html, page."""
    stop_words = _DATA.words("stop_words.txt")
    parts = (part.lower() for part in _SUBTOKEN.findall(identifier))
    return [part for part in parts if 3 <= len(part) <= 17 and part not in stop_words]


def words_after(code: str, spans: Sequence[tuple[int, int]]) -> frozenset[str]:
    """Return the words of a file whose top-level imports lie at `spans`."""
    done = spans[0][0] if spans and spans[0][0] < _LONGEST_HEADER else 0
    # Code between imports is kept, so that one late import does not hide all above it.
    window = ""
    for start, end in [*spans, (len(code), 0)]:
        window += code[done : min(start, done + WINDOW)].strip() + "\n"
        done = max(done, end)
        if len(window) >= WINDOW:
            break
    return frequent_words(window.lstrip()[:WINDOW])


@lru_cache(maxsize=8)
def frequent_words(text: str) -> frozenset[str]:
    """Return the commonest subtokens of `text`, without any from what looks like a secret.

    The cache saves over a millisecond for each keystroke outside the window.
    """
    names = without_secrets(text).encode().translate(_LETTERS).split()
    # Code repeats its names, so each is split once.
    counts: dict[str, int] = {}
    for name, count in Counter(names).items():
        for word in _split(name):
            counts[word] = counts.get(word, 0) + count
    return frozenset(sorted(counts, key=counts.__getitem__, reverse=True)[:_KEPT])


@lru_cache(maxsize=8192)
def _split(name: bytes) -> list[str]:
    """Return the name's subtokens. The cache saves a seventh of the time of counting words."""
    return subtokens(name.decode())
