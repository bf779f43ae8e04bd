"""`alongside vet` and `api.vet`, with the shipped models."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support.command import COMMAND, answer, run
from support.files import write_files

from alongside import api
from alongside.model.store import load_model

INVENTED = "fastapi-smart-retry-helpers"
DJANGO = {"requirements.txt": "Django\nrequests\n"}


def npm(**versions):
    return {"package.json": json.dumps({"dependencies": versions})}


REACT = npm(react="^18", axios="^1")
NAMESAKE = {"pnpm-workspace.yaml": "packages: [a]", "a/package.json": '{"name": "flatmap-stream"}'}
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
        (DJANGO, "cv2", "unknown", "opencv-python"),
        (DJANGO, "sqlalchmey", "typo", "sqlalchemy"),
        (DJANGO, "pycrypto", "retired", "pycryptodome"),
        ({"requirements.txt": "-i https://example.com/simple\n"}, INVENTED, "unknown", None),
        (REACT, "zod@3", "fine", None),
        (REACT | NAMESAKE, "flatmap-stream", "malicious", None),
        (npm(**{"flatmap-stream": "workspace:*"}) | NAMESAKE, "flatmap-stream", "fine", None),
        (REACT, "request", "retired", None),
        ({"pom.xml": POM}, "com.google.guava:guava:33.0", "fine", None),
        ({"pom.xml": POM}, "com.example:smart-retry", "unknown", None),
        ({"A.csproj": CSPROJ}, "serilog", "fine", None),
        ({"composer.json": "{}"}, "monolog/monolog:^3", "fine", None),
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


def test_a_malicious_package_is_refused_even_if_declared(tmp_path):
    name, _ = next(load_model("javascript").catalogue.packages._malicious.items())
    write_files(tmp_path, npm(**{name: "1"}))
    assert api.vet(name, path=tmp_path)[0].verdict == "malicious"


def test_the_names_choose_among_a_folders_languages(tmp_path):
    write_files(tmp_path, DJANGO | REACT)
    for name in "@tanstack/react-query", "djangorestframework":
        assert api.vet(name, path=tmp_path)[0].verdict == "fine"


def test_output_and_status(tmp_path):
    write_files(tmp_path, {"api/requirements.txt": "requests\n"})
    result = run("vet", "sqlalchmey", "--in", "api", cwd=tmp_path)
    assert result.returncode == 1
    assert result.stdout.startswith("typo: sqlalchmey ")
    rows = answer("vet", "httpx", INVENTED, "--in=api", "--fail-on=malicious,typo", cwd=tmp_path)
    assert [[*row] for row in rows] == [["package", "verdict", "reason", "instead"]] * 2
    assert answer("vet", "--command", "npm ci", cwd=tmp_path) == []


@pytest.mark.parametrize(
    ("command", "decision"),
    [
        ("npm test", None),
        (r"""echo $'it\'s' "$(grep "isn't" notes)" """, None),
        ('bash -c "npm install zod', "ask"),
        ("npm install zod", None),
        (f"npm install zod {INVENTED}", "ask"),
        (f"npm install {INVENTED} && pip install sqlalchmey", "deny"),
        ("npm install 'zod", "ask"),
    ],
)
def test_the_manuals_hook(tmp_path, command, decision):
    manual = (Path(__file__).parents[2] / "docs" / "agents.md").read_text(encoding="utf-8")
    [script] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    write_files(tmp_path, REACT | {"hook.py": script})
    printed = subprocess.check_output(
        [sys.executable, tmp_path / "hook.py"],
        input=json.dumps({"cwd": str(tmp_path), "tool_input": {"command": command}}),
        env=os.environ | {"PATH": str(COMMAND.parent)},
        text=True,
    )
    if decision is None:
        assert printed == ""
    else:
        output = json.loads(printed)["hookSpecificOutput"]
        assert output["permissionDecision"] == decision
        assert re.search(f"{INVENTED}|quote", output["permissionDecisionReason"])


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


@pytest.mark.parametrize(
    ("files", "package", "instead"),
    [
        ({"requirements.txt": "flask\n"}, "sklearn", ["scikit-learn"]),
        ({"package.json": '{"dependencies": {"got": "14"}}'}, "request", ["got"]),
        ({"requirements.txt": "mysqlclient\npsycopg\n"}, "pg8000", ["psycopg", "mysqlclient"]),
    ],
)
def test_what_to_use_instead_would_itself_pass(tmp_path, files, package, instead):
    write_files(tmp_path, files)
    assert api.vet(package, path=tmp_path)[0].instead == instead
    assert {each.verdict for each in api.vet(instead, path=tmp_path)} == {"fine"}
