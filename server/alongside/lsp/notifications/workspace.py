"""workspace/didChange...: settings, files on disk and folders."""

from lsprotocol import types

from alongside.advice.preferences import user
from alongside.ecosystems import is_manifest
from alongside.lsp.buffer import path_of
from alongside.lsp.diagnostics import publish_diagnostics, publish_included
from alongside.lsp.session import Session
from alongside.lsp.settings import SECTION, read_settings
from alongside.workspace.team_config import FILE_NAMES


def did_change_configuration(session: Session, params: types.DidChangeConfigurationParams) -> None:
    pushed = params.settings
    if isinstance(pushed, dict) and SECTION in pushed:
        apply_settings(session, pushed[SECTION])
    elif session.client.gives_configuration:
        pull_settings(session)


def did_change_watched_files(session: Session, params: types.DidChangeWatchedFilesParams) -> None:
    paths = [path for change in params.changes if (path := path_of(change.uri))]
    for path in paths:
        session.workspace.changed(path)
    if any(map(is_manifest, paths)):
        publish_included(session)
    if any(path.name in FILE_NAMES for path in paths):
        session.announce_change()
        for uri in [*session.with_diagnostics]:
            session.unused.pop(uri, None)
            publish_diagnostics(session, session.buffers[uri])


def did_change_workspace_folders(
    session: Session, params: types.DidChangeWorkspaceFoldersParams
) -> None:
    for folder in params.event.removed:
        if path := path_of(folder.uri):
            session.workspace.remove_folder(path)
    for folder in params.event.added:
        if path := path_of(folder.uri):
            session.workspace.add_folder(path)


def pull_settings(session: Session) -> None:
    session.protocol.send_request(
        types.WORKSPACE_CONFIGURATION,
        types.ConfigurationParams([types.ConfigurationItem(section=SECTION)]),
        callback=lambda sections: apply_settings(session, next(iter(sections or ()), None)),
    )


def apply_settings(session: Session, given: object) -> None:
    before = session.settings
    session.settings, problems = read_settings(given, session.initial_settings)
    for problem in problems:
        session.warn_once(problem)
    if session.settings.environment != before.environment:
        session.workspace.set_environment(session.settings.environment or None)
    if session.settings.ignored_libraries != before.ignored_libraries:
        user.ignore(session.settings.ignored_libraries)
        session.announce_change()
    if session.settings.warnings != before.warnings:
        for buffer in session.buffers.values():
            publish_diagnostics(session, buffer)
