"""What is said of the libraries that others are leaving."""

import json

import pytest
from support.files import write_files

from alongside import api


def replacements(folder, files):
    rows = api.suggest(write_files(folder, files))
    return {row.replaces: row for row in rows if row.kind == "replacement"}


def package_json(*packages):
    return {"package.json": json.dumps({"dependencies": dict.fromkeys(packages, "*")})}


def test_a_trend_comes_with_its_evidence(tmp_path):
    row = replacements(tmp_path, {"requirements.txt": "flask\nblack\n"})["black"]
    assert row.package == "ruff"
    assert "applications moved from black to it" in row.reason


def test_it_counts_the_files_that_import_the_library(tmp_path):
    sources = {f"{name}.js": f"import {name} from 'moment';\n" for name in ("a", "b")}
    row = replacements(tmp_path, package_json("moment", "react") | sources)["moment"]
    assert row.package in ("dayjs", "date-fns", "luxon")
    assert row.reason.endswith("2 of your files import moment")


def test_a_built_in_has_no_package(tmp_path):
    row = replacements(tmp_path, {"requirements.txt": "flask\nmock\n"})["mock"]
    assert (row.library, row.package, row.status) == ("unittest.mock", None, "standard")


@pytest.mark.parametrize(
    "files",
    [
        {"requirements.txt": "flask\nrequests\nsqlalchemy\npandas\nclick\n"},
        package_json("express", "react", "axios", "zod", "luxon"),
        {"Gemfile": 'gem "rails"\ngem "pg"\ngem "devise"\ngem "rspec-rails"\n'},
    ],
    ids=["python", "javascript", "ruby"],
)
def test_a_healthy_library_with_rivals_gets_none(tmp_path, files):
    assert replacements(tmp_path, files) == {}


def test_stubs_stay_until_the_library_has_its_own(tmp_path):
    def manifest(version):
        packages = {"bcryptjs": version, "@types/bcryptjs": "*"}
        return {"package.json": json.dumps({"dependencies": packages})}

    assert replacements(tmp_path / "old", manifest("^2.4.3")) == {}
    assert "@types/bcryptjs" in replacements(tmp_path / "new", manifest("^3.0.0"))


def test_a_dated_library_that_no_file_imports_gets_none(tmp_path):
    files = package_json("moment", "react") | {f"part{n}.js": "import 'react';" for n in range(25)}
    assert replacements(tmp_path / "idle", files) == {}
    assert "moment" in replacements(tmp_path / "used", files | {"a.js": "import 'moment';"})


@pytest.mark.parametrize(
    ("oldest", "replaced"), [("3.8", set()), ("3.9", {"pytz"}), ("3.11", {"pytz", "toml"})]
)
def test_a_built_in_must_be_in_every_supported_version(tmp_path, oldest, replaced):
    manifest = (
        f'[project]\nname = "a"\nrequires-python = ">={oldest}"\ndependencies = ["toml", "pytz"]\n'
    )
    assert replacements(tmp_path, {"pyproject.toml": manifest}).keys() == replaced


@pytest.mark.parametrize(
    "files",
    [
        package_json("moment", "luxon"),
        package_json("moment") | {"alongside.toml": 'prefer = ["luxon"]'},
    ],
)
def test_the_rival_that_was_chosen_already_is_the_replacement(tmp_path, files):
    assert replacements(tmp_path, files)["moment"].package == "luxon"


def test_a_tool_is_not_left_for_one_that_does_half_of_its_work(tmp_path):
    assert replacements(tmp_path, package_json("@biomejs/biome", "react")) == {}


def test_a_retired_library_is_named_though_another_has_its_successor(tmp_path):
    assert "request" in replacements(tmp_path, package_json("request", "node-fetch"))
