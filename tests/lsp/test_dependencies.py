"""Which package an import means, and how it gets into the manifest."""

import codecs
import json
import re
import tomllib

import pytest
from support.editor import usual_forms


def additions(editor, buffer):
    """The dependencies offered anywhere in the buffer."""
    found = []
    for keyword in re.finditer("import", buffer.text):
        buffer.cursor = keyword.end()
        found += [title.split()[1] for title in editor.titles(buffer) if title.startswith("Add ")]
    return found


@usual_forms
def test_only_known_undeclared_packages(editor, write, tmp_path, saved):
    write("requirements.txt", saved("opencv-python-headless\nPyYAML\n"))
    text = "import cv2, yaml\nfrom PIL import Image\nimport zq_internal\n"
    assert additions(editor, editor.open(tmp_path / "app.py", saved(text))) == ["pillow"]


@usual_forms
def test_optional_and_type_only_imports_are_not_pushed(editor, write, tmp_path, saved):
    write("requirements.txt", saved("flask\n"))
    text = (
        "import typing\nif typing.TYPE_CHECKING:\n    import polars\n"
        "try:\n    import orjson as json\nexcept ImportError:\n    import json\n"
    )
    assert additions(editor, editor.open(tmp_path / "app.py", saved(text))) == []


@usual_forms
def test_local_module_with_a_packages_name(editor, write, tmp_path, saved):
    write("requirements.txt", saved("flask\n"))
    write("schedule.py", "")
    buffer = editor.open(tmp_path / "app.py", saved("import sche$0dule\nfrom . import redis\n"))
    assert editor.hover(buffer) is None
    assert additions(editor, buffer) == []
    assert "schedule" not in editor.labels(
        editor.open(tmp_path / "b.py", saved("import sched$0\n"))
    )


@usual_forms
def test_path_aliases(editor, write, tmp_path, saved):
    write("package.json", saved('{\n  "private": true\n}\n'))
    write("tsconfig.json", saved('{"extends": "./base.json"}\n'))
    options = '{ // ours\n"compilerOptions":{"baseUrl":"src","paths":{"@core/*":["core/*"],}}}\n'
    write("base.json", saved(options))
    write("src/config.ts", "")
    text = (
        'import a from "@core/db";\nimport c from "config";\n'
        'import f from "lodash/fp";\nimport p from "node:path";\n'
    )
    assert additions(editor, editor.open(tmp_path / "src/app.ts", saved(text))) == ["lodash"]


MANIFESTS = {
    "comment on the last line": ("requirements.txt", "flask  # web\n", "flask  # web\nnumpy"),
    "comment on an entry": (
        "pyproject.toml",
        '[project]\ndependencies = [\n  "click"  # pinned in CI 🚀\n]\n',
        '  "click",  # pinned in CI 🚀\n  "numpy',
    ),
    "comment alone": (
        "pyproject.toml",
        "[project]\ndependencies = [\n  # none yet\n]\n",
        '  # none yet\n  "numpy',
    ),
    "one line": (
        "pyproject.toml",
        '# x\nproject = { description = "🚀é", dependencies = ["click"] }\n',
        '["click", "numpy',
    ),
}


@usual_forms
@pytest.mark.parametrize("is_open", [True, False], ids=["open", "closed"])
@pytest.mark.parametrize(("name", "text", "expected"), MANIFESTS.values(), ids=MANIFESTS)
def test_manifest_keeps_its_layout(editor, write, tmp_path, saved, is_open, name, text, expected):
    path = write(name, saved("# needs\n" + text))
    if is_open:
        editor.open(path, saved("# needs\n" + text))
    buffer = editor.open(tmp_path / "app.py", "import nu$0mpy\n")
    [manifest] = editor.choose(buffer, "Add numpy")
    assert saved(expected).removeprefix("\ufeff") in manifest.text
    if name.endswith(".toml"):
        plain = manifest.text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        before, after = (tomllib.loads(each)["project"]["dependencies"] for each in (text, plain))
        assert after[:-1] == before
    assert additions(editor, buffer) == []


