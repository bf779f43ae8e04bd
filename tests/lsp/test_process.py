"""The server as a process: what it writes, what it imports and when it ends."""

import subprocess
import sys
from pathlib import Path

import psutil
from support.editor import SERVER
from support.frames import DEADLINE_SECONDS, ask, frame, hovering, opening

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


def test_stdout_holds_frames_only(start, write, tmp_path):
    write("package.json", '{"dependencies": {"express": "4"}}')
    write("node_modules/express/package.json", '{"version": "4.0.0-数据"}')
    server = start([sys.executable, "-c", NOISY_SERVER])
    path = tmp_path / "a.js"
    answer = ask(
        server, opening(path, 'require("express") // 数据', "javascript"), hovering(path, 11)
    )
    assert "数据" in answer["result"]["contents"]["value"]
    assert ask(server, frame("shutdown", id=3))["result"] is None
    assert server.communicate(frame("exit"), DEADLINE_SECONDS)[0] == b""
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
    assert server.wait(DEADLINE_SECONDS) == 1
    assert not (tmp_path / "ran").exists()


def test_ends_with_the_editors_process(start):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        server = start(editor=editor.pid)
        editor.kill()
    assert server.wait(DEADLINE_SECONDS) == 1


def test_bad_messages_are_survived(start):
    server = start()
    assert ask(server, frame("no/such", id=5))["error"]["code"] == -32601
    garbage = b"Content-Length: 3\r\n\r\n{{{"
    cancel = frame("$/cancelRequest", {"id": 5})
    assert ask(server, garbage)["error"]["code"] == -32700
    assert ask(server, b"Content-Length: 2\r\n\r\n[]")["error"]["code"] == -32600
    assert ask(server, frame("initialize", {"capabilities": {}}, id=5))["error"]["code"] == -32600
    assert "error" in ask(server, cancel, frame("textDocument/hover", {}, id=6))
    broken = frame("textDocument/didChange", {})
    # A setting that looks like a message is still only a setting.
    settings = frame("workspace/didChangeConfiguration", {"settings": {"x": {"jsonrpc": 1}}})
    assert ask(server, broken, settings, frame("shutdown", id=7))["id"] == 7
    assert ask(server, frame("shutdown", id=8))["error"]["code"] == -32600


def test_nothing_is_answered_before_initialize():
    with subprocess.Popen(SERVER, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert ask(server, frame("alongside/feedbackList", id=1))["error"]["code"] == -32002
        hover = {"textDocument": {"hover": {"contentFormat": ["plaintext", "markdown"]}}}
        offered = ask(server, frame("initialize", {"capabilities": hover}, id=2))["result"]
        assert not offered["capabilities"]["codeActionProvider"]
        path = Path("/nowhere/a.py").absolute()
        answer = ask(server, opening(path, "import flask", "python"), hovering(path, 8))
        assert answer["result"]["contents"]["kind"] == "plaintext"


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
