import json
from pathlib import Path

import pytest
from support.command import answer, run
from support.files import write_files
from support.saved_forms import FORMS

EXAMPLES = Path(__file__).parents[2] / "examples"
REPORT = "import pandas as pd\n\nframe = pd.read_csv(path)\n"


def libraries(*arguments, cwd):
    return [each["library"] for each in answer("suggest", *arguments, cwd=cwd)]


def test_json_is_a_ranking_and_the_table_shows_the_same(tmp_path):
    found = answer("suggest", "--with", "pandas", "-n", "6", cwd=tmp_path)
    assert "sklearn" in [each["library"] for each in found]
    scores = [each["score"] for each in found]
    assert scores == sorted(scores, reverse=True)
    table = run("suggest", "--with", "pandas", "-n", "6", cwd=tmp_path, COLUMNS="200").stdout
    labels = [row.split()[0] for row in table.splitlines()[1:] if not row.startswith(" ")]
    assert labels == [each["library"] for each in found]
    assert all(each["reason"] in table and (each["description"] or "") in table for each in found)


def test_a_list_takes_import_names_or_package_names(tmp_path):
    by_package = libraries("--with", "Scikit_Learn, pandas", cwd=tmp_path)
    assert by_package == libraries("--with", "sklearn", "--with", "pandas", cwd=tmp_path)
    assert not {"sklearn", "pandas"} & set(by_package)


def test_a_file_gives_the_same_answer_however_it_is_saved(tmp_path):
    write_files(tmp_path, {f"{form}/report.PY": saved(REPORT) for form, saved in FORMS.items()})
    first, *others = (answer("suggest", "report.PY", cwd=tmp_path / form) for form in FORMS)
    assert all(other == first for other in others)


def test_what_the_project_has_is_not_suggested(tmp_path):
    write_files(tmp_path, {"report.py": REPORT})
    before = [each for each in answer("suggest", "report.py", cwd=tmp_path) if each["package"]]
    declared, imported, shadowed = before[:3]
    files = {
        "requirements.txt": declared["package"],
        "deep/other.py": f"import {imported['library']}",
        f"{shadowed['library']}.py": "",
    }
    after = libraries("report.py", cwd=write_files(tmp_path, files))
    assert not {each["library"] for each in before[:3]} & set(after)


@pytest.mark.parametrize("path", [["src/server.js"], ["package.json"], []])
def test_the_language_comes_from_a_file_a_manifest_or_the_folder(path):
    assert "cors" in libraries(*path, "-n", "20", cwd=EXAMPLES / "shop-api")


def test_a_notebook_and_a_script_without_a_suffix(tmp_path):
    cells = [{"cell_type": "code", "source": "%matplotlib inline\n" + REPORT}]
    write_files(tmp_path, {"a/report.ipynb": json.dumps({"cells": cells}), "b/report": REPORT})
    assert "sklearn" in libraries("report.ipynb", cwd=tmp_path / "a")
    assert "sklearn" in libraries("report", "--language", "Python", cwd=tmp_path / "b")


def test_an_empty_context_gets_popular_libraries_labelled_so(tmp_path):
    found = answer("suggest", "empty.py", cwd=write_files(tmp_path, {"empty.py": ""}))
    assert len(found) == 10
    assert all("popular" in each["reason"] for each in found)


def test_a_broken_manifest_gets_one_message_and_suggestions_go_on(tmp_path):
    write_files(tmp_path, {"pyproject.toml": "[project", "report.py": REPORT})
    result = run("suggest", "report.py", cwd=tmp_path)
    assert (result.returncode, result.stderr.count("pyproject.toml cannot be read")) == (0, 1)
    assert "sklearn" in result.stdout
