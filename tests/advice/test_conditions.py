"""An established project is told only of what its stack or its code calls for."""

import json
import random

import pytest
from support.files import write_files

from alongside import api
from alongside.ecosystems import LANGUAGES, language_named
from alongside.model.store import load_model
from alongside.source.companion_table import Job, companion_rows, signs_in

RAILS = {"Gemfile": 'gem "rails"\ngem "pg"\n'} | {
    f"app/models/thing{n}.rb": f"class Thing{n}\nend\n" for n in range(25)
}
CORS = 'response.headers["Access-Control-Allow-Origin"] = "*"\n'


def companions(path, **more):
    return {row.package: row for row in api.suggest(path, **more) if row.kind == "companion"}


def package_json(*packages, **versions):
    return json.dumps({"dependencies": dict.fromkeys(packages, "*") | versions})


def test_a_feature_needs_a_sign_in_the_code(tmp_path):
    assert "rack-cors" not in companions(write_files(tmp_path / "without", RAILS))
    project = write_files(tmp_path / "with", RAILS | {"app/api.rb": CORS})
    assert companions(project)["rack-cors"].reason.startswith(
        "api.rb has “Access-Control-Allow-Origin”"
    )


def test_a_sign_counts_only_for_the_file_that_has_it(tmp_path):
    project = write_files(tmp_path, RAILS | {"app/api.rb": CORS})
    assert companions(project / "app/api.rb")["rack-cors"].reason.startswith("this file has")
    assert "rack-cors" not in companions(project / "app/models/thing1.rb")


def test_an_established_project_gets_no_mere_favourite(tmp_path):
    found = companions(write_files(tmp_path, RAILS))
    assert len(found) >= 4
    assert found.keys() <= companion_rows(language_named("ruby")).keys()


@pytest.mark.parametrize(
    "files",
    [
        {".github/workflows/ci.yml": "jobs:\n  scan:\n    steps:\n      - run: brakeman\n"},
        {".pre-commit-config.yaml": "\ufeffrepos:\r\n  - id: Brakeman\r\n"},
    ],
)
def test_a_tool_that_is_run_already_is_no_news(tmp_path, files):
    repository = RAILS | {".git/HEAD": ""}
    assert "brakeman" in companions(write_files(tmp_path / "without", repository))
    assert "brakeman" not in companions(
        write_files(tmp_path / "with", repository | files), count=99
    )


def test_a_library_for_a_later_major_is_left_out(tmp_path):
    old = write_files(tmp_path / "old", {"package.json": package_json(nuxt="^2.18.0")})
    assert companions(old, count=99).keys().isdisjoint({"pinia", "@vueuse/core"})


def test_a_plug_in_stays_while_its_host_lacks_the_replacement(tmp_path):
    def replaced(major):
        packages = {"laravel/framework": f"^{major}.0", "spatie/laravel-ignition": "*"}
        project = write_files(
            tmp_path / major, {"composer.json": json.dumps({"require": packages})}
        )
        return [row.replaces for row in api.suggest(project)]

    assert "spatie/laravel-ignition" not in replaced("9")
    assert "spatie/laravel-ignition" in replaced("13")


def test_a_repository_hears_of_a_replacement_once(tmp_path):
    files = {f"{name}/package.json": package_json("moment", "react") for name in "abcd"}
    rows = api.suggest(write_files(tmp_path, files))
    assert [row.replaces for row in rows].count("moment") == 1


def test_the_words_of_a_phrase_must_be_together():
    python = language_named("python")
    assert "fcntl.flock" in signs_in(python, "fcntl.flock(file, 2)")
    assert "fcntl.flock" not in signs_in(python, "import fcntl\nbirds = flock()")


def test_spelling_and_line_ends_change_no_sign():
    ruby, chance = language_named("ruby"), random.Random(0)
    for _ in range(50):
        text = "".join(chance.choice([c.upper(), c.lower()]) for c in CORS)
        text = text.replace("-", chance.choice(["_", "-", ""])).replace("\n", "\r\n")
        assert signs_in(ruby, "\ufeff" + text) == signs_in(ruby, CORS) != []


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_the_table_names_only_known_packages_and_jobs(language):
    model, rows = load_model(language.name), companion_rows(language)
    assert [package for package in rows if package not in model.catalogue.provided] == []
    groups = [group for row in rows.values() for group in (row.unless, *(row.when or ()))]
    jobs = {each.name for group in groups for each in group if isinstance(each, Job)}
    assert jobs - {*model.metadata.job_names} == set()


def test_an_unused_dependency_attracts_nothing_and_still_fills_its_job(tmp_path):
    def offered(name, first):
        files = {f"app/part{n}.py": "import flask\n" for n in range(8)} | {"app/main.py": first}
        files["requirements.txt"] = "flask\npandas\npeewee\n"
        return companions(write_files(tmp_path / name, files), count=40)

    used, unused = offered("used", "import pandas, peewee\n"), offered("unused", "import flask\n")
    assert [row for row in used.values() if "pandas" in row.reason + row.package]
    assert not [row for row in unused.values() if "pandas" in row.reason + row.package]
    assert "sqlalchemy" not in unused


@pytest.mark.parametrize("files", [{"app/api.rb": f"  # {CORS}"}, {"spec/api_spec.rb": CORS}])
def test_a_comment_or_a_test_calls_for_no_feature(tmp_path, files):
    assert "rack-cors" not in companions(write_files(tmp_path, RAILS | files))


def test_an_unused_framework_attracts_nothing(tmp_path):
    files = {f"part{n}.js": "import 'express';" for n in range(25)}
    files["package.json"] = package_json("express", "react", "react-dom")
    assert not [name for name in companions(write_files(tmp_path, files)) if "react" in name]


def test_projects_that_stand_apart_each_get_their_answer(tmp_path):
    rows = api.suggest(
        write_files(tmp_path, {"a/Gemfile": RAILS["Gemfile"], "b/Gemfile": RAILS["Gemfile"]})
    )
    first, second = ([row.package for row in rows if row.project.startswith(name)] for name in "ab")
    assert first == second != []


def test_a_project_with_no_packages_still_has_its_runtime(tmp_path):
    project = write_files(tmp_path, {"Shop.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web"/>'})
    assert "Moq" not in companions(project, count=40)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (
            "a.py",
            "for i in range(5):\n try:\n  get()\n except OSError:\n  time.sleep(2**i)\n",
        ),
        (
            "a.js",
            "for (let i = 0; i < 5; i++) {\n try { get(); } catch { await sleep(2 ** i); }\n}",
        ),
    ],
)
def test_a_back_off_shows_a_retry_loop_whatever_its_names(tmp_path, name, code):
    [row] = api.suggest(write_files(tmp_path, {name: code}) / name, count=1)
    assert "retry loop" in row.reason


def test_vet_knows_a_plug_in_for_another_ui_framework(tmp_path):
    project = write_files(tmp_path, {"package.json": package_json("vue", "vite")})
    vetted = api.vet(["@vitejs/plugin-react", "@vitejs/plugin-vue"], path=project)
    assert [each.verdict for each in vetted] == ["misfit", "fine"]
