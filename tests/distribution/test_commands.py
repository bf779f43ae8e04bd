"""From `alongside-train publish` to a running server, by the real commands."""

import json
import subprocess
import sys

from support.command import answer, run
from support.editor import Editor
from support.files import write_files
from support.packs import with_private

from alongside.model.store import shipped_pack


def publish(*packs, cwd):
    command = [sys.executable, "-m", "alongside_trainer", "publish", *packs, "--out", "site"]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


def test_publish_pull_and_remove(site, tmp_path, installed):
    write_files(tmp_path, {"team.pack": with_private("flask")})
    assert "second pack for python" in publish("team.pack", "team.pack", cwd=tmp_path).stderr
    assert not (tmp_path / "site").exists()
    assert "private libraries (1)" in publish("team.pack", cwd=tmp_path).stdout
    assert publish(shipped_pack("javascript"), cwd=tmp_path).returncode == 0
    site.files = {f"/{path.name}": path.read_bytes() for path in (tmp_path / "site").iterdir()}

    secret = site.address.replace("//", "//ann:hunter2@")
    assert run("models", "source", secret, cwd=tmp_path).stdout == f"{site.address}\n"
    pulled = run("models", "pull", "python", cwd=tmp_path)
    assert (pulled.stdout, pulled.stderr) == (
        f"Installed the python model from {site.address}.\n",
        "",
    )
    assert installed.read_bytes() == with_private("flask")
    site.seen.clear()
    changes = answer("models", "pull", cwd=tmp_path)
    assert {c["language"]: c["changed"] for c in changes} == {"python": False, "javascript": True}
    assert not any("python" in path for path, _ in site.seen)

    listed = answer("models", "list", cwd=tmp_path)
    assert "hunter2" not in json.dumps(listed)
    assert [listed[0][key] for key in ("source", "origin", "private")] == [
        "pulled",
        site.address,
        ["flask"],
    ]
    assert "no longer known: flask." in run("models", "remove", "python", cwd=tmp_path).stdout
    assert [path.name for path in installed.parent.glob("python.*") if path.suffix != ".lock"] == []


def test_a_project_cannot_choose_the_source(site, tmp_path, installed):
    setting = f'source = "{site.address}"\nmodelSource = "{site.address}"\n'
    files = {"alongside.toml": setting, "pyproject.toml": f"[tool.alongside]\n{setting}"}
    project = write_files(tmp_path / "project", files | {"packs/index.json": "{}"})
    assert "no source of models is set" in run("models", "pull", cwd=project).stderr
    assert site.seen == []

    run("models", "source", "packs", cwd=tmp_path)
    assert f"no file {tmp_path / 'packs'}" in run("models", "pull", cwd=project).stderr
    installed.with_name("source.txt").write_text("packs")
    assert "without its full path" in run("models", "pull", cwd=project).stderr
    assert "No source" in run("models", "source", "--unset", cwd=project).stdout


def test_a_running_server_takes_up_a_change(tmp_path):
    files = {"team.pack": with_private("flask"), "app/other.py": "import numpy\n"}
    write_files(tmp_path, files | {"app/requirements.txt": "numpy\n"})
    editor = Editor()
    buffer = editor.open(tmp_path / "app" / "main.py", "import flas$0")

    def is_private():
        [item] = (item for item in editor.completion(buffer).items if item.label == "flask")
        return item.detail.startswith("private")

    assert not is_private()
    editor.request("alongside/feedbackList", {})  # Which shows that it wants to hear of changes.
    assert run("models", "import", "team.pack", cwd=tmp_path).returncode == 0
    assert (is_private(), editor.changes) == (True, 1)
    [removal] = answer("models", "remove", "python", cwd=tmp_path)
    assert removal["lost"] == ["flask"]
    assert (is_private(), editor.changes) == (False, 2)
    assert editor.messages() == []
    editor.quit()


def test_import_says_which_private_libraries_go(tmp_path):
    packs = {"old.pack": with_private("flask", "numpy"), "new.pack": with_private("flask")}
    write_files(tmp_path, packs)
    losses = [answer("models", "import", name, cwd=tmp_path)[0]["lost"] for name in packs]
    assert losses == [[], ["numpy"]]
