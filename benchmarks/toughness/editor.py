"""An editor in plain JSON, quick enough to keep a server busy. It counts positions by itself."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

_LINE_END = re.compile(r"\r\n|\r|\n")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
# Each encoding comes with another kind of client.
CAPABILITIES = {
    "utf-16": {
        "textDocument": {
            "codeAction": {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}},
            "completion": {"completionList": {"itemDefaults": ["editRange", "data"]}},
            "hover": {"contentFormat": ["markdown"]},
        }
    },
    "utf-8": {"workspace": {"workspaceEdit": {"documentChanges": True}}},
    "utf-32": {},
}
_REFUSALS = -32803, -32801  # The request failed, or a fix is no longer on offer.


class FaultError(Exception):
    """The server crashed, logged an error, or answered with one that is not a refusal in words."""


class Editor:
    def __init__(self, folder: Path, encoding: str, cap_seconds: float) -> None:
        self.encoding = encoding
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._server = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("watched_server.py"), str(cap_seconds)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=os.environ | {"ALONGSIDE_HOME": f"{folder}-home", "OPENBLAS_NUM_THREADS": "1"},
        )
        self.process = psutil.Process(self._server.pid)
        capabilities = CAPABILITIES[encoding] | {"general": {"positionEncodings": [encoding]}}
        self.ask("initialize", rootUri=folder.as_uri(), capabilities=capabilities)

    def close(self) -> None:
        with self._server, self._log:
            self._server.kill()

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def tell(self, method: str, /, **params: object) -> None:
        self._send({"method": method, "params": params})

    def ask(self, method: str, /, **params: object):
        self._send({"method": method, "params": params, "id": 1})
        while "method" in (message := self._receive()):
            pass
        if log := self._read_log():
            raise FaultError(log)
        if "error" in message and message["error"]["code"] not in _REFUSALS:
            raise FaultError(f"{method}: {message['error']}")
        return message.get("result")

    def position(self, text: str, offset: int) -> dict[str, int]:
        head, (codec, unit) = text[:offset], _CODECS[self.encoding]
        column = head[max(head.rfind("\n"), head.rfind("\r")) + 1 :].encode(codec, "surrogatepass")
        line = head.count("\n") + head.count("\r") - head.count("\r\n")
        return {"line": line, "character": len(column) // unit}

    def range(self, text: str, start: int, end: int) -> dict[str, object]:
        return {"start": self.position(text, start), "end": self.position(text, end)}

    def offset(self, text: str, position: dict[str, int]) -> int:
        """Fails for a position inside a character, or past the end of its line."""
        start = [0, *(found.end() for found in _LINE_END.finditer(text))][position["line"]]
        codec, unit = _CODECS[self.encoding]
        line = _LINE_END.split(text[start:], 1)[0].encode(codec, "surrogatepass")
        if position["character"] * unit > len(line):
            raise FaultError(f"{position} is past the end of its line")
        return start + len(line[: position["character"] * unit].decode(codec, "surrogatepass"))

    def _send(self, message: dict[str, object]) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._server.stdin.flush()

    def _receive(self):
        header = self._server.stdout.readline()
        if not header:
            raise FaultError(f"The server ended with {self._server.wait()}. {self._read_log()}")
        while self._server.stdout.readline().strip():
            pass
        return json.loads(self._server.stdout.read(int(header.partition(b":")[2])))

    def _read_log(self) -> str:
        self._log.seek(0)
        if log := self._log.read():
            self._log.seek(0)
            self._log.truncate()
        return log.decode(errors="replace")
