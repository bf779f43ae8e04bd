import json
import re
import subprocess

import pytest
from pygls.exceptions import JsonRpcException
from support.editor import SERVER


def test_only_is_honoured(editor, tmp_path):
    buffer = editor.open(tmp_path / "app.py", "n$0p.pi\n")
    first = editor.actions(buffer, only=["quickfix"])[0]
    assert (first.title, first.kind, first.is_preferred) == ("Import numpy as np", "quickfix", True)
    assert editor.actions(buffer, only=["source.fixAll", "refactor"]) == []


def test_edits_are_inline_unless_the_editor_resolves_them(editor, tmp_path):
    actions = editor.actions(editor.open(tmp_path / "app.py", "n$0p.pi\n"))
    assert {action.edit is None for action in actions} == {editor.encoding == "utf-16"}


@pytest.mark.parametrize("editor", ["utf-16"], indirect=True)
def test_stale_action_is_refused(editor, tmp_path):
    buffer = editor.open(tmp_path / "app.py", "n$0p.pi\n")
    action = editor.actions(buffer)[0]
    editor.replace(buffer, 0, 0, "np = 1\n")
    with pytest.raises(JsonRpcException, match="has changed"):
        editor.request("codeAction/resolve", action)


def test_no_fix_all_for_a_single_name(editor, tmp_path):
    assert editor.titles(editor.open(tmp_path / "app.py", "n$0p.pi\n")) == ["Import numpy as np"]


@pytest.mark.parametrize("padding", [0, 1000])
def test_fix_all(editor, tmp_path, padding):
    body = "plt.plot(n$0p.ones(3))\n" + "print()\n" * padding + "os.getcwd()\nSession()\nzq()\n"
    buffer = editor.open(tmp_path / "app.py", body)
    editor.choose(buffer, "Add all")
    assert buffer.text == (
        "import os\n\nimport matplotlib.pyplot as plt\nimport numpy as np\n\n"
        + body.replace("$0", "")
    )


@pytest.mark.parametrize("editor", ["utf-16"], indirect=True)
def test_related_imports_are_the_command_lines_suggestions(editor, write):
    text = "import flask\n\napp = flask.Flask(__name__)\n"
    write("requirements.txt", "flask\n")
    path = write("app.py", text)
    command = [*SERVER[:-1], "suggest", path, "--json", "-n", "5"]
    suggestions = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    buffer = editor.open(path, text)
    titles = editor.titles(buffer)
    related = [title for title in titles if title.startswith("Import ")]
    assert all(each["library"] in title for each, title in zip(suggestions, related, strict=True))
    assert all(re.fullmatch(r"Import \S+ and declare it( — \w.*)?", title) for title in related)
    assert any(" — " in title for title in related)
    assert max(map(len, related)) <= 80
    editor.choose(buffer, related[0])
    assert suggestions[0]["statement"] in buffer.text.split("\n")[:2]
    assert related[0] not in editor.titles(buffer)


def test_one_action_imports_and_shows_the_command_where_no_edit_is_safe(editor, write, tmp_path):
    write("setup.py", "import setuptools\nsetuptools.setup(install_requires=['flask'])\n")
    buffer = editor.open(tmp_path / "app.py", "n$0p.pi\n")
    # No client here has said that it resolves commands.
    assert all(each.command for each in editor.actions(buffer) if "show the command" in each.title)
    editor.choose(buffer, "Import numpy as np and show the command")
    assert buffer.text == "import numpy as np\n\nnp.pi\n"
    [message] = editor.messages()
    assert "pip install numpy`" in message


@pytest.mark.parametrize("editor", ["utf-16"], indirect=True)
@pytest.mark.parametrize(
    ("name", "snippet", "library"),
    [
        ("a.py", "x = 1\nplt.plot(x)$0\nnp.pi\n", "matplotlib"),
        ("a.mjs", "$0  await axios.get('/')\n", "axios"),
        ("A.java", "class A {\n  Object a = new ArrayList<>();$0\n}\n", "java.util"),
        ("A.cs", "class A {\n  object a = new StringBuilder();$0\n}\n", "System.Text"),
        ("a.php", "<?php\nnamespace A;\n$a = new DateTimeImmutable();$0\n", "DateTimeImmutable"),
        ("a.rb", "puts SecureRandom.hex(4)$0\n", "securerandom"),
    ],
)
def test_imports_are_offered_anywhere_on_their_line(editor, tmp_path, name, snippet, library):
    titles = editor.titles(editor.open(tmp_path / name, snippet))
    assert library in titles[0]
    assert not any("numpy" in title for title in titles)


def test_the_name_at_the_cursor_comes_first_and_alone_is_preferred(editor, tmp_path):
    actions = editor.actions(editor.open(tmp_path / "app.py", "plt.plot(n$0p.ones(3))\n"))
    assert [(action.title, action.is_preferred) for action in actions[:2]] == [
        ("Import numpy as np", True),
        ("Import matplotlib.pyplot as plt", False),
    ]


def test_one_systems_module_is_not_preferred_under_a_test_of_the_system(editor, tmp_path):
    text = "import sys\n\nif sys.platform == 'win32':\n    win$0reg.OpenKey(1, 'a')\n"
    actions = editor.actions(editor.open(tmp_path / "app.py", text))
    assert [(action.title, action.is_preferred) for action in actions] == [("Import winreg", False)]
