import re

import pytest

from alongside.advice.context import in_project
from alongside.advice.manifest_completion import complete_dependency
from alongside.ecosystems import read_manifest


@pytest.fixture
def ask(shop):
    def at_cursor(question, name, marked, others=None):
        root, workspace = shop({name: marked.replace("$0", ""), **(others or {})})
        manifest = read_manifest(root / name)
        project = workspace.project_of(root / name, manifest.language)
        return question(in_project(manifest.language, project), manifest, marked.index("$0"))

    return at_cursor


def offered(ask, *arguments):
    return [item.package for item in ask(complete_dependency, *arguments).items]


def test_ranking_follows_what_is_declared_even_in_a_half_typed_list(ask):
    packages = offered(ask, "pyproject.toml", '[project]\ndependencies = ["pandas", "$0\n')
    assert len(packages) == 25
    assert {"scikit-learn", "matplotlib"} <= {*packages[:5]}
    assert "pandas" not in packages


def test_what_the_code_imports_comes_first_by_its_package_name(ask):
    code = {"app.py": "import bs4, cv2\n"}
    packages = offered(ask, "requirements.txt", "opencv-python-headless\n$0", code)
    assert packages[0] == "beautifulsoup4"
    assert "opencv-python" not in packages


@pytest.mark.parametrize(
    ("typed", "package"),
    [("Scikit_L", "scikit-learn"), ("flas", "flask"), ("psycopg2-b", "psycopg2-binary")],
)
def test_what_is_typed_filters_package_names(ask, typed, package):
    assert offered(ask, "requirements.txt", f"{typed}$0\n")[0] == package


def test_a_dated_package_leads_only_where_the_code_imports_it(ask):
    text = "python-dateutil\n$0"
    assert {"pytz", "six"}.isdisjoint(offered(ask, "requirements.txt", text)[:5])
    assert offered(ask, "requirements.txt", text, {"app.py": "import pytz\n"})[0] == "pytz"


def test_a_retired_package_is_not_offered(ask):
    assert "sklearn" not in offered(ask, "requirements.txt", "sklear$0\n")


def test_a_package_json_entry_is_finished_with_a_release(ask):
    found = ask(complete_dependency, "package.json", '{"dependencies": {"expres$0"}}')
    assert re.fullmatch(r'express": "\^\d+\.\d+\.\d+"', found.items[0].text)
