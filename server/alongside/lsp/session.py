"""What the server holds for one editor: its buffers, its settings and its workspace."""

from pathlib import Path
from threading import Event

from lsprotocol.types import WINDOW_SHOW_MESSAGE, MessageType, NotebookCell, ShowMessageParams
from pygls.protocol import JsonRPCProtocol

from alongside.advice.context import Context, in_file, in_project, prepare
from alongside.advice.preferences import preference_problems
from alongside.ecosystems import ecosystem_of_manifest, is_manifest, script_manifest
from alongside.lsp.buffer import Buffer
from alongside.lsp.client import Client
from alongside.lsp.documents import Document
from alongside.lsp.settings import EditorSettings
from alongside.manifest import Manifest
from alongside.model.store import load_model
from alongside.source.language import Language
from alongside.workspace import Project, Workspace
from alongside.workspace.included_manifests import is_included


class Session:
    """The mappings are keyed by URI, in the editor's own spelling."""

    def __init__(self, protocol: JsonRPCProtocol) -> None:
        self.protocol = protocol
        self.client = Client()
        self.initial_settings = self.settings = EditorSettings()
        self.workspace = Workspace([], prepare=prepare, background=True)
        self.buffers: dict[str, Buffer] = {}
        self.documents: dict[str, Document] = {}
        self.notebooks: dict[str, list[NotebookCell]] = {}
        self.cell_languages: dict[str, Language | None] = {}
        self.with_diagnostics: set[str] = set()
        self.unused: dict[str, set[str]] = {}
        """Each open manifest's unused packages, as of its opening or the last save."""
        self.follows_changes = False
        self.shut_down = False
        self.stopped = Event()
        self._said: set[str] = set()

    def say(self, message: str, kind: MessageType) -> None:
        # VS Code makes a link of `[words](address)`, which can run a command, and a message
        # may quote a stranger's repository.
        text = message.replace("](", "] (")
        self.protocol.notify(WINDOW_SHOW_MESSAGE, ShowMessageParams(kind, text))

    def warn_once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self.say(message, MessageType.Warning)

    def announce_change(self) -> None:
        """Tell a client that keeps suggestions on show that they are out of date."""
        if self.follows_changes:  # Other clients would warn of a notification unknown to them.
            self.protocol.notify("alongside/changed", {})

    def open_buffer(self, path: Path) -> Buffer | None:
        return next((b for b in self.buffers.values() if b.path == path), None)

    def manifest_in(self, buffer: Buffer) -> Manifest | None:
        """The buffer as a manifest, or the block in which a script declares its own needs."""
        if buffer.path is None:
            return None
        if buffer.is_manifest or (buffer.uri not in self.documents and is_included(buffer.path)):
            return ecosystem_of_manifest(buffer.path).parse_buffer(buffer.path, buffer.text)
        return script_manifest(buffer.path, buffer.text) if buffer.uri in self.documents else None

    def in_document(self, document: Document, typing_at: int = -1) -> Context:
        project = self.project_of(document.path, document.language)
        self._report_broken_manifests(project)
        source = document.source()
        return in_file(
            document.language, project, document.path, source, typing_at, document.suffix
        )

    def in_manifest(self, buffer: Buffer, manifest: Manifest) -> Context:
        if buffer.uri in self.documents and not is_manifest(manifest.path):
            return self.in_document(self.documents[buffer.uri])
        project = self.project_of(manifest.path, manifest.language)
        return in_project(manifest.language, project)

    def project_of(self, path: Path | None, language: Language) -> Project:
        # Before the index starts, or its thread would load a second copy at the same time.
        load_model(language.name)
        project = self.workspace.project_of(path, language)
        for problem in preference_problems(project):
            self.warn_once(problem)
        return project

    def _report_broken_manifests(self, project: Project) -> None:
        """An open manifest shows its problem in place, and is often just half typed."""
        for manifest in project.manifests:
            if manifest.problem and self.open_buffer(manifest.path) is None:
                self.warn_once(f"{manifest.problem} Suggestions go on without {manifest.path}.")
