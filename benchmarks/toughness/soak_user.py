"""Somebody who edits at random, asks for everything, and takes what is offered."""

import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random

from editor import Editor, FaultError
from project import (
    FILES,
    MANIFESTS,
    PLATFORM_FILES,
    SOURCES,
    damaged,
    fragment,
    language_name,
    write,
)
from watched_server import checksum

_HOW_OFTEN = {
    "edit": 340, "type": 150, "complete": 150, "hover": 90, "fix": 130, "switch": 50, "reopen": 25,
    "change_cells": 15, "discover": 20, "adopt": 15, "save": 5, "configure": 4, "judge": 1,
    "change_folders": 1, "change_platform": 4,
}  # fmt: skip
_LIBRARIES = {
    "python": ["flask", "numpy", "requests", "yaml"],
    "javascript": ["express", "koa", "zod", "react"],
    "java": ["org.slf4j", "com.google.gson", "lombok"],
    "csharp": ["Serilog", "Newtonsoft.Json", "Dapper"],
    "php": ["Monolog", "Carbon", "GuzzleHttp"],
    "ruby": ["sinatra", "nokogiri", "faraday"],
}
_CELLS = [name for name in SOURCES if name.endswith(".py")]
_INTERESTING = re.compile(r"(?:import|from|use|using|require|gem) ['\"]?\w*|['\"]\w+|\w+[.(:]")
_MARKUP, _CODE = 1, 2
_CHANGED, _DELETED = 2, 3


@dataclass
class Buffer:
    uri: str
    name: str
    text: str
    cursor: int = 0
    version: int = 1


