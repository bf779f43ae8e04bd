"""Changes to buffers and to files on disk, as a workspace edit."""

from typing import NamedTuple

from alongside.lsp.buffer import Buffer
from alongside.lsp.documents import Document
from alongside.lsp.protocol import Json
from alongside.lsp.session import Session
from alongside.manifests import Manifest
from alongside.text import Insertion

_BYTE_ORDER_MARK = "\ufeff"


class Change(NamedTuple):
    buffer: Buffer
    start: int
    end: int
    text: str


def document_changes(document: Document, insertions: list[Insertion]) -> list[Change]:
    places = ((*document.place_of(offset), text) for offset, text in insertions)
    return [Change(buffer, offset, offset, text) for buffer, offset, text in places]


def manifest_changes(
    session: Session, document: Document, manifest: Manifest, insertions: list[Insertion]
) -> list[Change]:
    """Empty if we cannot be sure how the editor sees the manifest."""
    if manifest.path == document.path:
        return document_changes(document, insertions)
    buffer = session.open_buffer(manifest.path)
    if buffer is None:
        # Editors differ on whether they detect UTF-16, and on whether a mark is a column.
        if manifest.encoding != "utf-8" or "\ufffd" in manifest.text:
            return []
        buffer = Buffer(manifest.path.as_uri(), manifest.text, session.client.encoding)
        lines = (buffer.position(offset)["line"] for offset, _ in insertions)
        if manifest.text.startswith(_BYTE_ORDER_MARK) and 0 in lines:
            return []
    return [Change(buffer, offset, offset, text) for offset, text in insertions]


def workspace_edit(session: Session, changes: list[Change]) -> Json:
    edits: dict[Buffer, list[Json]] = {}
    for buffer, start, end, text in changes:
        edits.setdefault(buffer, []).append({"range": buffer.range(start, end), "newText": text})
    if not session.client.versioned_edits:
        return {"changes": {buffer.uri: edits[buffer] for buffer in edits}}
    # With its version, the editor refuses an edit to a buffer that has changed since.
    return {
        "documentChanges": [
            {"textDocument": {"uri": buffer.uri, "version": buffer.version}, "edits": edits[buffer]}
            for buffer in edits
        ]
    }
