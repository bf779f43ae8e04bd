"""Changes to buffers and to files on disk, as a workspace edit."""

from typing import NamedTuple

from lsprotocol import types

from alongside.lsp.buffer import Buffer
from alongside.lsp.documents import Document
from alongside.lsp.session import Session
from alongside.manifest import Manifest
from alongside.text import Insertion, line_end

_BYTE_ORDER_MARK = "\ufeff"
_UNDECODED = "\ufffd"


class TextChange(NamedTuple):
    buffer: Buffer
    start: int
    end: int
    text: str


def document_changes(document: Document, insertions: list[Insertion]) -> list[TextChange]:
    places = ((*document.place_of(offset), text) for offset, text in insertions)
    return [TextChange(buffer, offset, offset, text) for buffer, offset, text in places]


def can_edit(session: Session, manifest: Manifest, insertions: list[Insertion]) -> bool:
    """Whether we are sure of how the editor sees the manifest, as we are of an open one."""
    if buffer := session.open_buffer(manifest.path):
        return buffer.text == manifest.text
    # Editors differ on whether they detect other encodings, and on whether a mark is a column.
    if manifest.encoding != "utf-8" or _UNDECODED in manifest.text:
        return False
    on_first_line = min(insertions).offset <= line_end(manifest.text, 0)
    return not (on_first_line and manifest.text.startswith(_BYTE_ORDER_MARK))


def manifest_changes(
    session: Session, document: Document | None, manifest: Manifest, insertions: list[Insertion]
) -> list[TextChange]:
    # A script's own block, perhaps in a notebook's cell.
    if document and manifest.path == document.path:
        return document_changes(document, insertions)
    buffer = session.open_buffer(manifest.path)
    buffer = buffer or Buffer(manifest.path.as_uri(), manifest.text, session.client.encoding)
    return [TextChange(buffer, offset, offset, text) for offset, text in insertions]


def workspace_edit(session: Session, changes: list[TextChange]) -> types.WorkspaceEdit:
    edits: dict[Buffer, list[types.TextEdit]] = {}
    for buffer, start, end, text in changes:
        edits.setdefault(buffer, []).append(types.TextEdit(buffer.range(start, end), text))
    if not session.client.versioned_edits:
        return types.WorkspaceEdit(changes={buffer.uri: edits[buffer] for buffer in edits})
    # With its version, the editor refuses an edit to a buffer that has changed since.
    return types.WorkspaceEdit(
        document_changes=[
            types.TextDocumentEdit(
                types.OptionalVersionedTextDocumentIdentifier(buffer.uri, buffer.version),
                edits[buffer],
            )
            for buffer in edits
        ]
    )
