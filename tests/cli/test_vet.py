"""`alongside vet` and `api.vet`, with the shipped models."""

import json

import pytest
from support.command import answer, run
from support.files import write_files

from alongside import api

INVENTED = "fastapi-smart-retry-helpers"
DJANGO = {"requirements.txt": "Django\nrequests\n"}


def npm(**versions):
    return {"package.json": json.dumps({"dependencies": versions})}


REACT = npm(react="^18", axios="^1")
POM = (
    "<project><dependencies><dependency><groupId>com.google.code.gson</groupId>"
    "<artifactId>gson</artifactId></dependency></dependencies></project>"
)
CSPROJ = '<Project><ItemGroup><PackageReference Include="xunit" /></ItemGroup></Project>'


@pytest.mark.parametrize(
    ("files", "package", "verdict", "instead"),
    [
        (DJANGO, "Pillow>=10", "fine", None),
        (DJANGO, "django", "fine", None),
        (DJANGO, "pytest-cov", "fine", None),
        (DJANGO, INVENTED, "unknown", None),
        (DJANGO, "@tanstack/react-query", "unknown", None),
        (DJANGO, "sqlalchmey", "typo", "sqlalchemy"),
        (DJANGO, "pycrypto", "retired", "pycryptodome"),
        (DJANGO, "httpx", "have", "requests"),
        (DJANGO, "flask-cors", "misfit", "django-cors-headers"),
        ({"requirements.txt": "requests\nhttpx\n"}, "httpx", "fine", None),
        ({"requirements.txt": "sqlalchemy\nflask\n"}, "flask-sqlalchemy", "fine", None),
        ({"requirements.txt": "-i https://example.com/simple\n"}, INVENTED, "unknown", None),
        (REACT, "crossenv", "malicious", None),
        (REACT, "got@14", "have", "axios"),
        (REACT, "pinia", "misfit", None),
        (npm(vue="^2.6"), "@vueuse/core", "misfit", None),
        (npm(vue="^3.4"), "@vueuse/core", "fine", None),
        ({"pom.xml": POM}, "com.google.guava:guava:33.0", "fine", None),
        ({"pom.xml": POM}, "com.example:smart-retry", "unknown", None),
        ({"A.csproj": CSPROJ}, "NUnit", "have", "xunit"),
        (
            {"composer.json": '{"require": {"symfony/framework-bundle": "^7"}}'},
            "laravel/sanctum",
            "misfit",
            None,
        ),
        ({"Gemfile": 'gem "puma"\n'}, "unicorn", "have", "puma"),
    ],
)
def test_verdicts(tmp_path, files, package, verdict, instead):
    [found] = api.vet(package, path=write_files(tmp_path, files))
    assert found.verdict == verdict, found
    assert instead is None or found.instead[0].lower() == instead


def test_the_teams_lists_count(tmp_path):
    lists = 'ignore = ["yaml", "acme-*"]\nprefer = ["httpx"]\n'
    write_files(tmp_path, {**DJANGO, "alongside.toml": lists})
    found = api.vet(["PyYAML", "Acme_Tools", "aiohttp", "httpx"], path=tmp_path)
    assert [each.verdict for each in found] == ["ignored", "ignored", "ignored", "fine"]
    assert found[2].instead == ["httpx"]


def test_a_locked_package_is_known(tmp_path):
    lock = {"lockfileVersion": 3, "packages": {f"node_modules/{INVENTED}": {"version": "1.0.0"}}}
    write_files(tmp_path, {**REACT, "package-lock.json": json.dumps(lock)})
    assert api.vet(INVENTED, path=tmp_path)[0].verdict == "fine"


def test_a_command_chooses_the_language_and_the_project(tmp_path):
    write_files(tmp_path, {"web/package.json": REACT["package.json"], **DJANGO})
    line = "pip install httpx && cd web && npm i got && npm i -g got && mkdir a; cd a; npm i got"
    found = api.vet(command=line, path=tmp_path)
    assert [each.verdict for each in found] == ["have", "have", "fine", "fine"]


def test_the_names_choose_among_a_folders_languages(tmp_path):
    write_files(tmp_path, DJANGO | REACT)
    assert api.vet("pinia", path=tmp_path)[0].verdict == "misfit"
    assert api.vet("httpx", path=tmp_path)[0].verdict == "have"


def test_output_and_status(tmp_path):
    write_files(tmp_path, {"api/requirements.txt": "requests\n"})
    result = run("vet", "httpx", "--in", "api", cwd=tmp_path)
    assert result.returncode == 1
    assert result.stdout.startswith("have: httpx ")
    rows = answer("vet", "httpx", INVENTED, "--in=api", "--fail-on=malicious,typo", cwd=tmp_path)
    assert [[*row] for row in rows] == [["package", "verdict", "reason", "instead"]] * 2
    assert answer("vet", "--command", "npm ci", cwd=tmp_path) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name the packages"),
        ([" "], "name a package"),
        (["a", "--command", "npm i b"], "not both"),
        (["a", "--in", "absent"], "absent"),
        (["a", "--fail-on", "bad"], "expected some of"),
        (["--command", "npm i 'a"], "quote"),
    ],
)
def test_bad_input_is_an_error(tmp_path, arguments, cause):
    result = run("vet", *arguments, cwd=tmp_path)
    assert result.returncode == 2
    assert cause in result.stderr
