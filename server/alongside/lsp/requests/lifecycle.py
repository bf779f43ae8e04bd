"""initialize, shutdown and exit: what the server offers, and how long it lives."""

from lsprotocol import types

from alongside import __version__
from alongside.ecosystems import LANGUAGES
from alongside.lsp.buffer import path_of
from alongside.lsp.client import Client
from alongside.lsp.documents import NOTEBOOK_SUFFIX
from alongside.lsp.notifications.workspace import apply_settings, pull_settings
from alongside.lsp.protocol import Json
from alongside.lsp.requests.execute_command import SHOW_COMMAND
from alongside.lsp.session import Session
from alongside.lsp.settings import SECTION
from alongside.lsp.watchdog import exit_with_process
from alongside.workspace import WATCHED_GLOBS

# What comes just before a library's name: `import `, `from "`, `require('`, `"@scope/`.
_TRIGGERS = [" ", '"', "'", "@", "/"]


def initialize(session: Session, params: Json) -> Json:
    session.client = Client.of(params.get("capabilities") or {})
    apply_settings(session, params.get("initializationOptions"))
    session.initial_settings = session.settings
    folders = params.get("workspaceFolders") or [{"uri": params.get("rootUri") or ""}]
    for folder in folders:
        if path := path_of(folder["uri"]):
            session.workspace.add_folder(path)
    if editor := params.get("processId"):
        exit_with_process(editor)
    return {
        "capabilities": _capabilities(session.client),
        "serverInfo": {"name": "alongside", "version": __version__},
    }


def initialized(session: Session, params: Json) -> None:
    wanted: dict[str, Json] = {}
    if session.client.registers_watchers:
        watchers = [{"globPattern": glob} for glob in WATCHED_GLOBS]
        wanted[types.WORKSPACE_DID_CHANGE_WATCHED_FILES] = {"watchers": watchers}
    if session.client.registers_configuration:
        wanted[types.WORKSPACE_DID_CHANGE_CONFIGURATION] = {"section": SECTION}
    if wanted:
        registrations = [
            {"id": method, "method": method, "registerOptions": options}
            for method, options in wanted.items()
        ]
        session.protocol.send_request(
            types.CLIENT_REGISTER_CAPABILITY, {"registrations": registrations}
        )
    if session.client.gives_configuration:
        pull_settings(session)


def shutdown(session: Session, params: Json) -> None:
    session.shut_down = True


def exit_now(session: Session, params: Json) -> None:
    session.stopped.set()


def _capabilities(client: Client) -> Json:
    cells = [
        {"language": name}
        for language in LANGUAGES
        if NOTEBOOK_SUFFIX in language.suffixes
        for name in language.editor_ids
    ]
    return {
        "positionEncoding": client.encoding,
        "textDocumentSync": {
            "openClose": True,
            "change": types.TextDocumentSyncKind.Incremental,
            "save": True,
        },
        "notebookDocumentSync": {
            "notebookSelector": [{"notebook": "*", "cells": cells}],
            "save": True,
        },
        "completionProvider": {"triggerCharacters": _TRIGGERS, "resolveProvider": True},
        "hoverProvider": True,
        # A client that takes only bare commands could do nothing with a fix's edit.
        "codeActionProvider": client.takes_actions
        and {"codeActionKinds": [types.CodeActionKind.QuickFix], "resolveProvider": True},
        "executeCommandProvider": {"commands": [SHOW_COMMAND]},
        "workspace": {"workspaceFolders": {"supported": True, "changeNotifications": True}},
    }
