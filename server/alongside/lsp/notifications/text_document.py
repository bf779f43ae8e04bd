"""textDocument/didOpen, didChange, didSave and didClose."""

from lsprotocol import types

from alongside.lsp.buffer import Buffer, path_of
from alongside.lsp.diagnostics import clear_diagnostics, publish_diagnostics, renew_unused
from alongside.lsp.documents import file_document
from alongside.lsp.session import Session


def did_open(session: Session, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    buffer = Buffer(item.uri, item.text, session.client.encoding, item.version)
    session.buffers[buffer.uri] = buffer
    document = file_document(buffer, item.language_id)
    if document:
        session.documents[buffer.uri] = document
    _sync(session, buffer)
    if document:
        # Loads the model and starts the project's index while the user is still reading.
        session.in_document(document)


def did_change(session: Session, params: types.DidChangeTextDocumentParams) -> None:
    if buffer := session.buffers.get(params.text_document.uri):
        buffer.change(params.content_changes, params.text_document.version)
        _sync(session, buffer)


def did_save(session: Session, params: types.DidSaveTextDocumentParams) -> None:
    if path := path_of(params.text_document.uri):
        session.workspace.changed(path)
        renew_unused(session, path)


def did_close(session: Session, params: types.DidCloseTextDocumentParams) -> None:
    if buffer := session.buffers.pop(params.text_document.uri, None):
        session.documents.pop(buffer.uri, None)
        if buffer.path:
            session.workspace.set_buffer(buffer.path, None)
        clear_diagnostics(session, buffer)


def _sync(session: Session, buffer: Buffer) -> None:
    if buffer.path:
        session.workspace.set_buffer(buffer.path, buffer.text)
    publish_diagnostics(session, buffer)
