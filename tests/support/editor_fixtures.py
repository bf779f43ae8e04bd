import subprocess

import pytest
from support.editor import CAPABILITIES, SERVER, Editor
from support.frames import ask, frame


@pytest.fixture(scope="session")
def servers(tmp_path_factory):
    """One server for each position encoding, shared since a start takes half a second."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALONGSIDE_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("VIRTUAL_ENV", raising=False)
        editors = {encoding: Editor(encoding) for encoding in CAPABILITIES}
    yield editors
    for editor in editors.values():
        editor.quit()


@pytest.fixture(params=CAPABILITIES)
def editor(request, servers, tmp_path):
    """An editor with `tmp_path` as its workspace."""
    editor = servers[request.param]
    editor.change_folders(added=[tmp_path])
    yield editor
    for buffer in list(editor.buffers.values()):
        editor.close(buffer)
    editor.change_folders(removed=[tmp_path])
    if editor.settings:
        editor.configure({})
    assert editor.messages() == []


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


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
