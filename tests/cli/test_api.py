"""The Python API, on which the command line is built."""

import doctest
import subprocess
import sys
from pathlib import Path

import pytest
from support.files import write_files
from support.hostile_pack import MARKUP, hostile_pack

from alongside import api

ROOT = Path(__file__).parents[2]


def test_the_manuals_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    results = doctest.testfile("docs/python-api.md", module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_importing_the_package_loads_nothing_more():
    code = "import sys, alongside; print([m for m in sys.modules if m.startswith('alongside.')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_stack_is_a_list_or_a_string():
    assert api.suggest(using="flask, redis") == api.suggest(using=("flask", "redis"))


def test_a_path_gives_an_explanation_its_project(tmp_path):
    (tmp_path / "requirements.txt").write_text("pandas\nnumpy\n")
    explanation = api.explain("pandas", path=tmp_path)
    assert explanation.declared
    assert "numpy" not in [each.library for each in explanation.companions]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"language": "cobol"}, "must be one of python"),
        ({"count": 0}, "at least 1"),
        ({"category": "zq"}, "No category"),
        ({"path": ".", "using": ["flask"]}, "not both"),
        ({"text": "csv " * 1000}, "at most 2,000"),
    ],
)
def test_a_bad_question_is_told_why(arguments, message):
    with pytest.raises(api.QuestionError, match=message):
        api.search(**{"text": "csv", **arguments})


def test_each_project_of_a_folder_gets_its_own_answer(tmp_path):
    files = {
        "api/requirements.txt": "flask\n",
        "package.json": '{"dependencies": {"vue": "^3"}}',
        "examples/one/requirements.txt": "celery\n",
    }
    write_files(tmp_path, files)
    rows = api.suggest(tmp_path, count=3)
    assert [row.project for row in rows] == [". (javascript)"] * 3 + ["api (python)"] * 3
    assert [row._replace(project=None) for row in rows[3:]] == api.suggest(
        tmp_path / "api", count=3
    )


LONG_LIVED = """
import sys
from alongside import api
from alongside.advice.feedback import Rating, record
from alongside.atomic import write_atomically
from alongside.model.store import installed_pack

first = api.suggest(using="flask")[0].library
record("python", first, Rating.NEVER)
assert first not in [each.library for each in api.suggest(using="flask")]
write_atomically(installed_pack("python"), sys.stdin.buffer.read())
assert api.explain(sys.argv[1], language="python").private
"""


def test_a_running_program_takes_up_new_feedback_and_packs(tmp_path, monkeypatch):
    pack = hostile_pack()
    monkeypatch.setenv("ALONGSIDE_HOME", str(tmp_path / "home"))
    subprocess.run([sys.executable, "-c", LONG_LIVED, MARKUP], input=pack, cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    ("language", "name", "package"),
    [("java", "guava", "com.google.guava:guava"), ("php", "monolog", "monolog/monolog")],
)
def test_a_short_name_is_told_the_whole_one(language, name, package):
    with pytest.raises(api.UnknownLibraryError) as raised:
        api.explain(name, language=language)
    offered = (api.explain(each, language=language) for each in raised.value.nearest)
    assert package in [each.package for each in offered]