@usual_forms
def test_package_json_keeps_its_tabs(editor, write, tmp_path, saved):
    write("package.json", saved('{\n\t"files": ["lib"]\n}\n'))
    [manifest] = editor.choose(
        editor.open(tmp_path / "a.js", 'require("exp$0ress")'), "Add express"
    )
    data = json.loads(manifest.text)
    assert (data["files"], list(data["dependencies"])) == (["lib"], ["express"])
    assert '\t\t"express"' in manifest.text


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF16_LE + "flask==3.0.0\r\n".encode("utf-16-le"),
        codecs.BOM_UTF16_BE + "flask==3.0.0\r\n".encode("utf-16-be"),
        codecs.BOM_UTF8 + b"flask==3.0.0",
        "# caf\xe9\nflask==3.0.0\n".encode("latin-1"),
    ],
)
def test_closed_manifest_that_editors_see_differently_gets_the_command(
    editor, write, tmp_path, content
):
    write("requirements.txt", content)
    buffer = editor.open(tmp_path / "app.py", "import flask, nu$0mpy\n")
    title = editor.titles(buffer)[0]
    assert "pip install numpy" in title
    assert editor.choose(buffer, title) == []
    [message] = editor.messages()
    assert message.endswith(f"` in {tmp_path}.")
    assert message.startswith("To install numpy, run `python -m pip install numpy`")


def test_open_utf16_manifest_is_edited(editor, write, tmp_path):
    path = write("requirements.txt", "flask==3.0.0\r\n".encode("utf-16"))
    manifest = editor.open(path, "flask==3.0.0\r\n")
    editor.choose(editor.open(tmp_path / "app.py", "import nu$0mpy\n"), "Add numpy")
    assert manifest.text.startswith("flask==3.0.0\r\nnumpy")
    assert manifest.text.endswith("\r\n")


def test_unsaved_manifest_outranks_the_disk(editor, write, tmp_path):
    manifest = editor.open(write("requirements.txt", "flask\n"), "flask\n$0")
    buffer = editor.open(tmp_path / "app.py", "import numpy, pandas\n")
    editor.type(manifest, "numpy\n")
    assert additions(editor, buffer) == ["pandas"]
    editor.close(manifest)
    assert additions(editor, buffer) == ["numpy", "pandas"]


def test_changes_on_disk_are_taken_up(editor, write, tmp_path):
    write("requirements.txt", "flask\n")
    buffer = editor.open(tmp_path / "app.py", "import numpy\n")
    assert additions(editor, buffer) == ["numpy"]
    editor.file_changed(write("requirements.txt", "flask\nnumpy\n"))
    assert additions(editor, buffer) == []


def test_import_and_dependency_in_one_action(editor, write, tmp_path):
    write("requirements.txt", "flask\n")
    write("tool/requirements.txt", "attrs\n")
    buffer = editor.open(tmp_path / "tool/app.py", "Beauti$0fulSoup('')\n")
    manifest, _ = editor.choose(buffer, "Import BeautifulSoup from bs4 and add beautifulsoup4")
    assert manifest.text == "attrs\nbeautifulsoup4\n"
    assert buffer.text.startswith("from bs4 import BeautifulSoup\n")


@usual_forms
def test_script_block_and_import_in_one_edit(editor, tmp_path, saved):
    buffer = editor.open(
        tmp_path / "a.py", saved('# /// script\n# dependencies = ["click"]\n# ///\nn$0p.pi\n')
    )
    assert editor.choose(buffer, "Import numpy as np and add numpy") == [buffer]
    lines = [line for line in buffer.text.splitlines() if line]
    assert lines[1].startswith('# dependencies = ["click", "numpy')
    assert lines[2:] == ["# ///", "import numpy as np", "np.pi"]


def test_broken_manifest_gets_one_message(editor, write, tmp_path):
    write("package.json", '{"dependencies": {"express" "4"')
    buffer = editor.open(tmp_path / "a.js", 'import a from "$0";\n')
    assert len(editor.labels(buffer)) == len(editor.labels(buffer)) == 25
    [message] = editor.messages()
    assert message.startswith("package.json cannot be read")
