import pytest

from alongside.workspace import Workspace


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """Writes a repository's files as given, and returns its folder and a workspace on it."""
    monkeypatch.setenv("ALONGSIDE_HOME", str(tmp_path / "home"))
    for variable in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        monkeypatch.delenv(variable, raising=False)
    workspaces = []

    def write(files):
        root = tmp_path / f"shop{len(workspaces)}"
        (root / ".git").mkdir(parents=True)
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(text.encode())
        workspaces.append(Workspace([root]))
        return root, workspaces[-1]

    yield write
    for workspace in workspaces:
        workspace.close()
