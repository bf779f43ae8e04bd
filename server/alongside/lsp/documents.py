"""Code that is open in the editor: a file in one buffer, or a notebook in one for each cell."""

from abc import ABC, abstractmethod
from pathlib import Path

from alongside.ecosystems import language_for_id, language_of
from alongside.lsp.buffer import Buffer
from alongside.source.language import Language
from alongside.source.notebook import Notebook
from alongside.source.source import Source

NOTEBOOK_SUFFIX = ".ipynb"


class Document(ABC):
    """`path` is None for code that was never saved."""

    language: Language
    path: Path | None
    suffix: str

    @abstractmethod
    def source(self) -> Source:
        """Return the code as it is now. Edits are applied here, so typing alone parses nothing."""

    @abstractmethod
    def offset_of(self, buffer: Buffer, offset: int) -> int:
        """The offset in the last `source()` of a place in one of the buffers."""

    @abstractmethod
    def place_of(self, offset: int) -> tuple[Buffer, int]:
        """The inverse of `offset_of`."""


class FileDocument(Document):
    def __init__(self, language: Language, buffer: Buffer, suffix: str) -> None:
        self.language = language
        self.path = buffer.path
        self.suffix = suffix
        self._buffer = buffer
        self._text = buffer.text
        self._source = language.parse(buffer.text, suffix)

    def source(self) -> Source:
        if self._text is not self._buffer.text:
            self._text = self._buffer.text
            self._source.update(self._text)
        return self._source

    def offset_of(self, buffer: Buffer, offset: int) -> int:
        return offset

    def place_of(self, offset: int) -> tuple[Buffer, int]:
        return self._buffer, offset


class NotebookDocument(Document):
    """The cells of a notebook that are in one language."""

    def __init__(self, language: Language, path: Path | None, cells: list[Buffer]) -> None:
        self.language = language
        self.path = path
        self.suffix = NOTEBOOK_SUFFIX
        self._cells = cells
        self._texts = [cell.text for cell in cells]
        self._notebook = Notebook(language, self._texts)

    def source(self) -> Source:
        texts = [cell.text for cell in self._cells]
        if texts != self._texts:
            self._texts = texts
            self._notebook.update(texts)
        return self._notebook.source

    def offset_of(self, buffer: Buffer, offset: int) -> int:
        return self._notebook.offset_of(self._cells.index(buffer), offset)

    def place_of(self, offset: int) -> tuple[Buffer, int]:
        cell, offset = self._notebook.place_of(offset)
        return self._cells[cell], offset


def file_document(buffer: Buffer, language_id: str) -> FileDocument | None:
    """Return the buffer as code, or None. The editor's language id outranks the file's suffix."""
    path = buffer.path
    # A notebook in a text buffer is JSON, unless a plug-in has turned it into a plain script.
    named = path if path and path.suffix.lower() != NOTEBOOK_SUFFIX else None
    by_name = language_of(named) if named else None
    language = language_for_id(language_id) or by_name
    if language is None:
        return None
    suffix = named.suffix if named and by_name is language else language.editor_ids[language_id]
    return FileDocument(language, buffer, suffix)
