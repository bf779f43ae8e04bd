"""Joins the handlers to pygls, and reads messages until the editor leaves."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any, BinaryIO, NoReturn

from lsprotocol import converters, types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInternalError,
    JsonRpcInvalidRequest,
    JsonRpcServerNotInitialized,
)
from pygls.io_ import StdoutWriter, run
from pygls.server import JsonRPCServer

from alongside.lsp.changes import reload_changes
from alongside.lsp.notifications import notebook_document, text_document, workspace
from alongside.lsp.protocol import INVALID_MESSAGE, Protocol
from alongside.lsp.requests import (
    adoption,
    code_action,
    completion,
    discovery,
    execute_command,
    feedback,
    hover,
    lifecycle,
    suggestions,
)
from alongside.lsp.session import Session
from alongside.model.pack import PackError

Handler = Callable[[Session, Any], object]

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
    "alongside/feedback": feedback.feedback,
    "alongside/feedbackList": feedback.feedback_list,
    "alongside/suggestions": suggestions.suggestions,
    "alongside/search": discovery.search,
    "alongside/alternatives": discovery.alternatives,
    "alongside/analogy": discovery.analogy,
    "alongside/explain": discovery.explain,
    "alongside/map": discovery.draw_map,
    "alongside/add": adoption.add,
    "alongside/addImport": adoption.add_import,
    "alongside/addDependency": adoption.add_dependency,
    "alongside/installCommand": adoption.install_command,
}
_REQUESTS = {method for method in HANDLERS if "/did" not in method}


class Server(JsonRPCServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__(Protocol, converters.get_converter)
        self.session = Session(self.protocol)
        self._is_initialized = False
        for method in HANDLERS:
            self.feature(method)(partial(self._answer, method))
        self.feature(INVALID_MESSAGE)(_refuse)

    def _answer(self, method: str, params: object) -> object:
        self._check_lifecycle(method)
        if method.startswith("alongside/"):
            self.session.follows_changes = True
            params = params or {}
        try:
            if method != types.TEXT_DOCUMENT_DID_CHANGE:  # A request follows, and does it then.
                self._reporting_packs(reload_changes)
            return self._reporting_packs(HANDLERS[method], params)
        except JsonRpcException:
            raise
        except Exception as fault:
            logging.getLogger(__name__).exception("Could not handle %s", method)
            raise JsonRpcInternalError(repr(fault)) from fault
        finally:
            if method in _REQUESTS:
                self.session.workspace.resume_indexing()

    def _check_lifecycle(self, method: str) -> None:
        if self.session.shut_down and method != types.EXIT:
            raise JsonRpcInvalidRequest("The server has been shut down.")
        if self._is_initialized and method == types.INITIALIZE:
            raise JsonRpcInvalidRequest("The server has been initialized already.")
        if not self._is_initialized and method not in (types.INITIALIZE, types.EXIT):
            raise JsonRpcServerNotInitialized("The first request must be `initialize`.")
        self._is_initialized = True

    def _reporting_packs(self, handle: Callable[..., object], *params: object) -> object:
        try:
            return handle(self.session, *params)
        except PackError as error:
            self.session.warn_once(str(error))
            return None


def _refuse(error: JsonRpcException) -> NoReturn:
    raise error


def run_server(requests: BinaryIO, answers: BinaryIO) -> int:
    """Handle one message at a time, and return the exit status."""
    # pygls logs each refusal with a traceback, and a bad message with all of the user's text.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server = Server()
    protocol = server.protocol
    protocol.set_writer(StdoutWriter(answers))
    try:
        run(server.session.stopped, requests, protocol, None, protocol.refuse_unreadable)
    finally:
        server.session.workspace.close()
    return 0 if server.session.shut_down else 1
