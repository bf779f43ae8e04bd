import pytest
from support.editor import Editor

SURFACES = {
    "completion": ("a.py", "import $0", lambda editor, buffer: editor.labels(buffer)),
    "hover": ("a.py", "import fl$0ask", lambda editor, buffer: editor.hover(buffer)),
    "missingImports": ("a.py", "n$0p.pi", lambda editor, buffer: editor.titles(buffer)),
    "relatedImports": ("a.py", "import fl$0ask", lambda editor, buffer: editor.titles(buffer)),
    "missingDependencies": (
        "a.py",
        "import pan$0das",
        lambda editor, buffer: [t for t in editor.titles(buffer) if "requirements.txt" in t],
    ),
    "warnings": ("requirements.txt", "panads", lambda editor, buffer: editor.diagnostics(buffer)),
}


@pytest.mark.parametrize("setting", SURFACES)
def test_each_surface_has_a_switch(editor, write, tmp_path, setting):
    write("requirements.txt", "flask\n")
    name, snippet, ask = SURFACES[setting]
    buffer = editor.open(tmp_path / name, snippet)
    assert ask(editor, buffer)
    editor.configure({setting: False})
    assert not ask(editor, buffer)
    editor.configure({})
    assert ask(editor, buffer)


def test_environment(editor, write, tmp_path):
    metadata = "Metadata-Version: 2.1\nName: Flask\nVersion: 9.9\nSummary: Serves pages.\n"
    write("envs/web/lib/python3.12/site-packages/flask-9.9.dist-info/METADATA", metadata)
    buffer = editor.open(tmp_path / "app.py", "import fl$0ask")
    assert "version 9.9" not in editor.hover(buffer).contents.value
    editor.configure({"environment": str(tmp_path / "envs/web")})
    assert "version 9.9" in editor.hover(buffer).contents.value


def test_options_at_start_then_configuration():
    editor = Editor(options={"suggestions": 2, "hover": "no"})
    assert editor.messages() == ['alongside.hover must be true or false, not "no".']
    buffer = editor.open("untitled:Untitled-7", "import fl$0ask\n", "python")
    assert len(editor.titles(buffer)) == editor.hover(buffer).contents.value.count("\n- ") == 2
    editor.configure({"suggestions": 3})
    assert len(editor.titles(buffer)) == 3
    editor.configure({"suggestions": 0})
    assert editor.messages() == [
        "alongside.suggestions must be a whole number from 1 to 20, not 0."
    ]
    assert [each.method for each in editor.registrations] == ["workspace/didChangeWatchedFiles"]
    editor.quit()
