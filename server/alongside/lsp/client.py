"""What the editor can do, reduced once to the few things that change an answer."""

from typing import Any, NamedTuple, Self

from alongside.lsp.buffer import ENCODINGS
from alongside.lsp.protocol import Json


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
    def of(cls, capabilities: Json) -> Self:
        def at(path: str) -> Any:
            found: Any = capabilities
            for key in path.split("."):
                found = (found or {}).get(key)
            return found or ()

        offered = (name for name in at("general.positionEncodings") if name in ENCODINGS)
        return cls(
            encoding=next(offered, "utf-16"),
            markdown_hover=next(iter(at("textDocument.hover.contentFormat")), "") == "markdown",
            label_details=bool(at("textDocument.completion.completionItem.labelDetailsSupport")),
            item_defaults={"editRange", "data"}.issubset(
                at("textDocument.completion.completionList.itemDefaults")
            ),
            takes_actions=bool(at("textDocument.codeAction.codeActionLiteralSupport")),
            resolves_edits=bool(at("textDocument.codeAction.dataSupport"))
            and "edit" in at("textDocument.codeAction.resolveSupport.properties"),
            versioned_edits=bool(at("workspace.workspaceEdit.documentChanges")),
            gives_configuration=bool(at("workspace.configuration")),
            registers_configuration=bool(
                at("workspace.didChangeConfiguration.dynamicRegistration")
            ),
            registers_watchers=bool(at("workspace.didChangeWatchedFiles.dynamicRegistration")),
        )
