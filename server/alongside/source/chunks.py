"""A file as a list of chunks, so that a keystroke costs the same however long the file is.

On 5,000 lines of Python, reading the imports after an edit takes under 1 ms this way, and over 4 ms
with one tree that is parsed incrementally. A syntax error also stays in its chunk.
"""

from bisect import bisect_right
from collections.abc import Container, Iterator
from itertools import accumulate

from alongside.source.chunk import Chunk, Grammar
from alongside.source.lexer import LOOKAHEAD

_SIZE = 1_000
"""Short statements are gathered up to this many characters."""


class Chunks:
    """The text is split only as far as it is read: indexing seldom goes past the imports."""

    def __init__(self, text: str, grammar: Grammar) -> None:
        self.text = text
        self.grammar = grammar
        self._chunks: list[Chunk] = []
        self._starts = [0]  # One for each chunk, and then where the unsplit rest begins.

    def between(self, start: int, end: int) -> Iterator[tuple[int, Chunk]]:
        """Yield the offset and the chunk, for each chunk that overlaps the range."""
        self._split_past(start)
        index = max(0, min(bisect_right(self._starts, start), len(self._chunks)) - 1)
        while index < len(self._chunks):
            yield self._starts[index], self._chunks[index]
            index += 1
            if self._starts[index] >= end:
                return
            self._split_past(self._starts[index])

    def all(self) -> Iterator[tuple[int, Chunk]]:
        self._split_past(len(self.text))
        return zip(self._starts, self._chunks, strict=False)

    def with_imports(self) -> list[tuple[int, Chunk]]:
        for pattern in self.grammar.keywords:
            while keyword := pattern.search(self.text, self._starts[-1]):
                self._split_past(keyword.start())
        return [pair for pair in zip(self._starts, self._chunks, strict=False) if pair[1].sites]

    def changed_to(self, text: str) -> "Chunks":
        """Return the chunks of a new text, reusing those that the change did not reach.

        Splitting 5,000 lines anew would take about 12 ms.
        """
        old, shift = self._chunks, len(text) - len(self.text)
        self._split_past(len(self.text))
        first, last = 0, len(old)
        while first < last and text.startswith(old[first].text, self._starts[first]):
            first += 1
        # Whether a chunk ends where it did depends on how the next one begins.
        while first and not self._starts_the_same(text, self._starts[first]):
            first -= 1
        while last > first and (start := self._starts[last - 1] + shift) >= self._starts[first]:
            if not text.startswith(old[last - 1].text, start):
                break
            last -= 1
        resumes = {self._starts[index] + shift: index for index in range(last, len(old) + 1)}

        changed = Chunks(text, self.grammar)
        changed._chunks = old[:first]
        start = self._starts[first]
        replaced = {chunk.text: chunk for chunk in old[first : last + 1]}
        largest = max(old[first:last], key=lambda chunk: len(chunk.text), default=None)
        while start not in resumes:
            part = text[start : changed._end_of_chunk(start, resumes)]
            changed._chunks.append(replaced.get(part) or Chunk(part, self.grammar, largest))
            start += len(part)
        changed._chunks += old[resumes[start] :]
        changed._starts = [0, *accumulate([len(chunk.text) for chunk in changed._chunks])]
        return changed

    def _starts_the_same(self, text: str, start: int) -> bool:
        ahead = slice(start, start + LOOKAHEAD)
        return start < len(self.text) and text[ahead] == self.text[ahead]

    def _split_past(self, offset: int) -> None:
        while (start := self._starts[-1]) <= offset and start < len(self.text):
            end = self._end_of_chunk(start, ())
            self._chunks.append(Chunk(self.text[start:end], self.grammar))
            self._starts.append(end)

    def _end_of_chunk(self, start: int, known: Container[int]) -> int:
        end, lexer = start, self.grammar.lexer
        if not lexer:
            return len(self.text)
        for cut, is_broken in lexer.boundaries(self.text, start):
            if cut - start > _SIZE and end > start:
                break
            # Imports get chunks of their own, since completion and indexing need nothing else.
            is_border = self.text.startswith(lexer.imports, end) != self.text.startswith(
                lexer.imports, cut
            )
            end = cut
            if is_border or is_broken or cut in known:
                break
        return end
