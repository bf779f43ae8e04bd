"""What the editor can do, reduced once to the few things that change an answer."""

from typing import NamedTuple, Self

from lsprotocol import types

from alongside.lsp.buffer import ENCODINGS


class Client(NamedTuple):
    encoding: str = "utf-16"
    markdown_hover: bool = False
    label_details: bool = False
    item_defaults: bool = False
    takes_actions: bool = False
    resolves_edits: bool = False
    versioned_edits: bool = False
    gives_configuration: bool = False
    registers_configuration: bool = False
    registers_watchers: bool = False

    @classmethod
    def of(cls, capabilities: types.ClientCapabilities) -> Self:
        general = capabilities.general or types.GeneralClientCapabilities()
        document = capabilities.text_document or types.TextDocumentClientCapabilities()
        workspace = capabilities.workspace or types.WorkspaceClientCapabilities()
        completion = document.completion or types.CompletionClientCapabilities()
        actions = document.code_action or types.CodeActionClientCapabilities()
        item, listed = completion.completion_item, completion.completion_list
        formats = document.hover and document.hover.content_format
        defaults = listed and listed.item_defaults
        resolved = actions.resolve_support.properties if actions.resolve_support else ()
        settings, files = workspace.did_change_configuration, workspace.did_change_watched_files
        encodings = general.position_encodings or ()
        return cls(
            encoding=next((e for name in encodings for e in ENCODINGS if e == name), "utf-16"),
            markdown_hover=bool(formats and formats[0] == types.MarkupKind.Markdown),
            label_details=bool(item and item.label_details_support),
            item_defaults={"editRange", "data"}.issubset(defaults or ()),
            takes_actions=actions.code_action_literal_support is not None,
            resolves_edits=bool(actions.data_support) and "edit" in resolved,
            versioned_edits=bool(
                workspace.workspace_edit and workspace.workspace_edit.document_changes
            ),
            gives_configuration=bool(workspace.configuration),
            registers_configuration=bool(settings and settings.dynamic_registration),
            registers_watchers=bool(files and files.dynamic_registration),
        )
