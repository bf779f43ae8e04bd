"""textDocument/didOpen, didChange, didSave and didClose."""

from alongside.lsp.buffer import Buffer, path_of
from alongside.lsp.diagnostics import clear_diagnostics, publish_diagnostics
from alongside.lsp.documents import file_document
from alongside.lsp.protocol import Json
from alongside.lsp.session import Session


def did_open(session: Session, params: Json) -> None:
    item = params["textDocument"]
    buffer = Buffer(item["uri"], item["text"], session.client.encoding, item["version"])
    session.buffers[buffer.uri] = buffer
    document = file_document(buffer, item["languageId"])
    if document:
        session.documents[buffer.uri] = document
    _take_up(session, buffer)
    if document:
        # Loads the model and starts the project's index while the user is still reading.
        session.in_document(document)


def did_change(session: Session, params: Json) -> None:
    if buffer := session.buffers.get(params["textDocument"]["uri"]):
        buffer.change(params["contentChanges"], params["textDocument"]["version"])
        _take_up(session, buffer)


def did_save(session: Session, params: Json) -> None:
    if path := path_of(params["textDocument"]["uri"]):
        session.workspace.changed(path)


def did_close(session: Session, params: Json) -> None:
    if buffer := session.buffers.pop(params["textDocument"]["uri"], None):
        session.documents.pop(buffer.uri, None)
        if buffer.path:
            session.workspace.set_buffer(buffer.path, None)
        clear_diagnostics(session, buffer)


def _take_up(session: Session, buffer: Buffer) -> None:
    if buffer.path:
        session.workspace.set_buffer(buffer.path, buffer.text)
    publish_diagnostics(session, buffer)
