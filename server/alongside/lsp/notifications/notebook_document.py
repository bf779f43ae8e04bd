"""notebookDocument/didOpen, didChange, didSave and didClose."""

from collections.abc import Sequence

from lsprotocol import types

from alongside.ecosystems import language_for_id
from alongside.lsp.buffer import Buffer, path_of
from alongside.lsp.documents import NotebookDocument
from alongside.lsp.session import Session
from alongside.source.language import Language


def did_open(session: Session, params: types.DidOpenNotebookDocumentParams) -> None:
    notebook = params.notebook_document
    session.notebooks[notebook.uri] = list(notebook.cells)
    _open_cells(session, params.cell_text_documents)
    for document in _join_cells(session, notebook.uri):
        session.in_document(document)


def did_change(session: Session, params: types.DidChangeNotebookDocumentParams) -> None:
    uri = params.notebook_document.uri
    change = params.change.cells or types.NotebookDocumentCellChanges()
    if structure := change.structure:
        splice = structure.array
        replaced = slice(splice.start, splice.start + splice.delete_count)
        session.notebooks[uri][replaced] = splice.cells or []
        _close_cells(session, structure.did_close or [])
        _open_cells(session, structure.did_open or [])
    # Running a cell sends its data too, and leaves its kind as it was.
    kinds = {cell.document: cell.kind for cell in change.data or []}
    turned = [c for c in session.notebooks[uri] if kinds.get(c.document, c.kind) != c.kind]
    for cell in turned:
        cell.kind = kinds[cell.document]
    if structure or turned:
        _join_cells(session, uri)
    for content in change.text_content or []:
        if buffer := session.buffers.get(content.document.uri):
            buffer.change(content.changes, content.document.version)


def did_save(session: Session, params: types.DidSaveNotebookDocumentParams) -> None:
    if path := path_of(params.notebook_document.uri):
        session.workspace.changed(path)


def did_close(session: Session, params: types.DidCloseNotebookDocumentParams) -> None:
    session.notebooks.pop(params.notebook_document.uri, None)
    _close_cells(session, params.cell_text_documents)


def _open_cells(session: Session, items: Sequence[types.TextDocumentItem]) -> None:
    for item in items:
        buffer = Buffer(item.uri, item.text, session.client.encoding, item.version)
        buffer.path = None  # Some editors name a cell by the notebook's URI and a fragment.
        session.buffers[buffer.uri] = buffer
        session.cell_languages[buffer.uri] = language_for_id(item.language_id)


def _close_cells(session: Session, items: Sequence[types.TextDocumentIdentifier]) -> None:
    for item in items:
        for held in (session.buffers, session.documents, session.cell_languages):
            held.pop(item.uri, None)


def _join_cells(session: Session, uri: str) -> list[NotebookDocument]:
    """Register and return one document for the code cells of each language."""
    cells: dict[Language, list[Buffer]] = {}
    for cell in session.notebooks[uri]:
        session.documents.pop(cell.document, None)
        language = session.cell_languages.get(cell.document)
        if language and cell.kind == types.NotebookCellKind.Code:
            cells.setdefault(language, []).append(session.buffers[cell.document])
    documents = [NotebookDocument(language, path_of(uri), cells[language]) for language in cells]
    for document in documents:
        session.documents.update((cell.uri, document) for cell in cells[document.language])
    return documents