class User:
    def __init__(self, editor: Editor, folder: Path, random: Random) -> None:
        self._editor, self._folder, self._random = editor, folder, random
        self._buffers: dict[str, Buffer] = {}
        self._cells: list[Buffer] = []
        self._numbers = count()
        self._notebook = {"uri": (folder / "notes.ipynb").as_uri(), "version": 1}
        self._open_notebook()
        self.buffer = self._cells[0]

    def act(self) -> str:
        (step,) = self._random.choices(list(_HOW_OFTEN), list(_HOW_OFTEN.values()))
        getattr(self, f"_{step}")()
        return step

    def compare(self) -> None:
        own = {uri: checksum(buffer.text) for uri, buffer in self._buffers.items()}
        if self._editor.ask("toughness/held") != own:
            raise FaultError("The server's text has drifted from the editor's.")

    def _edit(self) -> None:
        random, buffer, changes = self._random, self.buffer, []
        for _ in range(random.choice((1, 1, 1, 4))):
            start = self._somewhere()
            end = self._between_characters(start + random.choice((0, 0, 1, 3, 30)))
            new = fragment(random, FILES[buffer.name]) * random.choice((0, 1, 1, 1, 2))
            changes.append(self._replace(buffer, start, end, new))
        if random.random() < 0.03:
            buffer.text, buffer.cursor = damaged(random, FILES[buffer.name]), 0
            changes.append({"text": buffer.text})
        self._send_changes(buffer, changes)

    def _type(self) -> None:
        buffer, key = self.buffer, self._random.choice("aeinorst .")
        self._send_changes(buffer, [self._replace(buffer, buffer.cursor, buffer.cursor, key)])

    def _complete(self) -> None:
        if self._random.random() < 0.5:
            self.buffer.cursor = self._somewhere()
        found, buffer = self._ask_at("completion"), self.buffer
        if found and found["items"]:
            item = self._random.choice(found["items"])
            shared = found.get("itemDefaults", {})
            text = item.get("textEditText", item["label"])
            edit = item.get("textEdit") or {"range": shared["editRange"], "newText": text}
            start, end = self._span(buffer.text, edit["range"])
            if not start <= buffer.cursor <= end or re.search("[\r\n]", buffer.text[start:end]):
                raise FaultError(f"{edit} is not on one line around the cursor")
            self._editor.ask("completionItem/resolve", **{"data": shared.get("data")} | item)
            if self._random.random() < 0.3:
                self._send_changes(buffer, [self._replace(buffer, start, end, edit["newText"])])

    def _hover(self) -> None:
        self.buffer.cursor = self._somewhere()
        if found := self._ask_at("hover"):
            self._span(self.buffer.text, found["range"])

    def _fix(self) -> None:
        start = self._somewhere()
        end = self._between_characters(start + self._random.choice((0, 0, 0, 0, 20, 9999)))
        selection = self._editor.range(self.buffer.text, start, end)
        if actions := self._ask_at("codeAction", range=selection, context={"diagnostics": []}):
            self._take(self._editor.ask("codeAction/resolve", **self._random.choice(actions)))

    def _discover(self) -> None:
        random = self._random
        a, a2, b = random.choices(_LIBRARIES[language_name(self.buffer.name)], k=3)
        odd = fragment(random, FILES[self.buffer.name])
        method, params = random.choice(
            [
                ("suggestions", {"with": [a, odd], "without": [b]}),
                ("search", {"text": f"{random.choice(('json', 'logging', a))} {odd}"}),
                ("alternatives", {"library": a}),
                ("analogy", {"a": a, "a2": a2, "b": b}),
                ("explain", {"library": a}),
                ("feedbackList", {}),
            ]
        )
        self._editor.ask(f"alongside/{method}", uri=self.buffer.uri, **params)

    def _adopt(self) -> None:
        method = self._random.choice(("add", "addImport", "addDependency", "installCommand"))
        library = self._random.choice(_LIBRARIES[language_name(self.buffer.name)])
        self._take(self._editor.ask(f"alongside/{method}", uri=self.buffer.uri, library=library))

    def _judge(self) -> None:
        language = language_name(self.buffer.name)
        self._editor.ask(
            "alongside/feedback",
            language=language,
            library=self._random.choice(_LIBRARIES[language]),
            verdict=self._random.choice(("useful", "never", None)),
        )

    def _configure(self) -> None:
        random = self._random
        settings = {
            "suggestions": random.choice((1, 5, 20, "many")),
            "warnings": random.random() < 0.8,
            "environment": random.choice(("", "", ".venv", "~nobody/\0")),
            "ignoredLibraries": random.choice(([], ["numpy", "express-*"])),
        }
        self._editor.tell("workspace/didChangeConfiguration", settings={"alongside": settings})

    def _change_folders(self) -> None:
        folders = [{"uri": self._folder.as_uri(), "name": "shop"}]
        event = {"added": folders, "removed": folders}
        self._editor.tell("workspace/didChangeWorkspaceFolders", event=event)

    def _change_platform(self) -> None:
        """A lock file or a pinned version is written, is damaged or goes."""
        random = self._random
        name, text = random.choice([*PLATFORM_FILES[language_name(self.buffer.name)].items()])
        write(path := self._folder / name, random.choice((text, damaged(random, text))))
        if is_gone := random.random() < 0.4:
            path.unlink()
        change = {"uri": path.as_uri(), "type": _DELETED if is_gone else _CHANGED}
        self._editor.tell("workspace/didChangeWatchedFiles", changes=[change])

    def _save(self) -> None:
        if self.buffer in self._cells:
            self._editor.tell("notebookDocument/didSave", notebookDocument=self._notebook)
            return
        path, document = self._folder / self.buffer.name, {"uri": self.buffer.uri}
        write(path, self._random.choice((self.buffer.text, FILES[self.buffer.name])))
        self._editor.tell("textDocument/didSave", textDocument=document)
        self._editor.tell(
            "workspace/didChangeWatchedFiles", changes=[document | {"type": _CHANGED}]
        )

    def _switch(self) -> None:
        name = self._random.choice(self._random.choice((SOURCES, SOURCES, MANIFESTS, [""])))
        uri = (self._folder / name).as_uri() if name else self._random.choice(self._cells).uri
        self.buffer = self._buffers.get(uri) or self._open(uri, name)

    def _reopen(self) -> None:
        """Damage adds up, and sound code reaches more of the server."""
        buffer = self.buffer
        if buffer in self._cells:
            closed = [self._close(cell) for cell in self._cells]
            self._editor.tell(
                "notebookDocument/didClose",
                notebookDocument=self._notebook,
                cellTextDocuments=closed,
            )
            self._open_notebook()
            self.buffer = self._cells[0]
        else:
            self._editor.tell("textDocument/didClose", textDocument=self._close(buffer))
            self._switch()

    def _change_cells(self) -> None:
        random, cells = self._random, self._cells
        if random.random() < 0.2:
            turned = {"kind": random.choice((_MARKUP, _CODE)), "document": random.choice(cells).uri}
            self._tell_notebook(data=[turned])
            return
        start = random.randint(0, len(cells))
        removed = cells[start : start + random.choice((0, 1, 2, len(cells) // 2))]
        added = cells[start : start + len(removed)] = [self._new_cell()]
        array = {"start": start, "deleteCount": len(removed), "cells": _listed(added)}
        closed = [self._close(cell) for cell in removed]
        self._tell_notebook(
            structure={"array": array, "didOpen": _items(added), "didClose": closed}
        )
        if self.buffer in removed:
            self.buffer = added[0]

    def _open_notebook(self) -> None:
        self._cells = [self._new_cell(), self._new_cell()]
        notebook = self._notebook | {"notebookType": "jupyter", "cells": _listed(self._cells)}
        self._editor.tell(
            "notebookDocument/didOpen",
            notebookDocument=notebook,
            cellTextDocuments=_items(self._cells),
        )

    def _new_cell(self) -> Buffer:
        return self._hold(f"cell:{next(self._numbers)}", self._random.choice(_CELLS))

    def _open(self, uri: str, name: str) -> Buffer:
        buffer = self._hold(uri, name)
        item = {"uri": uri, "languageId": "", "version": 1, "text": buffer.text}
        self._editor.tell("textDocument/didOpen", textDocument=item)
        return buffer

    def _hold(self, uri: str, name: str) -> Buffer:
        text = FILES[name].replace("\n", self._random.choice(("\n", "\n", "\r\n", "\r")))
        self._buffers[uri] = Buffer(uri, name, "\ufeff" * (self._random.random() < 0.1) + text)
        return self._buffers[uri]

    def _close(self, buffer: Buffer) -> dict[str, str]:
        return {"uri": self._buffers.pop(buffer.uri).uri}

    def _take(self, action: dict | None) -> None:
        """Makes its edits in the open buffers, and runs its command."""
        edit, command = (action or {}).get("edit", {}), (action or {}).get("command")
        versioned = {c["textDocument"]["uri"]: c["edits"] for c in edit.get("documentChanges", ())}
        for uri, edits in (edit.get("changes") or versioned).items():
            if buffer := self._buffers.get(uri):
                spans = [(*self._span(buffer.text, e["range"]), e["newText"]) for e in edits]
                last_first = sorted(spans, key=lambda span: span[0])[::-1]
                self._send_changes(buffer, [self._replace(buffer, *span) for span in last_first])
        if isinstance(command, dict):
            self._editor.ask("workspace/executeCommand", **command)

    def _replace(self, buffer: Buffer, start: int, end: int, new: str) -> dict[str, object]:
        change = {"range": self._editor.range(buffer.text, start, end), "text": new}
        buffer.text = buffer.text[:start] + new + buffer.text[end:]
        buffer.cursor = start + len(new)
        buffer.cursor -= buffer.text[buffer.cursor - 1 : buffer.cursor + 1] == "\r\n"
        return change

    def _send_changes(self, buffer: Buffer, changes: list[dict[str, object]]) -> None:
        buffer.version += 1
        document = {"uri": buffer.uri, "version": buffer.version}
        if buffer in self._cells:
            self._tell_notebook(textContent=[{"document": document, "changes": changes}])
        else:
            self._editor.tell(
                "textDocument/didChange", textDocument=document, contentChanges=changes
            )

    def _tell_notebook(self, **cells: object) -> None:
        self._editor.tell(
            "notebookDocument/didChange", notebookDocument=self._notebook, change={"cells": cells}
        )

    def _ask_at(self, method: str, **params: object):
        position = self._editor.position(self.buffer.text, self.buffer.cursor)
        document = {"uri": self.buffer.uri}
        return self._editor.ask(
            f"textDocument/{method}", textDocument=document, position=position, **params
        )

    def _somewhere(self) -> int:
        names = [found.span() for found in _INTERESTING.finditer(self.buffer.text)]
        span = self._random.choice([*names, *[(0, len(self.buffer.text))] * (len(names) // 2 + 1)])
        return self._between_characters(self._random.randint(*span))

    def _between_characters(self, offset: int) -> int:
        """No editor has a position between a CR and its LF."""
        text = self.buffer.text
        return min(len(text), offset - (text[offset - 1 : offset + 1] == "\r\n"))

    def _span(self, text: str, span: dict[str, dict[str, int]]) -> tuple[int, int]:
        return self._editor.offset(text, span["start"]), self._editor.offset(text, span["end"])


def _listed(cells: list[Buffer]) -> list[dict[str, object]]:
    return [{"kind": _CODE, "document": cell.uri} for cell in cells]


def _items(cells: list[Buffer]) -> list[dict[str, object]]:
    return [{"uri": c.uri, "languageId": "python", "version": 1, "text": c.text} for c in cells]
