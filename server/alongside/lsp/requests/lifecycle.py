"""initialize, shutdown and exit: what the server offers, and how long it lives."""

from lsprotocol import types

from alongside import __version__
from alongside.ecosystems import LANGUAGES
from alongside.lsp.buffer import path_of
from alongside.lsp.client import Client
from alongside.lsp.documents import NOTEBOOK_SUFFIX
from alongside.lsp.notifications.workspace import apply_settings, pull_settings
from alongside.lsp.requests.execute_command import SHOW_COMMAND
from alongside.lsp.session import Session
from alongside.lsp.settings import SECTION
from alongside.lsp.watchdog import exit_with_process
from alongside.workspace import WATCHED_GLOBS

# What comes just before a library's name: `import `, `from "`, `require('`, `"@scope/`.
_TRIGGERS = [" ", '"', "'", "@", "/"]


def initialize(session: Session, params: types.InitializeParams) -> types.InitializeResult:
    session.client = Client.of(params.capabilities)
    apply_settings(session, params.initialization_options)
    session.initial_settings = session.settings
    folders = [folder.uri for folder in params.workspace_folders or ()] or [params.root_uri or ""]
    for folder in folders:
        if path := path_of(folder):
            session.workspace.add_folder(path)
    if editor := params.process_id:
        exit_with_process(editor)
    return types.InitializeResult(
        _capabilities(session.client), types.ServerInfo("alongside", __version__)
    )


def initialized(session: Session, params: types.InitializedParams) -> None:
    wanted: dict[str, object] = {}
    if session.client.registers_watchers:
        watchers = [types.FileSystemWatcher(glob) for glob in WATCHED_GLOBS]
        wanted[types.WORKSPACE_DID_CHANGE_WATCHED_FILES] = (
            types.DidChangeWatchedFilesRegistrationOptions(watchers)
        )
    if session.client.registers_configuration:
        wanted[types.WORKSPACE_DID_CHANGE_CONFIGURATION] = (
            types.DidChangeConfigurationRegistrationOptions(SECTION)
        )
    if wanted:
        registrations = [
            types.Registration(method, method, options) for method, options in wanted.items()
        ]
        session.protocol.send_request(
            types.CLIENT_REGISTER_CAPABILITY, types.RegistrationParams(registrations)
        )
    if session.client.gives_configuration:
        pull_settings(session)


def shutdown(session: Session, params: None) -> None:
    session.shut_down = True


def exit_now(session: Session, params: None) -> None:
    session.stopped.set()


def _capabilities(client: Client) -> types.ServerCapabilities:
    cells = [
        types.NotebookCellLanguage(name)
        for language in LANGUAGES
        if NOTEBOOK_SUFFIX in language.suffixes
        for name in language.editor_ids
    ]
    actions = types.CodeActionOptions([types.CodeActionKind.QuickFix], resolve_provider=True)
    return types.ServerCapabilities(
        position_encoding=client.encoding,
        text_document_sync=types.TextDocumentSyncOptions(
            open_close=True, change=types.TextDocumentSyncKind.Incremental, save=True
        ),
        notebook_document_sync=types.NotebookDocumentSyncOptions(
            [types.NotebookDocumentFilterWithNotebook("*", cells)], save=True
        ),
        completion_provider=types.CompletionOptions(_TRIGGERS, resolve_provider=True),
        hover_provider=True,
        # A client that takes only bare commands could do nothing with a fix's edit.
        code_action_provider=client.takes_actions and actions,
        execute_command_provider=types.ExecuteCommandOptions([SHOW_COMMAND]),
        workspace=types.WorkspaceOptions(types.WorkspaceFoldersServerCapabilities(True, True)),
    )
