"""The requests behind the extension's side view."""

import pytest
from pygls.exceptions import JsonRpcException
from support.editor import usual_forms

from alongside.model.store import load_model


def names(rows):
    return [row["library"] for row in rows]


def suggestions(editor, uri, **more):
    return editor.request("alongside/suggestions", {"uri": uri, **more})


def take(editor, step, uri, library):
    """The texts that the step changes, or else its command."""
    answer = editor.request(f"alongside/{step}", {"uri": uri, "library": library})
    return [each.text for each in editor.apply(answer["edit"])] if "edit" in answer else answer


def test_a_file_and_its_project_have_different_suggestions(editor, write, tmp_path):
    write("requirements.txt", "flask\npandas\n")
    buffer = editor.open(tmp_path / "report.py", "import os\nimport pandas as pd\n")
    found = suggestions(editor, buffer.uri, count=4)
    assert (found["language"], found["root"]) == ("python", str(tmp_path))
    assert len(found["file"]) == len(found["project"]) == 4
    assert len({"flask", "pandas", *names(found["file"] + found["project"])}) == 10
    assert all(row["reason"] for row in found["file"] + found["project"])
    assert all(row["statement"] for row in found["file"])
    catalogue = load_model("python").catalogue
    for row in found["project"]:  # A project may also be told of a program, such as a server.
        assert bool(row["statement"]) == catalogue.importable[catalogue.id_of(row["library"])]
    assert found["context"] == [
        {"library": "pandas", "source": "file", "on": True},
        {"library": "flask", "source": "project", "on": True},
    ]


def test_a_folder_and_a_manifest_have_only_a_project(editor, write, tmp_path):
    manifest = write("package.json", '{"dependencies": {"express": "^5.1.0"}}')
    opened = editor.open(manifest, manifest.read_text())
    for uri in (tmp_path.as_uri(), opened.uri):
        found = suggestions(editor, uri)
        assert (found["language"], found["file"]) == ("javascript", None)
        assert "cors" in names(found["project"])


def test_an_untitled_buffer_has_no_project(editor):
    found = suggestions(editor, editor.open("untitled:1", "import torch\n", "python").uri)
    assert (found["root"], found["project"], found["indexed"]) == (None, [], True)
    assert "torchvision" in names(found["file"])


def test_what_if_gives_the_answer_of_the_project_that_it_imagines(editor, write, tmp_path):
    write("web/requirements.txt", "flask\n")
    write("web/views.py", "import flask\n")
    write("learning/requirements.txt", "")
    web = editor.open(tmp_path / "web/main.py", "import flask\napp = flask.Flask('shop')\n")
    learning = editor.open(tmp_path / "learning/main.py", "import torch\n")
    before = suggestions(editor, web.uri)["file"]

    supposed = suggestions(editor, web.uri, **{"with": ["torch", "unheard"], "without": ["flask"]})
    assert supposed["context"] == [
        {"library": "torch", "source": "added", "on": True},
        {"library": "flask", "source": "file", "on": False},
    ]
    assert "flask" not in names(supposed["file"] + supposed["project"])
    real = names(suggestions(editor, learning.uri, count=20)["file"])
    assert set(names(supposed["file"])[:5]) <= set(real)
    assert not set(names(supposed["file"])[:3]) & set(names(before)[:3])
    assert "torch" in names(suggestions(editor, learning.uri)["context"])


@usual_forms
def test_an_import_is_added_in_its_usual_form(editor, tmp_path, saved):
    def as_open(text):
        return saved(text).removeprefix("\ufeff")

    buffer = editor.open(tmp_path / "report.py", as_open("import pandas as pd\n\nx = 1\n"))
    [text] = take(editor, "addImport", buffer.uri, "numpy")
    assert text == as_open("import numpy as np\nimport pandas as pd\n\nx = 1\n")
    with pytest.raises(JsonRpcException, match="already has the name np"):
        take(editor, "addImport", buffer.uri, "numpy")


def test_an_import_joins_a_notebooks_others(editor, tmp_path):
    cells = editor.open_notebook(tmp_path / "notes.ipynb", ["import pandas as pd\n", "x = 1\n"])
    assert take(editor, "addImport", cells[1].uri, "seaborn") == [
        "import pandas as pd\nimport seaborn as sns\n"
    ]


def test_a_dependency_is_declared_by_its_package_and_only_once(editor, write, tmp_path):
    write("requirements.txt", "requests\n")
    assert take(editor, "addDependency", tmp_path.as_uri(), "bs4") == ["requests\nbeautifulsoup4\n"]
    with pytest.raises(JsonRpcException, match="already declares beautifulsoup4"):
        take(editor, "addDependency", tmp_path.as_uri(), "bs4")


def test_the_command_is_the_projects_own(editor, write, tmp_path):
    write("api/pyproject.toml", '[project]\nname = "api"\ndependencies = []\n')
    write("api/uv.lock", "")
    buffer = editor.open(tmp_path / "api/src/main.py", "")
    folder = str(tmp_path / "api")
    assert take(editor, "installCommand", buffer.uri, "yaml") == {
        "command": "uv add pyyaml",
        "folder": folder,
    }
    assert take(editor, "installCommand", buffer.uri, "pytest")["command"] == "uv add --dev pytest"


@pytest.mark.parametrize(
    ("packages", "python"),
    [("lib/python3.13", "bin/python"), ("Lib", "Scripts/python.exe"), ("Lib", "python.exe")],
)
def test_pip_installs_into_the_projects_environment(editor, write, tmp_path, packages, python):
    write("requirements.txt", "requests\n")
    write(f".venv/{packages}/site-packages/requests/__init__.py", "")
    write(f".venv/{python}", "")
    answer = take(editor, "installCommand", tmp_path.as_uri(), "yaml")
    assert answer["command"] == f".venv/{python} -m pip install pyyaml"


def test_with_no_manifest_a_dependency_is_a_command(editor, tmp_path):
    buffer = editor.open(tmp_path / "main.py", "")
    answer = take(editor, "addDependency", buffer.uri, "yaml")
    assert answer["command"] == "python -m pip install pyyaml"


@pytest.mark.parametrize(
    ("method", "params", "message"),
    [
        ("suggestions", {}, "Open a source file"),
        ("suggestions", {"language": "cobol"}, "must be one of python"),
        ("suggestions", {"language": "python", "count": 10**6}, "from 0 to 50"),
        ("addImport", {"language": "python", "library": "numpy"}, "Open the file"),
        ("addDependency", {"language": "python", "library": "numpy"}, "Save the file"),
        ("installCommand", {"language": "python", "library": "x; rm y"}, "No library is known"),
    ],
)
def test_a_refusal_says_why(editor, method, params, message):
    with pytest.raises(JsonRpcException, match=message):
        editor.request(f"alongside/{method}", params)
