import json
import re

import pytest
from support.saved_forms import every_form


@every_form
@pytest.mark.parametrize(
    ("snippet", "name"),
    [
        ('t = "🚀🚀"; import nu$0mpy\n', "numpy"),
        ("# größe\nimport $0numpy\n", "numpy"),
        ("import cli$0ck\n", "click"),
        ("# a\u2028b\n\x0c\nimport fla$0sk\n", "flask"),
    ],
)
def test_range_is_the_module(editor, tmp_path, saved, snippet, name):
    buffer = editor.open(tmp_path / "app.py", saved(snippet))
    hover = editor.hover(buffer)
    assert buffer.text[slice(*editor.span(buffer.text, hover.range))] == name
    assert name in hover.contents.value.partition("\n")[0]


def test_package_and_evidence(editor, write, tmp_path):
    write("requirements.txt", "opencv-python-headless\n")
    text = editor.hover(editor.open(tmp_path / "app.py", "import c$0v2\n")).contents.value
    assert "package opencv-python-headless · declared" in text
    assert re.search(r"[\d,]+ projects that use cv2:\n(.*\n)*- numpy: \d+% \([\d,]+\)", text)


def test_own_modules_are_no_companions(editor, write, tmp_path):
    buffer = editor.open(tmp_path / "app.py", "import pan$0das\n")
    assert "- numpy" in editor.hover(buffer).contents.value
    editor.file_changed(write("numpy.py", ""))
    assert "- numpy" not in editor.hover(buffer).contents.value


def test_long_summary_without_spaces_is_cut_not_dropped(editor, write, tmp_path):
    metadata = {"version": "1.0.0", "description": "数" * 400}
    write("node_modules/express/package.json", json.dumps(metadata))
    text = editor.hover(editor.open(tmp_path / "a.js", 'require("$0express")')).contents.value
    assert f"\n{'数' * 300}…\n" in text


@pytest.mark.parametrize("package", ["express", "zq-private"])
def test_installed_summary_stays_text(editor, write, tmp_path, package):
    summary = "数据 ![x](https://example.test/x.png) <b>*hi*</b>"
    write("package.json", json.dumps({"dependencies": {package: "1"}}))
    metadata = {"name": package, "version": "1.2.3", "description": summary}
    write(f"node_modules/{package}/package.json", json.dumps(metadata))
    contents = editor.hover(editor.open(tmp_path / "a.js", f'require("$0{package}")')).contents
    assert f"{package} 1.2.3" in contents.value
    if contents.kind == "markdown":
        assert r"数据 \!\[x\](https\://example.test/x.png) \<b\>\*hi\*\</b\>" in contents.value
    else:
        assert summary in contents.value


@pytest.mark.parametrize(
    "snippet",
    [
        "import o$0s\n",
        "import goo$0gle\n",
        "import zq_in$0ternal\n",
        '"""\nimport fla$0sk\n"""\n',
        "import flask\nx$0 = 1\n",
    ],
)
def test_silent_with_nothing_to_say(editor, tmp_path, snippet):
    assert editor.hover(editor.open(tmp_path / "app.py", snippet)) is None
