"""The thinnest possible editor, so that what is timed is the server."""

import json
import os
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

Json = dict[str, Any]

# As in VS Code. With pulled diagnostics, the peers need not check the file after each edit.
CAPABILITIES = {
    "textDocument": {
        "completion": {
            "completionItem": {"labelDetailsSupport": True},
            "completionList": {"itemDefaults": ["commitCharacters", "editRange", "data"]},
        },
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}},
            "dataSupport": True,
            "resolveSupport": {"properties": ["edit"]},
        },
        "diagnostic": {},
    }
}


class Client:
    """A server's process, with a folder open. Questions are about the file that was opened last."""

    def __init__(self, command: list[str], folder: Path) -> None:
        pipe = subprocess.PIPE
        self._server = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, cwd=folder
        )
        self.process = psutil.Process(self._server.pid)
        self._document: Json = {}
        self._counter = 0
        root = folder.as_uri()
        self.request(
            "initialize",
            processId=os.getpid(),
            rootUri=root,
            workspaceFolders=[{"uri": root, "name": "project"}],
            capabilities=CAPABILITIES,
        )
        self._send(method="initialized", params={})

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *exception: object) -> None:
        self._server.kill()
        self._server.communicate()

    def megabytes(self) -> float:
        """Resident in the server and in the processes that it has started."""
        total = 0
        for process in self.process, *self.process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total / 1e6

    def open(self, path: Path, language: str) -> None:
        self._document = {"uri": path.as_uri()}
        text = path.read_text(encoding="utf-8")
        item = self._document | {"languageId": language, "version": 0, "text": text}
        self._send(method="textDocument/didOpen", params={"textDocument": item})

    def edit(self, line: int, start: int, end: int, text: str) -> None:
        self._counter += 1
        change = {"range": _range(line, start, end), "text": text}
        document = self._document | {"version": self._counter}
        params = {"textDocument": document, "contentChanges": [change]}
        self._send(method="textDocument/didChange", params=params)

    def save(self) -> None:
        """Return once the server has dealt with it, which an answer to a later request shows."""
        self._send(method="textDocument/didSave", params={"textDocument": self._document})
        self.hover(0, 0)

    def complete(self, line: int, column: int) -> list[Json]:
        found = self._ask_at("textDocument/completion", line, column) or []
        return found["items"] if isinstance(found, dict) else found

    def hover(self, line: int, column: int) -> Any:
        return self._ask_at("textDocument/hover", line, column)

    def code_actions(self, line: int, column: int) -> Any:
        return self.request(
            "textDocument/codeAction",
            textDocument=self._document,
            range=_range(line, column, column),
            context={"diagnostics": [], "triggerKind": 2},
        )

    def ask(self, name: str, **params: object) -> Any:
        """One of Alongside's own requests."""
        return self.request(f"alongside/{name}", **self._document, **params)

    def is_indexed(self) -> bool:
        return self.ask("suggestions", count=0)["indexed"]

    def request(self, method: str, **params: object) -> Any:
        self._counter += 1
        self._send(id=self._counter, method=method, params=params)
        while True:
            message = self._receive()
            if "method" not in message:
                if "error" in message:
                    raise RuntimeError(f"{method} failed: {message['error']}")
                return message.get("result")
            if "id" in message:
                self._send(id=message["id"], result=None)

    def _ask_at(self, method: str, line: int, column: int) -> Any:
        position = {"line": line, "character": column}
        return self.request(method, textDocument=self._document, position=position)

    def _send(self, **message: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._server.stdin.flush()

    def _receive(self) -> Json:
        headers = {}
        while line := self._server.stdout.readline().strip():
            name, _, value = line.partition(b":")
            headers[name.lower()] = value
        return json.loads(self._server.stdout.read(int(headers[b"content-length"])))


def _range(line: int, start: int, end: int) -> Json:
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}
