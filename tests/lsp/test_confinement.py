"""What the server leaves alone, and what on disk it gets past, in every language."""

import json
import os
import sys
import time

import pytest
from support.editor import position_in
from support.files import write_files
from support.frames import DEADLINE_SECONDS, ask, frame, opening, read_frame
from support.sample import SAMPLES

# Python tells an audit hook of every socket, child process and piece of code that it runs.
AUDITED = """
import json, os, sys

events = set()
def note(event, arguments):
    if event == "exec":
        events.add((event, arguments[0].co_filename))
    elif event.startswith(("socket.", "subprocess.", "os.exec", "os.fork", "os.system", "open")):
        events.add((event, str(arguments[:1])))
    elif "spawn" in event:
        events.add((event, ""))
sys.addaudithook(note)

from alongside.cli import main
report, sys.argv[1:] = sys.argv[1], ["serve"]
main()
with open(report, "w") as file:
    json.dump(sorted(events.copy()), file)
"""
# Root reads every folder, but only by its capabilities, which any process may give up.
UNPRIVILEGED = """
import ctypes, os, sys

header, none = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
assert ctypes.CDLL(None).capset(header, none) == 0
try:
    os.listdir(sys.argv[1])
except PermissionError:
    from alongside.lsp import serve
    sys.exit(serve())
sys.exit("The folder can still be read.")
"""
TRAPS = [
    *("setup.py", "conftest.py", "sitecustomize.py", "json.py", "numpy.py", "tomli.py"),
    *("flask/__init__.py", ".venv/lib/python3.12/site-packages/requests/__init__.py"),
]


def answer(server, *frames):
    found = ask(server, *frames)
    while "method" in found:
        found = read_frame(server.stdout)
    assert "error" not in found
    return found["result"]


def work_in(server, sample, folder):
    """The titles of the fixes for the sample's missing name, once its other requests are met."""
    path, text = folder / sample.file, sample.lacking
    document = {"uri": path.as_uri()}
    place = position_in(text, text.rindex(sample.missing), "utf-16")
    fixes = {
        "textDocument": document,
        "range": {"start": place, "end": place},
        "context": {"diagnostics": []},
    }
    opened = opening(path, text, sample.language.name)
    actions = answer(server, opened, frame("textDocument/codeAction", fixes, id=1))
    while not answer(server, frame("alongside/suggestions", document, id=2))["indexed"]:
        time.sleep(0.05)
    for method in "explain", "search", "addDependency":
        params = document | {"library": sample.wanted, "text": sample.purpose}
        assert answer(server, frame(f"alongside/{method}", params, id=3))
    return [action["title"] for action in actions]


def test_no_socket_no_child_and_no_code_of_the_workspace(start, tmp_path, tmp_path_factory):
    for sample in SAMPLES:
        sample.write(tmp_path, sample.lacking)
    write_files(tmp_path, dict.fromkeys(TRAPS, "open('ran', 'w')\n"))
    report = tmp_path_factory.mktemp("audit") / "events.json"
    server = start([sys.executable, "-P", "-c", AUDITED, report])
    for sample in SAMPLES:
        assert work_in(server, sample, tmp_path)
    server.stdin.close()
    server.wait(DEADLINE_SECONDS)
    events = json.loads(report.read_text())
    assert {event for event, _ in events} == {"open", "exec"}
    assert {event for event, subject in events if tmp_path.name in subject} == {"open"}
    assert not (tmp_path / "ran").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="Capabilities are Linux's.")
def test_loops_pipes_and_unreadable_folders(start, tmp_path, capfd):
    for sample in SAMPLES:
        sample.write(tmp_path, sample.lacking)
    more = {
        "requirements.txt": "flask\n-r a/requirements.txt\n-r b/requirements.txt\n-r shut/b.txt\n",
        "setup.py": 'open("shut/requirements.txt")',
        "tsconfig.json": '{"extends": ["./a/tsconfig.json", "./b/tsconfig.json"]}',
        "lerna.json": '{"packages": ["**/**/**/**/**/**/**/**"]}',
        "Directory.Build.props": '<Project><ProjectReference Include="Pipe.csproj" /></Project>',
        "shut/requirements.txt": "",
        "secret.py": "",
        ".npmrc": "",
    }
    write_files(tmp_path, more)
    for name, target in {"a": ".", "b": ".", "src/up": "..", "Pipfile": "Pipfile"}.items():
        (tmp_path / name).symlink_to(target)
    (tmp_path / "endless.py").symlink_to("/dev/zero")
    for name in "Pipe.csproj", "pipe.rb", "pom.xml", "alongside.toml":
        os.mkfifo(tmp_path / name)
    for name in "shut", "secret.py", ".npmrc":
        (tmp_path / name).chmod(0)
    try:
        server = start([sys.executable, "-P", "-c", UNPRIVILEGED, tmp_path / "shut"])
        for sample in SAMPLES:
            assert any(sample.wanted in title for title in work_in(server, sample, tmp_path))
            inside = {"uri": (tmp_path / "shut" / sample.file).as_uri()}
            assert answer(server, frame("alongside/suggestions", inside, id=4))
    finally:
        (tmp_path / "shut").chmod(0o700)
    assert capfd.readouterr().err == ""
