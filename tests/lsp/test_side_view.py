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


def test_what_the_file_has_just_imported_is_not_suggested_for_its_project(editor, write):
    buffer = editor.open(write("app.py", "import flask\n"), "import flask\n")
    best = suggestions(editor, buffer.uri)["file"][0]["library"]
    take(editor, "addImport", buffer.uri, best)
    found = suggestions(editor, buffer.uri)
    assert best not in names(found["file"] + found["project"])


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
    with pytest.raises(JsonRpcException, match="already imports numpy"):
        take(editor, "addImport", buffer.uri, "numpy")


def test_an_import_does_not_take_over_a_name(editor, tmp_path):
    buffer = editor.open(tmp_path / "report.py", "np = 3\n")
    with pytest.raises(JsonRpcException, match="already has the name np"):
        take(editor, "addImport", buffer.uri, "numpy")


@pytest.mark.parametrize(
    "text", ["const express = require('express')\n", 'import express from "express";\n']
)
def test_a_row_shows_the_statement_that_would_be_inserted(editor, tmp_path, text):
    buffer = editor.open(tmp_path / "server.js", text)
    [found] = editor.request("alongside/search", {"uri": buffer.uri, "text": "cors", "count": 1})
    for row in [*suggestions(editor, buffer.uri, count=3)["file"], found]:
        editor.replace(buffer, 0, len(buffer.text), text)
        [edited] = take(editor, "addImport", buffer.uri, row["library"])
        assert row["statement"] in edited.splitlines()


def test_one_step_imports_and_declares_and_a_second_does_nothing(editor, write, tmp_path):
    write("requirements.txt", "requests\n")
    buffer = editor.open(tmp_path / "app.py", "import os\n")
    assert take(editor, "add", buffer.uri, "yaml") == [
        "import os\n\nimport yaml\n",
        "requests\npyyaml\n",
    ]
    with pytest.raises(JsonRpcException, match=r"already imports yaml\. .* declares pyyaml"):
        take(editor, "add", buffer.uri, "yaml")


@pytest.mark.parametrize(
    ("text", "library", "changed"),
    [
        ("", "requests", "import requests\n"),
        ("import yaml\n", "yaml", "requests\npyyaml\n"),
        ("", "gunicorn", "requests\ngunicorn\n"),
    ],
)
def test_one_step_adds_only_what_is_lacking(editor, write, tmp_path, text, library, changed):
    write("requirements.txt", "requests\n")
    assert take(editor, "add", editor.open(tmp_path / "app.py", text).uri, library) == [changed]


@pytest.mark.parametrize(
    ("manifest", "content", "name", "library"),
    [
        ("package.json", '{"dependencies": {"express": "5"}}', "app.js", "vitest"),
        ("Gemfile", 'gem "rails"\n', "Gemfile", "sidekiq"),
    ],
)
def test_one_step_puts_no_import_where_it_does_not_belong(
    editor, write, tmp_path, manifest, content, name, library
):
    write(manifest, content)
    buffer = editor.open(tmp_path / name, content * (name == manifest))
    [text] = take(editor, "add", buffer.uri, library)
    assert text.count(library) == 1
    assert text.startswith(content[:10])


def test_a_folder_of_projects_lists_them(editor, write, tmp_path):
    api = write("api/requirements.txt", "flask\nrequests\n")
    web = write("apps/web/package.json", '{"dependencies": {"react": "19"}}')
    write("apps/web/node_modules/react/package.json", '{"dependencies": {"scheduler": "1"}}')
    assert suggestions(editor, tmp_path.as_uri())["projects"] == [
        {"root": str(api.parent), "language": "python", "manifest": api.as_uri()},
        {"root": str(web.parent), "language": "javascript", "manifest": web.as_uri()},
    ]
    assert suggestions(editor, api.parent.as_uri())["projects"] == []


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
        "message": f"To install pyyaml, run `uv add pyyaml` in {folder}.",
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


@pytest.mark.parametrize(
    ("installed", "command"),
    [
        ("requests", "uv pip install pyyaml --python ../.venv/bin/python"),
        ("pip", "../.venv/bin/python -m pip install pyyaml"),
    ],
)
def test_uv_installs_where_it_left_out_pip(editor, write, tmp_path, installed, command):
    write(".git/HEAD", "")
    manifest = write("api/requirements.txt", "requests\n")
    write(".venv/pyvenv.cfg", "home = /usr/bin\r\nuv = 0.9.0\r\n")
    write(f".venv/lib/python3.13/site-packages/{installed}/__init__.py", "")
    write(".venv/bin/python", "")
    assert take(editor, "installCommand", manifest.as_uri(), "yaml")["command"] == command


@pytest.mark.parametrize(
    ("shell", "program"),
    [
        ("/bin/zsh", "'my env/Scripts/python.exe'"),
        (r"C:\Windows\System32\CMD.EXE", r'"my env\Scripts\python.exe"'),
        ("pwsh", "& 'my env/Scripts/python.exe'"),
    ],
)
def test_the_command_is_quoted_for_the_users_shell(editor, write, tmp_path, shell, program):
    write("my env/Lib/site-packages/requests/__init__.py", "")
    write("my env/Scripts/python.exe", "")
    editor.configure({"shell": shell, "environment": str(tmp_path / "my env")})
    buffer = editor.open(tmp_path / "main.py", "import ya$0ml\n")
    command = f"{program} -m pip install pyyaml"
    assert take(editor, "installCommand", buffer.uri, "yaml")["command"] == command
    editor.choose(buffer, "Show the command that installs pyyaml")
    assert editor.messages() == [f"To install pyyaml, run `{command}` in {tmp_path}."]


def test_with_no_manifest_a_dependency_is_a_command_and_says_why(editor, tmp_path):
    buffer = editor.open(tmp_path / "main.py", "")
    alone = take(editor, "addDependency", buffer.uri, "yaml")
    assert alone["command"] == "python -m pip install pyyaml"
    assert alone["message"].startswith("There is no manifest yet. To install pyyaml, run ")
    both = editor.request("alongside/add", {"uri": buffer.uri, "library": "yaml"})
    assert [each.text for each in editor.apply(both["edit"])] == ["import yaml\n"]
    assert alone.items() <= both.items()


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
