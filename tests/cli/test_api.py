"""The Python API, on which the command line is built."""

import doctest
import subprocess
import sys
from pathlib import Path

import pytest
from support.files import write_files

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


def test_the_root_of_several_projects_points_to_them(tmp_path):
    write_files(tmp_path, {"api/requirements.txt": "flask\n", "jobs/requirements.txt": "celery\n"})
    notes = []
    api.suggest(tmp_path, note=notes.append)
    api.suggest(tmp_path / "api", note=notes.append)
    [note] = notes
    assert note.endswith("such as api, jobs")
