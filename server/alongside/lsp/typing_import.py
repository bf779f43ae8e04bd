"""The import whose name is being typed, remembered from one completion to the next."""

import time

from alongside.advice.complete import Completer
from alongside.lsp.buffer import Buffer

# The index and the disk change without a word from the editor.
_FRESH_SECONDS = 2.0


class Typing:
    """The name runs from `start` to `end` in the buffer, as it was when last followed."""

    def __init__(
        self, completer: Completer, buffer: Buffer, start: int, cursor: int, end: int
    ) -> None:
        self.completer = completer
        self.buffer = buffer
        self.start = start
        self.end = end
        self._before, self._after = buffer.text[:cursor], buffer.text[cursor:]
        self._end_to_last = len(buffer.text) - end
        self._stale_at = time.monotonic() + _FRESH_SECONDS

    def follow(self, buffer: Buffer, cursor: int) -> bool:
        """Go on to the buffer as it is now, if the only news is letters typed at the cursor."""
        text = buffer.text
        goes_on = (
            buffer is self.buffer
            and cursor + len(self._after) == len(text)
            and text[len(self._before) : cursor].isalpha()
            and text.startswith(self._before)
            and text.endswith(self._after)
            and time.monotonic() < self._stale_at
        )
        if goes_on:
            self.end = len(text) - self._end_to_last
        return goes_on
