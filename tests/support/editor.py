"""An editor for tests: pytest-lsp's client, talking to a real `alongside serve`.

It keeps its own copy of each buffer and counts columns in its own plain way, so that the server's
positions are checked against code that they do not share.
"""

import asyncio
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from lsprotocol import converters, types
from pygls.protocol import JsonRPCResponseMessage
from pygls.uris import to_fs_path
from pytest_lsp import make_test_lsp_client
from support.saved_forms import FORMS

SERVER = [sys.executable, "-P", "-m", "alongside", "serve"]

# A lone CR is left to the tests of positions, to keep the rest of the matrix quick.
_USUAL = {name: form for name, form in FORMS.items() if name != "cr"}
usual_forms = pytest.mark.parametrize("saved", _USUAL.values(), ids=_USUAL)

_ACTIONS = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
_RICH = {
    "textDocument": {
        "codeAction": _ACTIONS,
        "completion": {"completionItem": {"labelDetailsSupport": True}},
        "hover": {"contentFormat": ["markdown", "plaintext"]},
    },
    "workspace": {
        "configuration": True,
        "workspaceEdit": {"documentChanges": True},
        "didChangeWatchedFiles": {"dynamicRegistration": True},
    },
}
_RESOLVING = {
    "codeAction": _ACTIONS | {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}},
    "completion": _RICH["textDocument"]["completion"]
    | {"completionList": {"itemDefaults": ["editRange", "data"]}},
}
# Each encoding comes with another kind of client, so that every case meets all three kinds.
CAPABILITIES = {
    "utf-16": _RICH | {"textDocument": _RICH["textDocument"] | _RESOLVING},
    "utf-8": _RICH,
    "utf-32": {"textDocument": {"codeAction": _ACTIONS}},
}
_WIDTHS = {
    "utf-8": lambda character: len(character.encode()),
    "utf-16": lambda character: 2 if ord(character) > 0xFFFF else 1,
    "utf-32": lambda character: 1,
}
_LANGUAGE_IDS = {
    ".py": "python",
    ".js": "javascript",
    ".cjs": "javascript",
    ".mjs": "javascript",
    ".jsx": "javascriptreact",
    ".ts": "typescript",
    ".tsx": "typescriptreact",
}
_CONVERTER = converters.get_converter()


def position_in(text, offset, encoding):
    *above, line = re.split(r"\r\n|\r|\n", text[:offset])
    return {"line": len(above), "character": sum(map(_WIDTHS[encoding], line))}


@dataclass
class Buffer:
    uri: str
    text: str
    cursor: int
    version: int = 1
    notebook: str | None = None


