"""Joins the handlers to pygls, and reads messages until the editor leaves."""

from collections.abc import Callable
from importlib import import_module
from typing import BinaryIO

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcServerNotInitialized,
)
from pygls.io_ import StdoutWriter, run
from pygls.server import JsonRPCServer

from alongside.lsp.changes import take_up_changes
from alongside.lsp.notifications import notebook_document, text_document, workspace
from alongside.lsp.protocol import Json, PlainProtocol, envelope_converter
from alongside.lsp.requests import code_action, completion, execute_command, hover, lifecycle
from alongside.lsp.session import Session
from alongside.model.pack import PackError

Handler = Callable[[Session, Json], object]


def _later(module: str, function: str) -> Handler:
    """A handler in `requests/` that is imported when first asked for, as most editors never do."""

    def handle(session: Session, params: Json) -> object:
        return getattr(import_module(f"alongside.lsp.requests.{module}"), function)(session, params)

    return handle


HANDLERS: dict[str, Handler] = {
    types.INITIALIZE: lifecycle.initialize,
    types.INITIALIZED: lifecycle.initialized,
    types.SHUTDOWN: lifecycle.shutdown,
    types.EXIT: lifecycle.exit_now,
    types.TEXT_DOCUMENT_DID_OPEN: text_document.did_open,
    types.TEXT_DOCUMENT_DID_CHANGE: text_document.did_change,
    types.TEXT_DOCUMENT_DID_SAVE: text_document.did_save,
    types.TEXT_DOCUMENT_DID_CLOSE: text_document.did_close,
    types.NOTEBOOK_DOCUMENT_DID_OPEN: notebook_document.did_open,
    types.NOTEBOOK_DOCUMENT_DID_CHANGE: notebook_document.did_change,
    types.NOTEBOOK_DOCUMENT_DID_SAVE: notebook_document.did_save,
    types.NOTEBOOK_DOCUMENT_DID_CLOSE: notebook_document.did_close,
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: workspace.did_change_configuration,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: workspace.did_change_watched_files,
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: workspace.did_change_workspace_folders,
    types.TEXT_DOCUMENT_COMPLETION: completion.completion,
    types.COMPLETION_ITEM_RESOLVE: completion.resolve,
    types.TEXT_DOCUMENT_HOVER: hover.hover,
    types.TEXT_DOCUMENT_CODE_ACTION: code_action.code_action,
    types.CODE_ACTION_RESOLVE: code_action.resolve,
    types.WORKSPACE_EXECUTE_COMMAND: execute_command.execute_command,
    "alongside/feedback": _later("feedback", "feedback"),
    "alongside/feedbackList": _later("feedback", "feedback_list"),
    "alongside/suggestions": _later("suggestions", "suggestions"),
    "alongside/search": _later("discovery", "search"),
    "alongside/alternatives": _later("discovery", "alternatives"),
    "alongside/analogy": _later("discovery", "analogy"),
    "alongside/explain": _later("discovery", "explain"),
    "alongside/map": _later("discovery", "draw_map"),
    "alongside/addImport": _later("adoption", "add_import"),
    "alongside/addDependency": _later("adoption", "add_dependency"),
    "alongside/installCommand": _later("adoption", "install_command"),
}


class Server(JsonRPCServer):
    protocol: PlainProtocol

    def __init__(self) -> None:
        super().__init__(PlainProtocol, envelope_converter)
        self.session = Session(self.protocol)
        self.protocol.answer = self._answer
        self.protocol.afterwards = self._afterwards
        self._is_initialized = False

    def _answer(self, method: str, params: Json) -> object:
        if self.session.shut_down and method != types.EXIT:
            raise JsonRpcInvalidRequest("The server has been shut down.")
        if self._is_initialized and method == types.INITIALIZE:
            raise JsonRpcInvalidRequest("The server has been initialized already.")
        if not self._is_initialized and method not in (types.INITIALIZE, types.EXIT):
            raise JsonRpcServerNotInitialized("The first request must be `initialize`.")
        self._is_initialized = True
        if method not in HANDLERS:
            raise JsonRpcMethodNotFound.of(method)
        self.session.follows_changes |= method.startswith("alongside/")
        if method != types.TEXT_DOCUMENT_DID_CHANGE:  # A question follows, if an answer is wanted.
            self._reporting_packs(take_up_changes)
        return self._reporting_packs(HANDLERS[method], params)

    def _afterwards(self, method: str) -> None:
        self.session.workspace.resume_indexing()

    def _reporting_packs(self, handle: Callable[..., object], *params: Json) -> object:
        try:
            return handle(self.session, *params)
        except PackError as error:
            self.session.warn_once(str(error))
            return None


def run_server(requests: BinaryIO, answers: BinaryIO) -> int:
    """Handle one message at a time, which needs no event loop, no locks and no socket."""
    server = Server()
    server.protocol.set_writer(StdoutWriter(answers))
    try:
        run(server.session.stopped, requests, server.protocol, None, server.protocol.refuse_unread)
    finally:
        server.session.workspace.close()
    return 0 if server.session.shut_down else 1
