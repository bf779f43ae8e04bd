import json
import math
import re

import pytest
from support.saved_forms import every_form

from alongside.model.store import load_model


def undescribed_package():
    model = load_model("javascript")
    return next(
        name
        for number, name in enumerate(model.catalogue.names)
        if name.isalpha()
        and model.catalogue.library(number).package == name
        and not model.metadata.about(number).description
    )


def hover_text(editor, path, snippet):
    return editor.hover(editor.open(path, snippet)).contents.value.replace("\\", "")


def companions(text):
    return re.findall(r"(\S+): (?:under )?\d+%", text)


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
    assert re.search(r"[\d,]+ projects that use it:\n(.*\n)*- PIL: \d+% · ", text)


def test_own_modules_are_no_companions(editor, write, tmp_path):
    buffer = editor.open(tmp_path / "app.py", "import pan$0das\n")
    assert "- matplotlib" in editor.hover(buffer).contents.value
    editor.file_changed(write("matplotlib.py", ""))
    assert "- matplotlib" not in editor.hover(buffer).contents.value


def test_long_summary_without_spaces_is_cut_not_dropped(editor, write, tmp_path):
    metadata = {"version": "1.0.0", "description": "数" * 400}
    write("package.json", '{"dependencies": {"zq-private": "1"}}')
    write("node_modules/zq-private/package.json", json.dumps(metadata))
    text = editor.hover(editor.open(tmp_path / "a.js", 'require("$0zq-private")')).contents.value
    assert text.endswith(f"\n{'数' * 170}…")


@pytest.mark.parametrize("package", [undescribed_package(), "zq-private"])
def test_installed_summary_stays_text(editor, write, tmp_path, package):
    summary = "数据 ![x](https://example.test/x.png) <b>*hi*</b>"
    write("package.json", json.dumps({"dependencies": {package: "1"}}))
    metadata = {"name": package, "version": "1.2.3", "description": summary}
    write(f"node_modules/{package}/package.json", json.dumps(metadata))
    contents = editor.hover(editor.open(tmp_path / "a.js", f'require("$0{package}")')).contents
    assert "version 1.2.3" in contents.value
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


def test_it_reads_as_a_short_answer(editor, tmp_path):
    text = hover_text(editor, tmp_path / "app.py", "import requ$0ests\n")
    lines = [line for line in text.splitlines() if line]
    assert len(lines) <= 10
    assert re.search(r"HTTP.*\(model-written\)", lines[1])
    assert re.fullmatch(r"Alternatives are (\S+, ){0,2}\S+ and \S+\.", lines[-2])
    assert "httpx" in lines[-2]
    assert re.match(
        r"Its licence is Apache-2.0. As of \d{4}-\d\d, the latest release is \d", lines[-1]
    )
    assert "https://github.com/psf/requests" in lines[-1]


@pytest.mark.parametrize(
    ("name", "snippet"),
    [
        ("a.py", "import pan$0das\n"),
        ("a.js", 'import request from "req$0uest";\n'),
        ("A.java", "import org.springframework.bo$0ot.SpringApplication;\n"),
        ("A.cs", "using Microsoft.Entity$0FrameworkCore;\n"),
        ("a.php", "<?php\nuse Mono$0log\\Logger;\n"),
        ("a.rb", 'require "side$0kiq"\n'),
    ],
)
@pytest.mark.parametrize("editor", ["utf-32"], indirect=True)
def test_it_fits_and_lists_the_commonest_first_in_whole_phrases(editor, tmp_path, name, snippet):
    text = hover_text(editor, tmp_path / name, snippet)
    lines = re.sub(r"https://([^/]+)\S*", r"\1", text).splitlines()
    assert sum(math.ceil(len(line) / 85) for line in lines) <= 9
    shares = [int(share) for share in re.findall(r": (?:under )?(\d+)%", text)]
    assert len(shares) > 1
    assert shares == sorted(shares, reverse=True)
    assert "…" not in text


def test_a_long_summary_gives_its_first_sentence(editor, write, tmp_path):
    metadata = {"version": "1.0.0", "description": "Pays, e.g. In euros. " + "It is fast. " * 40}
    write("package.json", '{"dependencies": {"zq-private": "1"}}')
    write("node_modules/zq-private/package.json", json.dumps(metadata))
    text = hover_text(editor, tmp_path / "a.js", 'require("$0zq-private")')
    assert text.endswith("\nPays, e.g. In euros.")


def test_companions_are_news_to_this_project(editor, write, tmp_path):
    editor.configure({"suggestions": 20})
    before = companions(hover_text(editor, tmp_path / "a.py", "import fl$0ask\n"))
    assert "flask_cors" in before
    assert {"werkzeug", "django", "fastapi"}.isdisjoint(before)
    editor.file_changed(write("requirements.txt", "flask\nflask-cors\n"))
    after = companions(hover_text(editor, tmp_path / "b.py", "import fl$0ask\n"))
    assert after
    assert "flask_cors" not in after


def test_a_plugin_is_a_companion_only_where_its_host_is(editor, tmp_path):
    editor.configure({"suggestions": 20})
    alone = hover_text(editor, tmp_path / "a" / "a.py", "import sqlal$0chemy\n")
    assert not any(name.startswith("flask_") for name in companions(alone))
    hosted = hover_text(editor, tmp_path / "b" / "b.py", "import flask, sqlal$0chemy\n")
    assert "flask_migrate" in companions(hosted)


def test_a_namesake_is_not_given_the_public_packages_facts(editor, write, tmp_path):
    write("requirements.txt", "yaml\n")
    text = hover_text(editor, tmp_path / "a.py", "import ya$0ml\n")
    assert text.partition("\n")[0].endswith(" · declared")
    assert not re.search("model-written|latest release|https:", text)


def test_what_a_framework_brings_is_not_called_undeclared(editor, tmp_path):
    (tmp_path / "requirements.txt").write_text("flask\n")
    text = hover_text(editor, tmp_path / "app.py", "import werk$0zeug\n")
    assert text.partition("\n")[0].endswith(" · comes with another")