class Editor:
    def __init__(self, encoding="utf-16", root=None, options=None, cwd=None):
        self.encoding = encoding
        self.buffers = {}
        self.settings = None
        self.registrations = []
        self.changes = 0
        self._loop = asyncio.new_event_loop()
        self.client = make_test_lsp_client()
        # lsprotocol takes any action that has a command for a bare command.
        self.client.protocol._converter.register_structure_hook(
            types.Command | types.CodeAction,
            lambda action, _: _CONVERTER.structure(action, types.CodeAction),
        )
        # pygls would make named tuples of the answers to our own requests, and lose their URI keys.
        self.client.protocol._converter.register_structure_hook(
            JsonRPCResponseMessage, lambda message, kind: kind(**message)
        )
        self.client.protocol.fm.features[types.WORKSPACE_CONFIGURATION] = lambda _: [self.settings]
        self.client.feature(types.CLIENT_REGISTER_CAPABILITY)(
            lambda params: self.registrations.extend(params.registrations)
        )
        self.client.feature("alongside/changed")(lambda _: self._count_change())
        self._loop.run_until_complete(self.client.start_io(*SERVER, cwd=cwd))
        capabilities = CAPABILITIES[encoding] | {"general": {"positionEncodings": [encoding]}}
        params = {"capabilities": capabilities, "rootUri": root, "initializationOptions": options}
        started = self.client.initialize_session(
            _CONVERTER.structure(params, types.InitializeParams)
        )
        self.capabilities = self._loop.run_until_complete(started).capabilities
        self.settle()

    def _count_change(self):
        self.changes += 1

    def quit(self):
        self._loop.run_until_complete(self.client.shutdown_session())
        self._loop.run_until_complete(self.client.stop())
        self._loop.close()

    def request(self, method, params):
        async def ask():
            return await asyncio.wait_for(
                self.client.protocol.send_request_async(method, params), 60
            )

        return self._loop.run_until_complete(ask())

    def notify(self, method, params):
        self.client.protocol.notify(method, params)

    def settle(self):
        """The server answers in order, so after two round trips nothing is left in flight."""
        nowhere = {"textDocument": {"uri": "none:"}, "position": {"line": 0, "character": 0}}
        for _ in range(2):
            self.send(types.TEXT_DOCUMENT_HOVER, nowhere)

    def send(self, method, params):
        """Send plain JSON, by way of lsprotocol's class for the method."""
        _, response, kind, _ = types.METHOD_TO_TYPES[method]
        return (self.request if response else self.notify)(
            method, _CONVERTER.structure(params, kind)
        )

    # Buffers

    def open(self, place, snippet, language=None):
        """Open a path or a URI, with the cursor at the snippet's `$0`."""
        uri = place.as_uri() if isinstance(place, Path) else place
        suffix = Path(uri).suffix
        language = language or _LANGUAGE_IDS.get(suffix, suffix[1:])
        self.send(
            types.TEXT_DOCUMENT_DID_OPEN, {"textDocument": self._item(uri, snippet, language)}
        )
        return self.buffers[uri]

    def open_notebook(self, path, snippets):
        uris = [f"vscode-notebook-cell:{path.as_posix()}#cell{n}" for n in range(len(snippets))]
        cells = [{"kind": 2, "document": uri} for uri in uris]
        notebook = {"uri": path.as_uri(), "notebookType": "jupyter", "version": 1, "cells": cells}
        items = [
            self._item(*pair, "python", path.as_uri()) for pair in zip(uris, snippets, strict=True)
        ]
        params = {"notebookDocument": notebook, "cellTextDocuments": items}
        self.send(types.NOTEBOOK_DOCUMENT_DID_OPEN, params)
        return [self.buffers[uri] for uri in uris]

    def splice_cells(self, notebook, start, removed, snippets):
        uris = [f"cell:{len(self.buffers)}-{n}" for n in range(len(snippets))]
        cells = [{"kind": 2, "document": uri} for uri in uris]
        structure = {
            "array": {"start": start, "deleteCount": len(removed), "cells": cells},
            "didOpen": [
                self._item(*pair, "python", notebook) for pair in zip(uris, snippets, strict=True)
            ],
            "didClose": [{"uri": self.buffers.pop(cell.uri).uri} for cell in removed],
        }
        self.change_notebook(notebook, {"structure": structure})
        return [self.buffers[uri] for uri in uris]

    def replace(self, buffer, start, end, text):
        changes = [{"range": self.range(buffer.text, start, end), "text": text}]
        buffer.text = buffer.text[:start] + text + buffer.text[end:]
        if buffer.cursor >= end:
            buffer.cursor += len(text) - (end - start)
        buffer.version += 1
        document = {"uri": buffer.uri, "version": buffer.version}
        if buffer.notebook:
            content = [{"document": document, "changes": changes}]
            self.change_notebook(buffer.notebook, {"textContent": content})
        else:
            params = {"textDocument": document, "contentChanges": changes}
            self.send(types.TEXT_DOCUMENT_DID_CHANGE, params)

    def type(self, buffer, text):
        for key in re.findall(r"\r\n|.", text, re.DOTALL):
            self.replace(buffer, buffer.cursor, buffer.cursor, key)

    def close(self, buffer):
        del self.buffers[buffer.uri]
        document = {"uri": buffer.uri}
        if buffer.notebook:
            params = {"notebookDocument": {"uri": buffer.notebook}, "cellTextDocuments": [document]}
            self.send(types.NOTEBOOK_DOCUMENT_DID_CLOSE, params)
        else:
            self.send(types.TEXT_DOCUMENT_DID_CLOSE, {"textDocument": document})

    def configure(self, settings):
        self.settings = settings
        pushed = None if "workspace" in CAPABILITIES[self.encoding] else {"alongside": settings}
        self.send(types.WORKSPACE_DID_CHANGE_CONFIGURATION, {"settings": pushed})
        self.settle()

    def file_changed(self, path):
        changes = [{"uri": path.as_uri(), "type": types.FileChangeType.Changed}]
        self.send(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, {"changes": changes})

    def change_folders(self, added=(), removed=()):
        event = {
            key: [{"uri": folder.as_uri(), "name": folder.name} for folder in folders]
            for key, folders in (("added", added), ("removed", removed))
        }
        self.send(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, {"event": event})

    # Questions, all at the cursor

    def completion(self, buffer):
        found = self.send(types.TEXT_DOCUMENT_COMPLETION, self._at(buffer))
        if found and (shared := found.item_defaults):
            assert self.encoding == "utf-16", "Only that kind of client takes defaults."
            for item in found.items:
                item.data = shared.data
                text = item.text_edit_text or item.label
                item.text_edit = types.TextEdit(shared.edit_range, text)
        return found

    def labels(self, buffer):
        found = self.completion(buffer)
        return [item.label for item in sorted(found.items if found else [], key=_sort_text)]

    def hover(self, buffer):
        return self.send(types.TEXT_DOCUMENT_HOVER, self._at(buffer))

    def actions(self, buffer, only=None):
        params = {
            "textDocument": {"uri": buffer.uri},
            "range": self.range(buffer.text, buffer.cursor, buffer.cursor),
            "context": {"diagnostics": [], "only": only},
        }
        return list(self.send(types.TEXT_DOCUMENT_CODE_ACTION, params))

    def titles(self, buffer):
        return [action.title for action in self.actions(buffer)]

    def diagnostics(self, buffer):
        self.settle()
        return list(self.client.diagnostics[buffer.uri])

    def messages(self):
        """What was shown to the user since the last call."""
        self.settle()
        shown = [message.message for message in self.client.messages]
        self.client.messages.clear()
        return shown

    # Answers

    def accept(self, buffer, label):
        item = next(item for item in self.completion(buffer).items if item.label == label)
        start, end = self.span(buffer.text, item.text_edit.range)
        assert start <= buffer.cursor <= end
        edits = [item.text_edit, *(item.additional_text_edits or [])]
        spans = [(*self.span(buffer.text, edit.range), edit.new_text) for edit in edits]
        for span in sorted(spans, reverse=True):
            self.replace(buffer, *span)

    def choose(self, buffer, title):
        """Apply the first action whose title starts so. Returns the buffers that it changed."""
        offered = self.actions(buffer)
        action = next((each for each in offered if each.title.startswith(title)), None)
        assert action, f"{title!r} is not among {[each.title for each in offered]}"
        if action.edit is None and action.command is None:
            action = self.request(types.CODE_ACTION_RESOLVE, action)
        changed = self._apply(action.edit) if action.edit else []
        if command := action.command:
            params = {"command": command.command, "arguments": command.arguments}
            self.send(types.WORKSPACE_EXECUTE_COMMAND, params)
        return changed

    def apply(self, edit):
        """Apply a workspace edit in plain JSON. Returns the buffers that it changed."""
        return self._apply(_CONVERTER.structure(edit, types.WorkspaceEdit))

    def _apply(self, edit):
        edits = dict(edit.changes or {})
        for change in edit.document_changes or []:
            known = self.buffers.get(change.text_document.uri)
            assert change.text_document.version == (known.version if known else None)
            edits[change.text_document.uri] = change.edits
        for uri, changes in edits.items():
            if uri not in self.buffers:  # An editor opens the file, and hides its mark.
                path = Path(to_fs_path(uri))
                self.open(uri, path.read_bytes().decode("utf-8-sig"))
            buffer = self.buffers[uri]
            spans = [(*self.span(buffer.text, change.range), change.new_text) for change in changes]
            for start, end, text in sorted(spans, key=lambda span: span[0])[::-1]:
                self.replace(buffer, start, end, text)
        return [self.buffers[uri] for uri in edits]

    # Positions

    def range(self, text, start, end):
        return {
            "start": position_in(text, start, self.encoding),
            "end": position_in(text, end, self.encoding),
        }

    def span(self, text, span):
        return self._offset(text, span.start), self._offset(text, span.end)

    def _offset(self, text, position):
        """Fails for a position inside a character or a line end, or outside the text."""
        chunks = re.split(r"(\r\n|\r|\n)", text)
        columns = [0]
        for character in chunks[2 * position.line]:
            columns.append(columns[-1] + _WIDTHS[self.encoding](character))
        return sum(map(len, chunks[: 2 * position.line])) + columns.index(position.character)

    def _at(self, buffer):
        position = position_in(buffer.text, buffer.cursor, self.encoding)
        return {"textDocument": {"uri": buffer.uri}, "position": position}

    def _item(self, uri, snippet, language, notebook=None):
        text = snippet.replace("$0", "")
        self.buffers[uri] = Buffer(uri, text, max(snippet.find("$0"), 0), notebook=notebook)
        return {"uri": uri, "languageId": language, "version": 1, "text": text}

    def change_notebook(self, uri, cells):
        params = {"notebookDocument": {"uri": uri, "version": 1}, "change": {"cells": cells}}
        self.send(types.NOTEBOOK_DOCUMENT_DID_CHANGE, params)


def _sort_text(item):
    return item.sort_text
