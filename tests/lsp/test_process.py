"""The server as a process: what it writes, what it imports and when it ends."""

import json
import subprocess
import sys

import psutil
import pytest
from support.editor import SERVER

PATIENCE_SECONDS = 60
NOISY_SERVER = """
import os, sys
import alongside.lsp
from alongside.lsp.server import HANDLERS

quiet = HANDLERS["textDocument/hover"]
def noisy(session, params):
    print("x", flush=True)
    os.write(1, b"x")
    return quiet(session, params)
HANDLERS["textDocument/hover"] = noisy
sys.exit(alongside.lsp.serve())
"""


def frame(method, params=None, id=None):
    message = {"jsonrpc": "2.0", "method": method, "params": params}
    body = json.dumps(message if id is None else message | {"id": id}, ensure_ascii=False).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


def read_frame(stream):
    length = int(stream.readline().removeprefix(b"Content-Length: "))
    while stream.readline() != b"\r\n":
        pass
    return json.loads(stream.read(length))


def ask(server, *frames):
    server.stdin.write(b"".join(frames))
    server.stdin.flush()
    return read_frame(server.stdout)


def opening(path, text, language):
    item = {"uri": path.as_uri(), "languageId": language, "version": 1, "text": text}
    return frame("textDocument/didOpen", {"textDocument": item})


def hovering(path, character):
    position = {"line": 0, "character": character}
    params = {"textDocument": {"uri": path.as_uri()}, "position": position}
    return frame("textDocument/hover", params, id=2)


@pytest.fixture
def start(tmp_path):
    started = []

    def start(command=SERVER, editor=None):
        pipe = subprocess.PIPE
        started.append(subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=tmp_path))
        ask(started[-1], frame("initialize", {"processId": editor, "capabilities": {}}, id=1))
        return started[-1]

    yield start
    for server in started:
        with server:
            server.kill()


def test_stdout_holds_frames_only(start, write, tmp_path):
    write("package.json", '{"dependencies": {"express": "4"}}')
    write("node_modules/express/package.json", '{"version": "4.0.0", "description": "数据"}')
    server = start([sys.executable, "-c", NOISY_SERVER])
    path = tmp_path / "a.js"
    answer = ask(
        server, opening(path, 'require("express") // 数据', "javascript"), hovering(path, 11)
    )
    assert "数据" in answer["result"]["contents"]["value"]
    assert ask(server, frame("shutdown", id=3))["result"] is None
    assert server.communicate(frame("exit"), PATIENCE_SECONDS)[0] == b""
    assert server.returncode == 0


def test_runs_nothing_of_the_workspace_and_ends_with_its_input(start, write, tmp_path):
    for name in ("json.py", "numpy.py", "setup.py"):
        write(name, "open('ran', 'w')\n")
    server = start([sys.executable, "-m", "alongside", "serve"])
    path = tmp_path / "app.py"
    assert ask(server, opening(path, "import flask, json", "python"), hovering(path, 8))["result"]
    process = psutil.Process(server.pid)
    assert process.net_connections("all") == process.children() == []
    server.stdin.close()
    assert server.wait(PATIENCE_SECONDS) == 1
    assert not (tmp_path / "ran").exists()


def test_ends_with_the_editors_process(start):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        server = start(editor=editor.pid)
        editor.kill()
    assert server.wait(PATIENCE_SECONDS) == 1


def test_bad_messages_are_survived(start):
    server = start()
    assert ask(server, frame("no/such", id=5))["error"]["code"] == -32601
    garbage = b"Content-Length: 3\r\n\r\n{{{"
    cancel = frame("$/cancelRequest", {"id": 5})
    assert "error" in ask(server, garbage, cancel, frame("textDocument/hover", {}, id=6))
    broken = frame("textDocument/didChange", {})
    # A setting that looks like a message is still only a setting.
    settings = frame("workspace/didChangeConfiguration", {"settings": {"x": {"jsonrpc": 1}}})
    assert ask(server, broken, settings, frame("shutdown", id=7))["id"] == 7
    assert ask(server, frame("shutdown", id=8))["error"]["code"] == -32600


def test_huge_buffer_keeps_memory_flat(start, tmp_path):
    server, path = start(), tmp_path / "a.js"
    text = 'import a from "a";' + "f();" * 2_000_000
    ask(server, opening(path, text, "javascript"), hovering(path, 15))
    before = psutil.Process(server.pid).memory_info().rss
    end = {"line": 0, "character": len(text)}
    for version in range(2, 202):
        change = {"range": {"start": end, "end": end}, "text": "f();"}
        params = {
            "textDocument": {"uri": path.as_uri(), "version": version},
            "contentChanges": [change],
        }
        server.stdin.write(frame("textDocument/didChange", params))
    assert "result" in ask(server, hovering(path, 15))
    assert psutil.Process(server.pid).memory_info().rss < before + 8 * len(text)
