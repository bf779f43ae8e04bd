"""The import whose name is being typed, remembered from one completion to the next."""

from typing import NamedTuple, Self

from alongside.advice.complete import Completer
from alongside.lsp.buffer import Buffer


class Typing(NamedTuple):
    """In `text`, which the buffer held at the time, the name ran from `start` to `end`."""

    completer: Completer
    buffer: Buffer
    text: str
    start: int
    cursor: int
    end: int

    def continued(self, buffer: Buffer, cursor: int) -> Self | None:
        """This import as it is now, if nothing has happened but letters typed at the cursor."""
        letters = buffer.text[self.cursor : cursor]
        if buffer is not self.buffer or not letters.isalpha():
            return None
        if buffer.text != "".join((self.text[: self.cursor], letters, self.text[self.cursor :])):
            return None
        return self._replace(text=buffer.text, cursor=cursor, end=self.end + len(letters))
