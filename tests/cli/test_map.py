"""The map's command and function. vscode-extension/test/map.test.ts uses the page in a browser."""

from collections import Counter
from math import dist

import pytest
from support.command import run
from support.files import write_files
from support.hostile_pack import MALICIOUS, MARKUP, hostile_pack
from support.map_page import MapPage

from alongside import api
from alongside.atomic import write_atomically
from alongside.ecosystems import LANGUAGES
from alongside.model.store import load_model


def drawn(*arguments, cwd, **environment):
    result = run("map", *arguments, "--out", "map.html", cwd=cwd, **environment)
    assert (result.returncode, result.stdout) == (0, ""), result.stderr
    return (cwd / "map.html").read_text(encoding="utf-8")


def test_the_current_project_is_marked_with_what_suggest_gives(tmp_path):
    shop = tmp_path / "shop"
    write_files(shop, {"requirements.txt": "Flask\n", "a.py": "import os, pandas\n"})
    html = drawn("-n", "4", cwd=shop)
    page = MapPage(html)
    assert (page.data["subject"], page.data["used"]) == ("shop", ["flask", "pandas"])
    assert page.suggested == [each.library for each in api.suggest(shop, count=4)]
    assert tmp_path.name not in html


def test_a_list_of_libraries_chooses_the_language_and_leaves_the_project_out(tmp_path):
    write_files(tmp_path, {"requirements.txt": "flask\n"})
    page = MapPage(drawn("--with", "express", cwd=tmp_path))
    assert (page.data["language"], page.data["subject"]) == ("javascript", "")
    assert page.data["used"] == ["express"]
    assert len(page.suggested) == 10


@pytest.mark.parametrize("language", [each.name for each in LANGUAGES])
def test_a_bare_map_has_every_library_in_a_region_of_its_kind(tmp_path, language):
    page = MapPage(api.draw_map(tmp_path, language=language))
    assert (page.data["subject"], page.data["used"], page.suggested) == ("", [], [])
    catalogue = load_model(language).catalogue
    assert len(page.libraries) == catalogue.packaged[catalogue.is_main].sum()
    libraries = page.libraries.values()
    assert {each["status"] for each in libraries} <= {"active", "retired", "dormant"}
    assert {each["category"] for each in libraries} - {""} <= dict(page.data["categories"]).keys()
    assert all(0 <= each["weight"] <= 1 for each in libraries)
    assert page.data["topics"]
    for region in page.data["regions"][:5]:
        place = region["x"], region["y"]
        near = sorted(libraries, key=lambda each: dist((each["x"], each["y"]), place))[:50]
        categories = Counter(each["category"] for each in near if each["category"])
        assert categories.most_common(1)[0][0] == region["name"]


def test_hostile_text_stays_data_and_a_malicious_library_is_left_out(tmp_path):
    write_atomically(tmp_path / "home/models/python.pack", hostile_pack())
    folder = tmp_path / "$style&amp;'"
    write_files(folder, {"requirements.txt": f"pandas\n{MALICIOUS}\n"})
    page = MapPage(drawn(cwd=folder, ALONGSIDE_HOME=str(tmp_path / "home")))
    assert page.data["subject"] == folder.name
    private = page.libraries[MARKUP]
    assert (private["gist"], private["private"], private["link"]) == (MARKUP, True, "")
    assert MALICIOUS not in {*page.libraries, *page.data["used"], *page.suggested}
    assert Counter(tag for tag, _ in page.elements)["script"] == 2
    assert not [tag for tag, attributes in page.elements if "src" in attributes]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--out a.py", "must end in .html"),
        ("--with reqeusts --out map.html", "Did you mean requests"),
        ("gone --out map.html", "No such file"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, arguments, message):
    write_files(tmp_path, {"a.py": "import flask\n"})
    result = run("map", *arguments.split(), "--language", "python", cwd=tmp_path)
    assert result.returncode == 2
    assert message in result.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "a.py": "import flask\n"
    }
