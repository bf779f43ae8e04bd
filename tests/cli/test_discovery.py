"""search, alternatives, analogy and suggest --for, and the language that they answer in."""

import json
import subprocess
import sys

import pytest
from support.command import answer, run
from support.files import write_files


def libraries(command, cwd):
    return [each["library"] for each in answer(*command.split(), cwd=cwd)]


@pytest.mark.parametrize(
    ("command", "expected", "language"),
    [
        ("search read excel files", "openpyxl", None),
        ("alternatives requests", "httpx", None),
        ("search logging --with express", "morgan", "javascript"),
        ("suggest --with express --for logging", "morgan", "javascript"),
        ("analogy express body-parser koa", "koa-bodyparser", "javascript"),
        ("alternatives rails", "sinatra", "ruby"),
        ("alternatives org.mockito.Mockito", "org.easymock", "java"),
        ("alternatives io.jsonwebtoken", "com.auth0.jwt", "java"),
        ("alternatives System.Text.Json", "Newtonsoft.Json", "csharp"),
        ("alternatives xml.etree.ElementTree", "lxml", None),
    ],
)
def test_the_names_choose_the_language(tmp_path, command, expected, language):
    result = run(*command.split(), "-n", "5", "--json", cwd=tmp_path)
    assert expected in [each["library"] for each in json.loads(result.stdout)]
    assert f"answering for {language}" in result.stderr if language else result.stderr == ""


def test_a_name_that_is_at_home_loads_one_model_and_nothing_of_search(tmp_path):
    code = """
import sys
from alongside import api
from alongside.model.store import load_model
print(api.explain("redis").statement, load_model.cache_info().currsize)
print({"alongside.model.search", "alongside.model.terms"} & sys.modules.keys())
"""
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert output.splitlines() == ["import redis 1", "set()"]


def test_the_current_project_gives_the_language_and_the_context(tmp_path):
    write_files(tmp_path, {"package.json": '{"dependencies": {"express": "5"}}', "src/a.js": ""})
    assert "morgan" in libraries("search logging -n 3", tmp_path / "src")
    assert answer("explain", "redis", cwd=tmp_path)["statement"].endswith('"redis";')
    assert answer("explain", "pandas", cwd=tmp_path)["statement"] == "import pandas as pd"


def test_a_need_that_is_met_already_is_pointed_out(tmp_path):
    write_files(tmp_path, {"report.py": "import openpyxl\n"})
    result = run("suggest", "report.py", "--for", "read excel files", "-n", "3", cwd=tmp_path)
    assert "already in use here: openpyxl" in result.stderr
    assert "Excel" in result.stdout
    assert "\nopenpyxl " not in result.stdout


def test_nonsense_finds_nothing(tmp_path):
    result = run("search", "xqzv", "wrrkt", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (0, "nothing found\n")
    assert answer("search", "xqzv", cwd=tmp_path) == []


def test_a_category_filters(tmp_path):
    found = answer("search", "http", "--category", "testing", cwd=tmp_path)
    assert {each["category"] for each in found} == {"testing"}


def test_the_dead_are_marked_in_a_table_that_fits(tmp_path):
    arguments = "alternatives", "pytest", "-n", "200"
    dead = [each for each in answer(*arguments, cwd=tmp_path) if each["status"] != "active"]
    table = run(*arguments, cwd=tmp_path, COLUMNS="80").stdout
    assert table.count("[retired]") + table.count("[dormant]") == len(dead) > 0
    assert max(map(len, table.splitlines())) <= 80


def test_a_library_without_rivals_has_none_known(tmp_path):
    result = run("alternatives", "os", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (0, "none known\n")
